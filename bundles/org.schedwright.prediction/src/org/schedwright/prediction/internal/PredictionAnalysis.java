package org.schedwright.prediction.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ResultTable;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.prediction.internal.accuracy.Accuracy;

/** Offers the predictors' accuracy as a table. */
public final class PredictionAnalysis extends AbstractPlugin implements Analysis {
  static final Metric ERROR =
      new Metric(
          "predictionError",
          "Prediction error",
          Unit.DURATION,
          Metric.Better.LOWER,
          "The mean distance of the run time that the scheduler expected on a job's arrival from the true one, which is capped at the time limit.");

  public PredictionAnalysis() {
    super("prediction", "Prediction", "How well each predictor does on the log's own history.");
  }

  private static boolean predicts(FilteredResults results) {
    return results.all().stream().anyMatch(result -> predictions(result).isPresent());
  }

  private static Optional<Column> predictions(ScenarioResult result) {
    return result.schedule().results().columns().stream()
        .filter(column -> column.field().equals(Estimates.PREDICTED))
        .findFirst();
  }

  @Override
  public Map<Metric, Double> measure(FilteredResults results, int scenario) {
    return predicts(results) ? measureInDetail(results, scenario) : Map.of();
  }

  @Override
  public Map<Metric, Double> measureInDetail(FilteredResults results, int scenario) {
    ScenarioResult result = results.get(scenario);
    LongColumn limits = result.jobs().longs(JobFields.LIMIT);
    LongColumn runs = result.jobs().longs(JobFields.RUN);
    Column expected = predictions(result).orElse(limits);
    OptionalDouble error =
        Arrays.stream(results.rows(scenario, FilteredResults.Scope.COMPARED))
            .filter(
                job ->
                    job < expected.size()
                        && !expected.isMissing(job)
                        && !(limits.isMissing(job) && expected.number(job) == runs.number(job)))
            .mapToDouble(
                job ->
                    Math.abs(
                        expected.number(job)
                            - (limits.isMissing(job)
                                ? runs.get(job)
                                : Math.min(runs.get(job), limits.get(job)))))
            .average();
    return result.schedule().recorded() || error.isEmpty()
        ? Map.of()
        : Map.of(ERROR, error.getAsDouble());
  }

  @Override
  public List<String> views(FilteredResults results) {
    return predicts(results) ? List.of("Prediction", "Predictors") : List.of();
  }

  @Override
  public List<ResultTable> tables() {
    return List.of(
        ResultTable.of(
                new Place("Predictors", "Accuracy", 1),
                (results, progress) ->
                    new ResultTable.Content("", new Accuracy(results, progress).summary()))
            .exportedAs("predictors"));
  }
}
