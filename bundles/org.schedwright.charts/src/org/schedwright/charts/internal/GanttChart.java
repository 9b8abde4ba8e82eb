package org.schedwright.charts.internal;

import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.internal.JobColumns;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.Span;
import org.schedwright.model.internal.result.Attempts;
import org.schedwright.model.table.DataTable;

/** The schedule of the baseline above that of another scenario, at the same scale. */
final class GanttChart {
  private GanttChart() {}

  static Figure of(Viewport view) {
    Scene scene = view.scene();
    List<Integer> shown =
        scene.size() == 1 ? List.of(0) : List.of(scene.challenger(), scene.baseline());
    double cores =
        shown.stream().mapToDouble(scenario -> scene.get(scenario).index().lanes().height()).sum();
    // Room for a line of text above each band.
    double gap = cores * 20 / Math.max(60, view.height() - 85 - 20 * shown.size());
    List<GanttBand> bands = new ArrayList<>();
    double top = 0;
    for (int scenario : shown) {
      bands.add(new GanttBand(view, scenario, top));
      top += scene.get(scenario).index().lanes().height() + gap;
    }
    Scale scale =
        (from, to, most) ->
            bands.stream().flatMap(band -> band.marks(Math.max(1, most / bands.size()))).toList();
    XYPlot plot = Style.timePlot(scene, ScaleAxis.of("Cores", scale, 0, top));
    plot.setRangeGridlinesVisible(false);
    bands.forEach(plot::addAnnotation);
    String subtitle =
        Style.subtitle("Dark: backfilled; light: started in turn; white: idle", scene, true);
    return new Figure(
        Style.chart("Schedule", subtitle, plot),
        () -> data(scene, shown),
        true,
        (time, core) ->
            bands.stream().flatMap(band -> band.at((long) time, core).stream()).findFirst());
  }

  private static DataTable data(Scene scene, List<Integer> shown) {
    return JobColumns.stacked(
        shown.stream().map(scene::get).toList(),
        place -> {
          Attempts attempts = scene.get(shown.get(place)).attempts();
          return Rows.where(
              scene.rows(shown.get(place), Scene.Scope.FILTERED),
              row ->
                  attempts.started(row)
                      && new Span(attempts.start()[row], attempts.end()[row])
                              .intersect(scene.visible())
                              .length()
                          > 0);
        });
  }
}
