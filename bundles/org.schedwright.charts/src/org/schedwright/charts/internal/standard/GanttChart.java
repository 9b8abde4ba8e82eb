package org.schedwright.charts.internal.standard;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.internal.time.Lanes;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Style;
import org.schedwright.charts.Viewport;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Pass;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Rows;

/** The schedule of the baseline above that of another scenario, at the same scale. */
public final class GanttChart extends AbstractPlugin implements Chart {

  private static final int CAPTION = 20;

  public GanttChart() {
    super("schedule", "Schedule", "When each job ran, and on how many cores.");
  }

  @Override
  public int listPosition() {
    return 90;
  }

  @Override
  public Place place() {
    return new Place("Schedule", "Baseline and Selected Scenario", 1);
  }

  @Override
  public Figure draw(Viewport view) {
    return draw(view, Optional.empty());
  }

  /** At a pass, it leaves out the jobs that start later, and shows the reservations. */
  public static Figure draw(Viewport view, Optional<Pass> pass) {
    FilteredResults results = view.results();
    List<Integer> shown =
        results.size() == 1 ? List.of(0) : List.of(results.challenger(), results.baseline());
    double cores =
        shown.stream()
            .mapToDouble(scenario -> Lanes.of(results.get(scenario).index()).height())
            .sum();
    // Each band has a line of text above it, and the queue below.
    double perPixel =
        cores / Math.max(60, view.height() - 65 - (CAPTION + GanttBand.QUEUE) * shown.size());
    List<GanttBand> bands = new ArrayList<>();
    double top = 0;
    for (int scenario : shown) {
      bands.add(new GanttBand(view, scenario, top + GanttBand.QUEUE * perPixel, pass));
      top +=
          Lanes.of(results.get(scenario).index()).height() + (CAPTION + GanttBand.QUEUE) * perPixel;
    }
    Scale scale =
        (from, to, most) ->
            bands.stream().flatMap(band -> band.marks(Math.max(1, most / bands.size()))).toList();
    boolean byNode =
        shown.stream().allMatch(scenario -> Lanes.of(results.get(scenario).index()).isByNode());
    XYPlot plot = Style.timePlot(results, ScaleAxis.of(byNode ? "" : "Cores", scale, 0, top));
    plot.setRangeGridlinesVisible(false);
    bands.forEach(plot::addAnnotation);
    pass.ifPresent(now -> Style.mark(plot, now.time(), "now", Palette.VERMILION));
    String subtitle =
        Style.subtitle(
            "Dark: backfilled; light: started in turn; "
                + (pass.isPresent() ? "dashed: reserved" : "white: idle"),
            results,
            true);
    return new Figure(
        Style.chart("Schedule", subtitle, plot),
        () -> data(results, shown),
        true,
        (time, core) ->
            bands.stream()
                .flatMap(
                    band ->
                        band
                            .at((long) time, core)
                            .or(() -> band.queueAt((long) time, core, GanttBand.QUEUE * perPixel))
                            .stream())
                .findFirst());
  }

  private static DataTable data(FilteredResults results, List<Integer> shown) {
    return JobColumns.stacked(
        shown.stream().map(results::get).toList(),
        place -> {
          Attempts attempts = results.get(shown.get(place)).attempts();
          return Rows.where(
              results.rows(shown.get(place), FilteredResults.Scope.FILTERED),
              row ->
                  attempts.started(row)
                      && new Span(attempts.start()[row], attempts.end()[row])
                              .intersect(results.visible())
                              .length()
                          > 0);
        });
  }
}
