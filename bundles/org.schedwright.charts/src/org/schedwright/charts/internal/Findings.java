package org.schedwright.charts.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.analysis.internal.grid.GridFigures;
import org.schedwright.analysis.internal.sla.ClassDesign;
import org.schedwright.model.plugin.Metric;

/** The two charts that say most about a sweep. */
public final class Findings {
  private Findings() {}

  /** True for a sweep whose purpose they serve better than one metric's lines do. */
  public static boolean comeFirst(SweepTable sweep) {
    return ClassDesign.of(sweep).isPresent()
        || sweep.paths().get(0).contains(SweepTable.TIE)
        || !sweep.finding().metrics().isEmpty();
  }

  public static List<Supplier<Figure>> of(SweepTable sweep, int colour) {
    Optional<ClassDesign> design = ClassDesign.of(sweep);
    if (design.isPresent()) {
      return List.of(
          () -> DesignCharts.waits(sweep, design.get()),
          () -> DesignCharts.attainment(sweep, design.get()));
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
        sweep.metrics().contains(GridFigures.TURNAROUND)
            ? Stream.of(GridFigures.TURNAROUND, Metrics.MAKESPAN)
            : Stream.of(Metrics.P95_WAIT, Metrics.UTILISATION);
    return Stream.concat(sought.stream(), usual)
        .distinct()
        .limit(2)
        .<Supplier<Figure>>map(metric -> () -> SweepCharts.lines(sweep, metric, colour))
        .toList();
  }
}
