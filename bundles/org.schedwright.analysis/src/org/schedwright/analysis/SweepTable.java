package org.schedwright.analysis;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * The points of a sweep so far, in the order of its design.
 *
 * @param paths the setting of each axis
 * @param labels what people call each axis
 * @param values each axis's values or, if scattered, its value at each point
 * @param scattered true for a sample or a search, and false for every combination
 * @param points those that have finished, by their index; the last axis changes fastest
 * @param conclusion what an analysis reads from it, or nothing
 */
public record SweepTable(
    String name,
    List<String> paths,
    List<String> labels,
    List<List<String>> values,
    boolean scattered,
    SortedMap<Integer, Point> points,
    Finding finding,
    String conclusion) {
  /** Joins the paths of an axis that sets several settings at once, and likewise their values. */
  public static final String TIE = ":";

  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
  private static final Pattern DURATION = Pattern.compile("(\\d+ (d|h|min|s|ms) ?)+");
  private static final Field PROBLEM =
      new Field("problem", "Problem", Unit.TEXT, "Why the point has no result.");

  /**
   * A finished point. If it failed, it has no metrics and says why.
   *
   * @param margins half of each 95% interval, if it was repeated
   */
  public record Point(Map<Metric, Double> metrics, Map<Metric, Double> margins, String problem) {
    public static Point failed(String problem) {
      return new Point(Map.of(), Map.of(), problem);
    }

    /** It fails if any of the runs did. */
    public static Point mean(List<Point> runs, boolean resampled) {
      Optional<Point> failure = runs.stream().filter(run -> run.metrics.isEmpty()).findFirst();
      if (failure.isPresent() || runs.size() == 1) {
        return failure.orElse(runs.get(0));
      }
      var mean = new Point(new LinkedHashMap<>(), new LinkedHashMap<>(), "");
      runs.get(0)
          .metrics
          .keySet()
          .forEach(
              metric ->
                  mean.put(
                      metric,
                      Interval.of(
                          runs.stream().mapToDouble(run -> run.value(metric)).toArray(),
                          resampled ? Metrics.blocks(runs.get(0).metrics) : 0)));
      return mean;
    }

    private void put(Metric metric, Interval value) {
      metrics.put(metric, value.mean());
      margins.put(metric, value.margin());
    }

    public Point with(Metric metric, Interval value) {
      var more = new Point(new LinkedHashMap<>(metrics), new LinkedHashMap<>(margins), problem);
      more.put(metric, value);
      return more;
    }

    public double value(Metric metric) {
      return metrics.getOrDefault(metric, Double.NaN);
    }

    public Interval interval(Metric metric) {
      return new Interval(value(metric), margin(metric));
    }

    public double margin(Metric metric) {
      return margins.getOrDefault(metric, Double.NaN);
    }
  }

  /**
   * What a goal or a search has found.
   *
   * @param metrics those that were required or improved
   * @param bounds for a goal, that of each metric
   */
  public record Finding(
      String statement, List<Integer> chosen, List<Metric> metrics, List<Double> bounds) {
    public static final Finding NONE = new Finding("", List.of(), List.of(), List.of());
  }

  /** The same metric on the jobs that a search did not see. */
  public static Metric later(Metric metric) {
    return new Metric(
        metric.id() + "Later",
        Metrics.longLabel(metric) + ", later jobs",
        metric.field().unit(),
        metric.better(),
        metric.field().help());
  }

  /** The same design with these points done. */
  public SweepTable with(SortedMap<Integer, Point> done) {
    return new SweepTable(name, paths, labels, values, scattered, new TreeMap<>(done), finding, "");
  }

  public SweepTable with(Finding found) {
    return new SweepTable(name, paths, labels, values, scattered, points, found, conclusion);
  }

  public SweepTable concluding(String text) {
    return new SweepTable(name, paths, labels, values, scattered, points, finding, text);
  }

  public int total() {
    return scattered
        ? values.get(0).size()
        : values.stream().mapToInt(List::size).reduce(1, Math::multiplyExact);
  }

  public Point point(int index) {
    return points.getOrDefault(index, Point.failed(""));
  }

  /** The sweep's answer in words, or nothing. */
  public String statement() {
    return conclusion.isEmpty() ? finding.statement : conclusion;
  }

  /** The points to mark: those found or, where nothing was sought, the best. */
  public List<Integer> chosen(Metric metric) {
    return finding.statement.isEmpty() ? best(metric).stream().toList() : finding.chosen;
  }

  /** A number as itself, a duration in milliseconds, and a name by its place among the names. */
  public double position(int point, int axis) {
    String value = valueAt(point, axis);
    if (isNumeric(axis)) {
      return Double.parseDouble(value);
    }
    return isDuration(axis) ? Durations.parse(value) : names(axis).indexOf(value);
  }

  public List<String> names(int axis) {
    return values.get(axis).stream().distinct().toList();
  }

  public boolean isDuration(int axis) {
    return values.get(axis).stream().allMatch(value -> DURATION.matcher(value).matches());
  }

  /** Which of an axis's values a point has. */
  public int place(int point, int axis) {
    if (scattered) {
      return point;
    }
    int faster =
        values.stream().skip(axis + 1L).mapToInt(List::size).reduce(1, Math::multiplyExact);
    return point / faster % values.get(axis).size();
  }

  /** The point's value for each path. */
  public Map<String, String> settings(int point) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (int axis = 0; axis < paths.size(); axis++) {
      String[] tied = paths.get(axis).split(TIE);
      String[] given = valueAt(point, axis).split(TIE, tied.length);
      IntStream.range(0, tied.length).forEach(i -> settings.put(tied[i], given[i]));
    }
    return settings;
  }

  public String valueAt(int point, int axis) {
    return values.get(axis).get(place(point, axis));
  }

  /**
   * The finished point at which the metric is best, among those that drop the fewest jobs. None if
   * all are alike, or neither way is better.
   */
  public Optional<Integer> best(Metric metric) {
    List<Integer> measured =
        points.keySet().stream().filter(point -> !Double.isNaN(value(point, metric))).toList();
    double fewest =
        measured.stream().mapToDouble(point -> value(point, Metrics.DROPPED)).min().orElse(0);
    return measured.stream()
        .min(
            Judge.bestFirst(
                point -> value(point, Metrics.DROPPED),
                fewest,
                point -> Judge.merit(point(point).metrics, metric)))
        .filter(
            found ->
                metric.better() != Metric.Better.NEITHER
                    && measured.stream()
                        .anyMatch(other -> value(other, metric) != value(found, metric)));
  }

  /** Such as "cores 120, load 1.1", from the given axis on. */
  public String describe(int point, int fromAxis) {
    return IntStream.range(fromAxis, paths.size())
        .mapToObj(axis -> noun(axis) + " " + valueAt(point, axis))
        .collect(Collectors.joining(", "));
  }

  /** An axis's label within a sentence, and without its unit. */
  public String noun(int axis) {
    return Unit.inSentence(labels.get(axis).replaceFirst(" \\(.*", ""));
  }

  public List<Metric> metrics() {
    return points.values().stream()
        .flatMap(point -> point.metrics.keySet().stream())
        .distinct()
        .toList();
  }

  /** NaN until the point has finished, or if it failed. */
  public double value(int point, Metric metric) {
    return point(point).value(metric);
  }

  /** True if every value of the axis is a plain number. */
  public boolean isNumeric(int axis) {
    return values.get(axis).stream().allMatch(value -> NUMBER.matcher(value).matches());
  }

  /** A warning if the points did not all measure as many jobs, or else nothing. */
  public String caveat() {
    DoubleSummaryStatistics jobs =
        points.keySet().stream()
            .mapToDouble(point -> value(point, Metrics.COMPARED))
            .filter(Double::isFinite)
            .summaryStatistics();
    return jobs.getCount() == 0 || !finding.bounds.isEmpty() || jobs.getMin() == jobs.getMax()
        ? ""
        : "The points measure from "
            + Unit.count((long) jobs.getMin())
            + " to "
            + Unit.count((long) jobs.getMax())
            + " jobs, so they do not compare like with like.";
  }

  /** A row per finished point. */
  public DataTable table() {
    List<Integer> done = List.copyOf(points.keySet());
    List<Column> columns = new ArrayList<>();
    for (String path : paths) {
      IntFunction<String> text = row -> valueAt(done.get(row), paths.indexOf(path));
      columns.add(
          isNumeric(paths.indexOf(path))
              ? DoubleColumn.of(
                  new Field(
                      path, labels.get(paths.indexOf(path)), Unit.NUMBER, "The swept setting."),
                  done.size(),
                  row -> Double.parseDouble(text.apply(row)))
              : TextColumn.of(
                  new Field(path, labels.get(paths.indexOf(path)), Unit.TEXT, "The swept setting."),
                  done.size(),
                  text));
    }
    metrics()
        .forEach(
            metric ->
                columns.add(
                    DoubleColumn.of(
                        metric.field(), done.size(), row -> value(done.get(row), metric))));
    points.values().stream()
        .flatMap(point -> point.margins.keySet().stream())
        .distinct()
        .forEach(
            metric ->
                columns.add(
                    DoubleColumn.of(
                        new Field(
                            metric.id() + "Margin",
                            metric.field().label() + " ±",
                            metric.field().unit(),
                            "Half of its 95% interval."),
                        done.size(),
                        row -> point(done.get(row)).margin(metric))));
    if (!finding.chosen.isEmpty()) {
      columns.add(
          LongColumn.of(
              new Field(
                  "chosen", "Chosen", Unit.FLAG, "Whether it is the answer, or on the front."),
              done.size(),
              row -> finding.chosen.contains(done.get(row)) ? 1 : 0));
    }
    columns.add(TextColumn.of(PROBLEM, done.size(), row -> points.get(done.get(row)).problem));
    return new DataTable(name, LogClock.UNDATED, columns);
  }
}
