package org.schedwright.forecast.internal;

import java.util.List;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Figures;
import org.schedwright.charts.Viewport;
import org.schedwright.forecast.internal.errors.Backtest;
import org.schedwright.forecast.internal.errors.Forecaster;
import org.schedwright.forecast.internal.futures.Estimators;
import org.schedwright.forecast.internal.futures.ForecastSite;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.PolicyConfig;

/** How good forecasts of starts have been on the log, beside the charts of prediction error. */
public final class ForecastCharts extends PluginGroup {
  static final String VIEW = "Prediction";

  public ForecastCharts() {
    super(Chart.class, 11);
  }

  @Override
  protected List<Chart> create() {
    var place = new Place(VIEW, "Start Times", 7);
    Chart errors =
        Chart.of(
            "start-error",
            "Error of start forecasts",
            "How far forecasts for waiting jobs were from their true starts, by the length of the wait.",
            place,
            ForecastCharts::errors);
    Chart coverage =
        Chart.of(
            "start-coverage",
            "Coverage of start forecasts",
            "How many starts fell within their 80% interval.",
            place,
            ForecastCharts::coverage);
    return List.of(errors.when(ForecastCharts::fits), coverage.when(ForecastCharts::fits));
  }

  private static Figure errors(Viewport view) {
    DataTable errors =
        table(view)
            .with(
                "Error of start forecasts",
                Backtest.ERROR,
                Backtest.BY_REQUESTS,
                Backtest.BOUND_ERROR);
    return Figures.dots(errors, "", "Median error");
  }

  private static Figure coverage(Viewport view) {
    return Figures.bars(
        table(view).with("Coverage of start forecasts", Backtest.COVERAGE),
        "The aim is 80% of all",
        0);
  }

  /** They take seconds, so they come only where forecasts or predictors are at issue. */
  private static boolean fits(FilteredResults results) {
    return results.all().stream()
        .anyMatch(
            result ->
                !result.schedule().recorded()
                    && result.jobs().has(JobFields.START)
                    && (result.jobs().texts(JobFields.STATE).names().contains(JobFields.PENDING)
                        || result
                            .origin()
                            .predictor()
                            .filter(own -> !own.equals(PolicyConfig.REQUEST))
                            .isPresent()));
  }

  private static DataTable table(Viewport view) {
    FilteredResults results = view.results();
    ScenarioResult site =
        Stream.concat(
                Stream.of(results.get(results.baseline()), results.get(results.lead())),
                results.all().stream())
            .filter(ScenarioResult::replaysLog)
            .findFirst()
            .orElseThrow(() -> new InputException("No scenario replays the log as it is."));
    return site.index()
        .cached(
            DataTable.class,
            ForecastCharts.class,
            () -> {
              Past past = Past.of(site.origin().workload(view.progress()));
              ForecastSite model =
                  ForecastSite.of(
                      results.plugins(),
                      past,
                      site.schedule().use().machine(),
                      new PolicyConfig(site.origin().steps(), PolicyConfig.REQUEST),
                      false,
                      past.lastEvent(),
                      view.progress());
              Backtest stages =
                  new Forecaster(model)
                      .correction(past.lastEvent(), Parallel.cores(), view.progress())
                      .backtest();
              if (stages.trials().isEmpty()) {
                throw new InputException("Too few jobs of this log waited.");
              }
              return stages.table(past, Estimators.bounds(results.plugins(), past));
            });
  }
}
