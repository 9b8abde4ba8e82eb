package org.schedwright.energy.internal.accounts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.energy.internal.model.Draw;
import org.schedwright.energy.internal.model.PowerModel;
import org.schedwright.energy.internal.model.Use;
import org.schedwright.energy.internal.series.HourlySeries;
import org.schedwright.energy.internal.steps.Naps;
import org.schedwright.energy.internal.steps.SlowDown;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.result.Placements;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;

/**
 * What each attempt of a schedule drew, and what the rest of the machine did. Watts include the
 * PUE.
 */
public final class EnergyLedger {
  /** Watts times milliseconds in a kWh. */
  private static final double KWH = 1000.0 * Durations.HOUR;

  public static final HourlySeries ENERGY = HourlySeries.constant(1);

  /** The kWh of the whole machine by state, or those weighted by a series. */
  public record States(double jobs, double idle, double booting, double off) {
    States plus(States other) {
      return new States(
          jobs + other.jobs, idle + other.idle, booting + other.booting, off + other.off);
    }

    public double total() {
      return jobs + idle + booting + off;
    }
  }

  public final PowerModel model;
  final Schedule schedule;

  /**
   * By attempt: all that it draws, the part of it that its cores and GPUs would draw at rest, and
   * the group of its first node.
   */
  private final double[] watts;

  private final double[] resting;
  private final int[] groupOf;
  private final int[] started;
  private final List<Naps.Nap> naps;

  private EnergyLedger(IndexedSchedule index) {
    schedule = index.schedule();
    model = PowerModel.of(schedule.use().machine(), schedule.jobs().clock());
    started = index.started();
    naps = schedule.attachment(Naps.class).orElse(Naps.NONE).naps();
    watts = new double[schedule.attempts().size()];
    resting = new double[watts.length];
    groupOf = new int[watts.length];
    meter();
  }

  /** Empty for a scenario with no power model. */
  public static Optional<EnergyLedger> of(IndexedSchedule index) {
    boolean given =
        PowerModel.isGiven(index.schedule().use().machine())
            || index.schedule().attachment(Naps.class).isPresent();
    return given
        ? Optional.of(index.cached(EnergyLedger.class, "", () -> new EnergyLedger(index)))
        : Optional.empty();
  }

  private void meter() {
    Attempts attempts = schedule.attempts();
    var holdings = new Holdings(schedule);
    Use use = Use.of(schedule.jobs());
    int[] groups = model.groups();
    Placements places =
        schedule
            .attachment(Placements.class)
            .filter(known -> groups.length > 0)
            .orElseGet(
                () -> new Placements(new int[0], new int[watts.length], new int[0], new int[0]));
    Column slowed =
        schedule.results().columns().stream()
            .filter(column -> column.field().equals(SlowDown.POWER))
            .findFirst()
            .orElse(schedule.jobs().longs(SlowDown.POWER));
    for (int row : started) {
      int job = attempts.job(row);
      int count = places.counts()[row];
      double gpus = groups.length == 0 ? 0 : holdings.gpus(row) / Math.max(1, count);
      groupOf[row] =
          count > 0 ? groups[places.nodes()[places.first()[row]]] : likeliest(holdings, row);
      for (int i = 0; i < Math.max(1, count); i++) {
        Draw draw =
            model.draws.get(
                count == 0 ? groupOf[row] : groups[places.nodes()[places.first()[row] + i]]);
        int cores = count == 0 ? attempts.cores()[row] : places.cores()[places.first()[row] + i];
        resting[row] += model.pue * draw.resting(cores, gpus);
        watts[row] += model.pue * draw.working(cores, use.ofCores(job), gpus, use.ofGpus(job));
      }
      watts[row] = resting[row] + watts[row] * (slowed.isMissing(job) ? 1 : slowed.number(job));
    }
  }

  /** For a recorded job whose nodes are not known. */
  private int likeliest(Holdings holdings, int row) {
    List<NodeGroup> groups = schedule.use().machine().groups();
    return groups.size() < 2
        ? 0
        : IntStream.range(0, groups.size())
            .boxed()
            .min(
                Comparator.comparing(
                        (Integer group) ->
                            holdings
                                .partition(row)
                                .filter(own -> !own.includes(groups.get(group)))
                                .isPresent())
                    .thenComparing(group -> groups.get(group).gpus() > 0 != holdings.gpus(row) > 0))
            .orElse(0);
  }

  private static double over(HourlySeries weight, long from, long to, Span span) {
    return Math.min(to, span.to()) <= Math.max(from, span.from())
        ? 0
        : weight.integral(Math.max(from, span.from()), Math.min(to, span.to())) / KWH;
  }

  private double over(HourlySeries weight, int row, Span span) {
    return over(weight, schedule.attempts().start()[row], schedule.attempts().end()[row], span);
  }

  /** The kWh of one attempt within a span, each times the series' value then. */
  public double of(int row, HourlySeries weight, Span span) {
    return watts[row] == 0 ? 0 : watts[row] * over(weight, row, span);
  }

  public double of(int[] rows, HourlySeries weight, Span span) {
    double sum = 0;
    for (int row : rows) {
      sum += of(row, weight, span);
    }
    return sum;
  }

  boolean isOnGpuNodes(int row) {
    return model.draws.get(groupOf[row]).gpus() > 0;
  }

  /** Of the node groups that pass a test. A job counts where its first node is. */
  public States states(HourlySeries weight, Span span, Predicate<Draw> among) {
    double jobs = 0;
    double idle =
        model.pue
            * model.draws.stream()
                .filter(among)
                .mapToDouble(draw -> draw.nodes() * draw.resting())
                .sum()
            * over(weight, span.from(), span.to(), span);
    for (int row : started) {
      double time = among.test(model.draws.get(groupOf[row])) ? over(weight, row, span) : 0;
      jobs += watts[row] * time;
      idle -= resting[row] * time;
    }
    double booting = 0;
    double off = 0;
    for (Naps.Nap nap : naps) {
      Draw draw = model.draws.get(nap.group());
      double nodes = among.test(draw) ? model.pue * nap.count() : 0;
      double down = nodes * over(weight, nap.from(), nap.to(), span);
      double boot = nodes * over(weight, nap.to(), nap.to() + nap.boot(), span);
      off += draw.off() * down;
      booting += (draw.resting() + draw.busy() - draw.idle()) * boot;
      idle -= draw.resting() * (down + boot);
    }
    return new States(jobs, idle - absent(weight, span, among), booting, off);
  }

  /** What the nodes that were not installed would have drawn. */
  private double absent(HourlySeries weight, Span span, Predicate<Draw> among) {
    return schedule.use().machine().closures().stream()
        .filter(closure -> closure.kind() == Closure.Kind.ABSENT)
        .mapToDouble(
            closure ->
                absentWatts(closure, among) * over(weight, closure.from(), closure.to(), span))
        .sum();
  }

  /** A closure takes the last nodes. */
  private double absentWatts(Closure closure, Predicate<Draw> among) {
    double sum = 0;
    long left = closure.count() == 0 ? Long.MAX_VALUE : closure.count();
    for (int group = model.draws.size() - 1; group >= 0; group--) {
      Draw draw = model.draws.get(group);
      long taken =
          closure.group().isEmpty() || closure.group().equals(draw.name())
              ? Math.min(left, draw.nodes())
              : 0;
      sum += among.test(draw) ? model.pue * taken * draw.resting() : 0;
      left -= taken;
    }
    return sum;
  }

  /** The site's draw over time, in a unit of so many watts. */
  public record Curve(StepFunction level, double unit) {
    public double peak(Span span) {
      return level.peak(span.from(), span.to()) * unit / 1000;
    }

    public double mean(Span span) {
      return level.mean(span.from(), span.to()) * unit / 1000;
    }
  }

  /**
   * Of some attempts alone, or else of the whole site. Each job's draw is rounded down to the unit.
   */
  public Curve curve(int[] rows, boolean whole, Span extent) {
    double most =
        model.pue
            * model.draws.stream()
                .mapToDouble(draw -> draw.nodes() * (draw.busy() + draw.gpus() * draw.gpu()))
                .sum();
    double unit = Math.pow(10, Math.ceil(Math.log10(Math.max(1, most) / 2e8)));
    List<Span> spans = new ArrayList<>(List.of(extent));
    List<Double> changes = new ArrayList<>(List.of(model.pue * model.resting()));
    naps.stream()
        .filter(nap -> nap.from() < Math.min(nap.to(), extent.to()))
        .forEach(
            nap -> {
              spans.add(new Span(nap.from(), Math.min(nap.to(), extent.to())));
              changes.add(
                  model.pue
                      * nap.count()
                      * (model.draws.get(nap.group()).off()
                          - model.draws.get(nap.group()).resting()));
            });
    for (Naps.Nap nap : naps) {
      Span boot = extent.intersect(new Span(nap.to(), nap.to() + nap.boot()));
      if (boot.length() > 0) {
        Draw draw = model.draws.get(nap.group());
        spans.add(boot);
        changes.add(model.pue * nap.count() * (draw.busy() - draw.idle()));
      }
    }
    schedule.use().machine().closures().stream()
        .filter(
            closure ->
                closure.kind() == Closure.Kind.ABSENT
                    && extent.intersect(new Span(closure.from(), closure.to())).length() > 0)
        .forEach(
            closure -> {
              spans.add(extent.intersect(new Span(closure.from(), closure.to())));
              changes.add(-absentWatts(closure, draw -> true));
            });
    Attempts attempts = schedule.attempts();
    int jobs = rows.length;
    return new Curve(
        StepFunction.of(
            Rows.all(jobs + (whole ? spans.size() : 0)),
            i -> i < jobs ? attempts.start()[rows[i]] : spans.get(i - jobs).from(),
            i -> i < jobs ? attempts.end()[rows[i]] : spans.get(i - jobs).to(),
            i ->
                (int)
                    Math.floor(
                        1e-6
                            + (i < jobs
                                    ? watts[rows[i]] - (whole ? resting[rows[i]] : 0)
                                    : changes.get(i - jobs))
                                / unit)),
        unit);
  }
}
