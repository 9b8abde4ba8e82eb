package org.schedwright.charts.internal.sweep;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.charts.Figure;
import org.schedwright.charts.SweepChart;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugins;

/** The two charts that say most about a sweep. */
public final class Findings {
  private Findings() {}

  /** True for a sweep whose purpose they serve better than one metric's lines do. */
  public static boolean comeFirst(Plugins plugins, SweepTable sweep) {
    return !ofPlugins(plugins, sweep).isEmpty()
        || sweep.paths().get(0).contains(SweepTable.TIE)
        || !sweep.finding().metrics().isEmpty();
  }

  private static List<Supplier<Figure>> ofPlugins(Plugins plugins, SweepTable sweep) {
    return plugins.all(SweepChart.class).stream()
        .map(chart -> chart.of(sweep))
        .filter(figures -> !figures.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  public static List<Supplier<Figure>> of(Plugins plugins, SweepTable sweep, int colour) {
    List<Supplier<Figure>> special = ofPlugins(plugins, sweep);
    if (!special.isEmpty()) {
      return special;
    }
    List<Metric> sought = sweep.finding().metrics();
    if (sweep.scattered() && sought.size() == 1) {
      return List.of(
          () -> PointCharts.course(sweep, sought.get(0), colour),
          () -> PointCharts.bySetting(sweep, 0, sought.get(0), colour));
    }
    if (sweep.scattered() && sought.size() == 2) {
      return List.of(
          () ->
              PointCharts.front(
                  "Trade-off on the earlier jobs", sweep, sought.get(0), sought.get(1), colour),
          () ->
              PointCharts.front(
                  "The front on the later jobs",
                  sweep,
                  SweepTable.later(sought.get(0)),
                  SweepTable.later(sought.get(1)),
                  colour));
    }
    Stream<Metric> usual =
        Stream.concat(
            plugins.all(Analysis.class).stream()
                .map(Analysis::headlines)
                .filter(sweep.metrics()::containsAll)
                .flatMap(List::stream),
            Stream.of(Metrics.P95_WAIT, Metrics.UTILISATION));
    return Stream.concat(sought.stream(), usual)
        .distinct()
        .limit(2)
        .<Supplier<Figure>>map(metric -> () -> SweepCharts.lines(sweep, metric, colour))
        .toList();
  }
}
