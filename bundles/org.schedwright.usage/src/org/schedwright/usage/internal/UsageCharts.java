package org.schedwright.usage.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Bars;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.TimePlots;
import org.schedwright.charts.Viewport;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.Unit;

/** GPUs over time, and who leaves most unused. */
public final class UsageCharts extends PluginGroup {
  public UsageCharts() {
    super(Chart.class, 5);
  }

  @Override
  protected List<Chart> create() {
    var waste = new Place(Place.OVERVIEW, "Waste", 4);
    return List.of(
        Chart.of(
                "gpus-in-use",
                "GPUs in use",
                "How many GPUs jobs held over time, in each scenario.",
                new Place("Utilisation", "GPUs", 2),
                UsageCharts::gpus)
            .when(results -> results.all().stream().anyMatch(Resources::hasGpus)),
        Chart.of(
                "waste-by-user",
                "Waste by user",
                "Who left most of what they held unused.",
                waste,
                view -> waste(view, JobFields.USER))
            .when(results -> showsWaste(results, JobFields.USER)),
        Chart.of(
                "waste-by-account",
                "Waste by account",
                "Which accounts left most of what they held unused.",
                waste,
                view -> waste(view, JobFields.ACCOUNT))
            .when(results -> showsWaste(results, JobFields.ACCOUNT)));
  }

  private static Figure gpus(Viewport view) {
    FilteredResults results = view.results();
    if (results.all().stream().noneMatch(Resources::hasGpus)) {
      throw new InputException("No job of this log asks for a GPU.");
    }
    TimeBins bins = view.bins(5);
    List<Column> means =
        IntStream.range(0, results.size())
            .<Column>mapToObj(
                scenario -> {
                  ScenarioResult result = results.get(scenario);
                  var holdings = new Holdings(result.schedule());
                  Attempts attempts = result.attempts();
                  // In thousandths, as a job may hold a part of a GPU.
                  StepFunction held =
                      StepFunction.of(
                          Rows.where(
                              results.rows(scenario, FilteredResults.Scope.FILTERED),
                              row -> attempts.started(row) && holdings.gpus(row) > 0),
                          row -> attempts.start()[row],
                          row -> attempts.end()[row],
                          row -> (int) Math.round(1000 * holdings.gpus(row)));
                  return DoubleColumn.of(
                      result.field("mean GPUs in use", Unit.NUMBER),
                      bins.count(),
                      bin -> held.mean(bins.get(bin).from(), bins.get(bin).to()) / 1000);
                })
            .toList();
    double installed =
        results.all().stream()
            .mapToLong(result -> result.schedule().use().machine().total(NodeGroup::gpus))
            .max()
            .orElse(0);
    XYPlot plot =
        Style.timePlot(
            results,
            ScaleAxis.of(
                "GPUs",
                Scale.linear(Unit.COUNT),
                0,
                1.04 * Math.max(1, Math.max(installed, Style.range(means).getMax()))));
    Series.steps(plot, bins, means, Palette.of(results), Style.line(1.3f));
    Style.legend(plot, results);
    return TimePlots.figure(
        view,
        "GPUs in use",
        "Mean" + TimePlots.per(bins),
        plot,
        bins.table("GPUs in use", results.clock(), means),
        TimePlots.overlay(
            results,
            plot,
            bins,
            means,
            FilteredResults.Scope.FILTERED,
            TimePlots.Belonging.RUNNING));
  }

  static Figure waste(Viewport view, Field field) {
    DataTable all = Efficiency.by(view.results(), field);
    return Bars.of(
        view,
        all.select(Rows.all(Math.min(view.rows(), all.size()))),
        "In " + view.results().get(view.results().lead()).name());
  }

  static boolean showsWaste(FilteredResults results, Field by) {
    ScenarioResult lead = results.get(results.lead());
    return lead.jobs().has(by) && !new Waste(lead.schedule()).kinds.isEmpty();
  }
}
