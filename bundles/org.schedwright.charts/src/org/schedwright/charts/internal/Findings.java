package org.schedwright.charts.internal;

import java.util.List;
import java.util.function.Supplier;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.analysis.internal.grid.GridFigures;
import org.schedwright.analysis.internal.sla.ClassDesign;

/** The two charts that say most about a sweep. */
public final class Findings {
  private Findings() {}

  /** True for a sweep whose purpose they serve better than one metric's lines do. */
  public static boolean comeFirst(SweepTable sweep) {
    return ClassDesign.of(sweep).isPresent() || sweep.paths().get(0).contains(SweepTable.TIE);
  }

  /**
   * For a class's share, waits and attainment. On a grid, turnaround and makespan. Otherwise the
   * 95th-percentile wait and utilisation.
   */
  public static List<Supplier<Figure>> of(SweepTable sweep, int colour) {
    boolean grid = sweep.metrics().contains(GridFigures.TURNAROUND);
    return ClassDesign.of(sweep)
        .<List<Supplier<Figure>>>map(
            design ->
                List.of(
                    () -> DesignCharts.waits(sweep, design),
                    () -> DesignCharts.attainment(sweep, design)))
        .orElse(
            List.of(
                () ->
                    SweepCharts.lines(
                        sweep, grid ? GridFigures.TURNAROUND : Metrics.P95_WAIT, colour),
                () ->
                    SweepCharts.lines(
                        sweep, grid ? Metrics.MAKESPAN : Metrics.UTILISATION, colour)));
  }
}
