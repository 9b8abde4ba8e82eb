package org.schedwright.sla.internal.audit;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;

/**
 * A sweep over one class's share of the jobs, read as an offer. Any other axis stays at its first
 * value.
 */
public final class ClassDesign {
  private static final Pattern SHARE = Pattern.compile("(contract\\..+\\..+\\.)share");

  private final SweepTable sweep;
  private final String prefix;

  /** The finished points, by rising share. */
  private final List<Integer> points;

  private ClassDesign(SweepTable sweep, String prefix) {
    this.sweep = sweep;
    this.prefix = prefix;
    int stride = sweep.total() / sweep.values().get(0).size();
    points =
        sweep.points().keySet().stream()
            .filter(point -> point % stride == 0)
            .sorted(Comparator.comparingDouble(this::share))
            .toList();
  }

  /** Empty unless the first axis is a class's share. */
  public static Optional<ClassDesign> of(SweepTable sweep) {
    return sweep.paths().stream()
        .limit(sweep.scattered() || !sweep.finding().statement().isEmpty() ? 0 : 1)
        .map(SHARE::matcher)
        .filter(Matcher::matches)
        .map(path -> new ClassDesign(sweep, path.group(1)))
        .findFirst();
  }

  public List<Integer> points() {
    return points;
  }

  public double share(int point) {
    return Double.parseDouble(sweep.values().get(0).get(sweep.place(point, 0)));
  }

  private List<Metric> metrics(String start, String end) {
    return sweep.metrics().stream()
        .filter(metric -> metric.id().startsWith(start) && metric.id().endsWith("." + end))
        .toList();
  }

  /** One for each of the class's objectives. */
  private List<Metric> own(ObjectiveFigure figure) {
    return metrics(prefix, figure.metric().id());
  }

  public List<Metric> waits() {
    return metrics("contract.", Metrics.MEAN_WAIT.id());
  }

  /** Attainment, overall and at its worst, then utilisation. */
  public List<Metric> fractions() {
    return Stream.of(
            own(ObjectiveFigure.ATTAINMENT),
            own(ObjectiveFigure.WORST),
            List.of(
                sweep.metrics().contains(Metrics.USEFUL) ? Metrics.USEFUL : Metrics.UTILISATION))
        .flatMap(List::stream)
        .toList();
  }

  public List<Metric> tightestWaits() {
    return own(ObjectiveFigure.TIGHTEST).stream()
        .filter(
            metric -> points.stream().anyMatch(point -> !Double.isNaN(sweep.value(point, metric))))
        .toList();
  }

  public DoubleStream targets() {
    return points.stream()
        .limit(1)
        .flatMapToDouble(
            point ->
                own(ObjectiveFigure.TARGET).stream()
                    .mapToDouble(metric -> sweep.value(point, metric)));
  }

  private boolean keeps(int point, ObjectiveFigure figure) {
    List<Metric> targets = own(ObjectiveFigure.TARGET);
    return IntStream.range(0, targets.size())
        .allMatch(
            i ->
                sweep.value(point, own(figure).get(i))
                    >= sweep.value(point, targets.get(i)) - 1e-9);
  }

  /**
   * The last point before the objectives first fail. A share of 0 proves nothing, and is passed
   * over.
   */
  private Optional<Integer> largest(ObjectiveFigure figure) {
    return points.stream()
        .filter(point -> share(point) > 0)
        .takeWhile(point -> keeps(point, figure))
        .reduce((a, b) -> b);
  }

  /** The largest share that keeps the objectives in every period, as do all smaller ones. */
  public Optional<Double> largestShare() {
    return own(ObjectiveFigure.TARGET).isEmpty()
        ? Optional.empty()
        : largest(ObjectiveFigure.WORST).map(this::share);
  }

  private String upTo(ObjectiveFigure figure) {
    return largest(figure).map(point -> "up to a share of " + percent(point)).orElse("at no share");
  }

  private String percent(int point) {
    return Unit.NUMBER.format(share(point), LogClock.UNDATED) + "%";
  }

  public String statement() {
    if (own(ObjectiveFigure.TARGET).isEmpty()) {
      return "The class has no objective to keep.";
    }
    Optional<Integer> offer =
        largest(ObjectiveFigure.WORST)
            .or(() -> points.stream().filter(point -> share(point) > 0).findFirst());
    String verdict =
        largest(ObjectiveFigure.ATTAINMENT).isEmpty()
            ? "Its objectives hold at no share, not even over the whole term."
            : "Its objectives hold in every period "
                + upTo(ObjectiveFigure.WORST)
                + ", and over the whole term "
                + upTo(ObjectiveFigure.ATTAINMENT)
                + ".";
    return verdict + offer.map(this::terms).orElse("");
  }

  private String terms(int point) {
    double turnedAway = sweep.value(point, Audit.TURNED_AWAY);
    return tightestWaits().stream()
            .limit(1)
            .map(
                metric ->
                    " At "
                        + percent(point)
                        + ", the tightest wait to promise is "
                        + metric.field().unit().format(sweep.value(point, metric), LogClock.UNDATED)
                        + ".")
            .collect(Collectors.joining())
        + (turnedAway > 0
            ? " At that share, "
                + Unit.count((long) turnedAway, "job", "was", "were")
                + " turned away."
            : "");
  }

  public String className() {
    return prefix.replaceFirst(".*\\.([^.]+)\\.$", "$1");
  }
}
