package org.schedwright.analysis.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * The points of a sweep so far, in the order of its design.
 *
 * @param paths the setting of each axis
 * @param labels what people call each axis
 * @param values each axis's values
 * @param points those that have finished, by their index; the last axis changes fastest
 */
public record SweepTable(
    String name,
    List<String> paths,
    List<String> labels,
    List<List<String>> values,
    SortedMap<Integer, Point> points) {
  /** Joins the paths of an axis that sets several settings at once, and likewise their values. */
  public static final String TIE = ":";

  private static final Field PROBLEM =
      new Field("problem", "Problem", Unit.TEXT, "Why the point has no result.");

  /** A finished point. If it failed, it has no metrics and says why. */
  public record Point(Map<Metric, Double> metrics, String problem) {}

  /** The same design with these points done. */
  public SweepTable with(SortedMap<Integer, Point> done) {
    return new SweepTable(name, paths, labels, values, new TreeMap<>(done));
  }

  public int total() {
    return values.stream().mapToInt(List::size).reduce(1, Math::multiplyExact);
  }

  /** Which of an axis's values a point has. */
  public int place(int point, int axis) {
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
   * The finished point at which the metric is best, of equals the first. None if all are alike, or
   * neither way is better.
   */
  public Optional<Integer> best(Metric metric) {
    List<Integer> measured =
        points.keySet().stream().filter(point -> !Double.isNaN(value(point, metric))).toList();
    int sign = metric.better() == Metric.Better.HIGHER ? -1 : 1;
    return measured.stream()
        .min(Comparator.comparingDouble(point -> sign * value(point, metric)))
        .filter(
            found ->
                metric.better() != Metric.Better.NEITHER
                    && measured.stream()
                        .anyMatch(other -> value(other, metric) != value(found, metric)));
  }

  /** Such as "cores 120, load 1.1", from the given axis on. */
  public String describe(int point, int fromAxis) {
    return IntStream.range(fromAxis, paths.size())
        .mapToObj(
            axis ->
                labels.get(axis).replaceFirst(" \\(.*", "").toLowerCase(Locale.ROOT)
                    + " "
                    + valueAt(point, axis))
        .collect(Collectors.joining(", "));
  }

  public List<Metric> metrics() {
    return points.values().stream()
        .flatMap(point -> point.metrics.keySet().stream())
        .distinct()
        .toList();
  }

  /** NaN until the point has finished, or if it failed. */
  public double value(int point, Metric metric) {
    Point done = points.get(point);
    return done == null ? Double.NaN : done.metrics.getOrDefault(metric, Double.NaN);
  }

  /** True if every value of the axis is a plain number. */
  public boolean isNumeric(int axis) {
    return values.get(axis).stream().allMatch(value -> value.matches("-?\\d+(\\.\\d+)?"));
  }

  /** A warning if the points did not all measure as many jobs, or else nothing. */
  public String caveat() {
    DoubleSummaryStatistics jobs =
        points.keySet().stream()
            .mapToDouble(point -> value(point, Metrics.COMPARED))
            .filter(Double::isFinite)
            .summaryStatistics();
    return jobs.getCount() == 0 || jobs.getMin() == jobs.getMax()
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
    columns.add(TextColumn.of(PROBLEM, done.size(), row -> points.get(done.get(row)).problem));
    return new DataTable(name, LogClock.UNDATED, columns);
  }
}
