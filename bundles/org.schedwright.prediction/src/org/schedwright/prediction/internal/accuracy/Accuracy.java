package org.schedwright.prediction.internal.accuracy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * How well the predictors of some results do, as tables. A scenario that repeats another's
 * predictor is left out.
 */
public final class Accuracy {
  public static final Field ERROR =
      new Field(
          "meanAbsoluteError",
          "Mean absolute error",
          Unit.DURATION,
          "The mean distance of a prediction from the run time.");
  private static final Field NAME =
      new Field("name", "Predictor", Unit.TEXT, "The predictor, or the scenario that has it.");
  private static final Field JOBS =
      new Field(
          "jobs",
          "Jobs",
          Unit.COUNT,
          "The jobs predicted. One with no request and no past to go by is left out.");
  private static final Field ACCURACY =
      new Field(
          "accuracy",
          "Accuracy",
          Unit.FRACTION,
          "The smaller of prediction and run time over the larger, averaged.");
  private static final Field UNDER =
      new Field(
          "underestimated",
          "Too short",
          Unit.FRACTION,
          "The part of the jobs that outlived their prediction.");
  private static final Field COVERAGE =
      new Field(
          "intervalCoverage",
          "In the interval",
          Unit.FRACTION,
          "The part of the jobs within the predictor's 90% interval, if it gives one.");

  private static final double[] RATIOS = {0.1, 0.5, 0.9, 1.1, 2, 10};
  private static final List<String> RATIO_LABELS =
      List.of(
          "below 0.1",
          "0.1 to 0.5",
          "0.5 to 0.9",
          "0.9 to 1.1",
          "1.1 to 2",
          "2 to 10",
          "10 or more");

  /** A figure of one predicted job, to be averaged. NaN is left out. */
  @FunctionalInterface
  private interface Score {
    double of(Predictions predictions, int job);
  }

  private static final Score DISTANCE = (predictions, job) -> Math.abs(predictions.error(job));

  private final FilteredResults results;
  private final Progress progress;
  private final List<Integer> scenarios = new ArrayList<>();

  /** Fails unless a scenario has a predictor besides the request. */
  public Accuracy(FilteredResults results, Progress progress) {
    this.results = results;
    this.progress = progress;
    Set<List<Object>> seen = new HashSet<>();
    IntStream.concat(IntStream.of(results.lead()), IntStream.range(0, results.size()))
        .filter(
            scenario ->
                predictor(scenario)
                    .filter(config -> seen.add(List.of(config, results.get(scenario).jobs())))
                    .isPresent())
        .sorted()
        .forEach(scenarios::add);
    if (scenarios.stream().noneMatch(this::predicts)) {
      throw new InputException(
          "No ticked scenario has a predictor. Choose Add Predictor in the Predictors view.");
    }
  }

  private Optional<PluginConfig> predictor(int scenario) {
    return results.get(scenario).origin().predictor();
  }

  private boolean predicts(int scenario) {
    return predictor(scenario).filter(config -> !config.id().equals("request")).isPresent();
  }

  public List<Integer> scenarios() {
    return scenarios;
  }

  /** The selected scenario or, if that is the record, the last with a predictor. */
  public int lead() {
    return predictor(results.lead()).isPresent()
        ? results.lead()
        : scenarios.stream().filter(this::predicts).reduce((a, b) -> b).orElseThrow();
  }

  public Predictions predictions(int scenario) {
    return Forecasts.runTimes(results.get(scenario).origin(), progress);
  }

  /** The predicted jobs in the filter and the time window. */
  public int[] rows(int scenario) {
    return Rows.where(
        results.rows(scenario, FilteredResults.Scope.SUBMITTED), predictions(scenario)::has);
  }

  private String label(int scenario) {
    String name = results.get(scenario).name();
    String id = predictor(scenario).orElseThrow().id();
    return name.contains(id) ? name : id + " (" + name + ")";
  }

  public DataTable summary() {
    return summary(
        scenarios.stream().map(this::label).toList(),
        scenarios.stream().map(this::predictions).toList(),
        scenarios.stream().map(this::rows).toList());
  }

  /** A row per predictor. */
  public static DataTable summary(List<String> names, List<Predictions> all, List<int[]> rows) {
    BiFunction<Field, Score, Column> means =
        (field, score) ->
            DoubleColumn.of(field, all.size(), i -> mean(all.get(i), rows.get(i), score));
    return new DataTable(
        "Predictors",
        LogClock.UNDATED,
        List.of(
            TextColumn.of(NAME, names),
            means.apply(ERROR, DISTANCE),
            means.apply(
                ACCURACY,
                (predictions, job) ->
                    Math.min(ratio(predictions, job), 1 / ratio(predictions, job))),
            means.apply(UNDER, (predictions, job) -> predictions.error(job) < 0 ? 1 : 0),
            means.apply(COVERAGE, Predictions::covers),
            LongColumn.of(JOBS, all.size(), i -> rows.get(i).length)));
  }

  /** A row per predictor and job. */
  public static DataTable stacked(JobTable jobs, List<Predictions> all, List<int[]> rows) {
    var table = new JobTableBuilder();
    for (int i = 0; i < all.size(); i++) {
      Predictions one = all.get(i);
      int[] own = rows.get(i);
      var name = new Field("predictor", "Predictor", Unit.TEXT, "Its id.");
      List<Column> columns =
          new ArrayList<>(List.of(TextColumn.of(name, own.length, row -> one.predictor())));
      Stream.of(JobColumns.ids(jobs), one.actual(), one.predicted(), one.low(), one.high())
          .forEach(column -> columns.add(column.select(own)));
      table.addAll(columns);
    }
    return new DataTable("Predictions", jobs.clock(), table.buildColumns());
  }

  private static double ratio(Predictions predictions, int job) {
    return predictions.predicted().number(job) / predictions.actual().number(job);
  }

  private static double mean(Predictions predictions, int[] rows, Score score) {
    return Arrays.stream(rows)
        .mapToDouble(job -> score.of(predictions, job))
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  /** A column per predictor, of the mean score in each class. */
  private List<Column> columns(
      String what,
      Unit unit,
      int classes,
      IntFunction<IntUnaryOperator> classifier,
      FilteredResults.Scope scope,
      Score score) {
    return scenarios.stream()
        .<Column>map(
            scenario -> {
              Predictions predictions = predictions(scenario);
              IntUnaryOperator classOf = classifier.apply(scenario);
              double[] sums = new double[classes];
              int[] counts = new int[classes];
              for (int job : Rows.where(results.rows(scenario, scope), predictions::has)) {
                int group = classOf.applyAsInt(job);
                double value = score.of(predictions, job);
                if (group >= 0 && group < classes && !Double.isNaN(value)) {
                  sums[group] += value;
                  counts[group]++;
                }
              }
              return DoubleColumn.of(
                  new Field(label(scenario) + ": " + what, label(scenario), unit, what),
                  classes,
                  group -> sums[group] / counts[group]);
            })
        .toList();
  }

  private DataTable table(String title, Column first, List<Column> rest) {
    return new DataTable(
        title, results.clock(), Stream.concat(Stream.of(first), rest.stream()).toList());
  }

  public DataTable errorBy(Grouping grouping) {
    return table(
        grouping.name(),
        TextColumn.of(grouping.field(), grouping.labels()),
        columns(
            "mean absolute error",
            Unit.DURATION,
            grouping.labels().size(),
            scenario -> grouping.classifier().on(results, scenario),
            FilteredResults.Scope.SUBMITTED,
            DISTANCE));
  }

  public DataTable errorOverTime(TimeBins bins) {
    return overTime(
        "Prediction error over time", "mean absolute error", Unit.DURATION, bins, DISTANCE);
  }

  public DataTable coverageOverTime(TimeBins bins) {
    return overTime(
        "Interval coverage", "jobs in the interval", Unit.FRACTION, bins, Predictions::covers);
  }

  private DataTable overTime(String title, String what, Unit unit, TimeBins bins, Score score) {
    return bins.table(
        title,
        results.clock(),
        columns(
            what,
            unit,
            bins.count(),
            scenario -> job -> bins.indexOf(results.get(scenario).attempts().arrival()[job]),
            FilteredResults.Scope.FILTERED,
            score));
  }

  /** By prediction over run time. */
  public Grouping byRatio() {
    return new Grouping(
        "Predicted / actual",
        RATIO_LABELS,
        (shown, scenario) -> {
          Predictions predictions = Forecasts.runTimes(shown.get(scenario).origin(), Progress.NONE);
          return job ->
              predictions.has(job)
                  ? Math.abs(Arrays.binarySearch(RATIOS, ratio(predictions, job)) + 1)
                  : -1;
        });
  }

  /** The part of each predictor's jobs in each class of {@link #byRatio}. */
  public DataTable distribution() {
    Grouping ratios = byRatio();
    return table(
        "Error distribution",
        TextColumn.of(ratios.field(), ratios.labels()),
        scenarios.stream()
            .<Column>map(
                scenario -> {
                  double jobs = rows(scenario).length;
                  return DoubleColumn.of(
                      new Field(
                          label(scenario) + ": jobs",
                          label(scenario),
                          Unit.FRACTION,
                          "The part of the jobs."),
                      ratios.sums(
                          results, scenario, FilteredResults.Scope.SUBMITTED, job -> 1 / jobs));
                })
            .toList());
  }

  /** Each job of {@link #rows}, with its run time and its prediction. */
  public DataTable jobs(int scenario) {
    int[] rows = rows(scenario);
    JobTable jobs = results.get(scenario).jobs();
    return new DataTable(
        "Predicted against actual",
        results.clock(),
        List.of(
            JobColumns.ids(jobs).select(rows),
            predictions(scenario).actual().select(rows),
            predictions(scenario).predicted().select(rows)));
  }

  /** A row for every simulated scenario, repeats included. */
  public DataTable againstSlowdown() {
    int[] all =
        IntStream.range(0, results.size())
            .filter(scenario -> predictor(scenario).isPresent())
            .toArray();
    return table(
        "Error against slowdown",
        TextColumn.of(Comparison.SCENARIO, all.length, i -> results.get(all[i]).name()),
        List.of(
            DoubleColumn.of(
                ERROR, all.length, i -> mean(predictions(all[i]), rows(all[i]), DISTANCE)),
            DoubleColumn.of(
                Metrics.SLOWDOWN.field(),
                all.length,
                i -> Comparison.of(results).value(all[i], Metrics.SLOWDOWN))));
  }

  /**
   * Among the jobs that arrived after the first had ended, as until then there was nothing to learn
   * from.
   */
  public OptionalInt worstMiss(int scenario) {
    Predictions predictions = predictions(scenario);
    LongColumn arrivals = results.get(scenario).jobs().arrivals();
    LongColumn starts = results.get(scenario).jobs().longs(JobFields.START);
    double firstEnd =
        IntStream.range(0, arrivals.size())
            .filter(predictions::has)
            .mapToDouble(
                job ->
                    Math.max(arrivals.get(job), starts.get(job)) + predictions.actual().number(job))
            .min()
            .orElse(0);
    return Arrays.stream(rows(scenario))
        .filter(job -> arrivals.get(job) >= firstEnd)
        .reduce((a, b) -> DISTANCE.of(predictions, b) > DISTANCE.of(predictions, a) ? b : a);
  }

  /** One job's prediction in a sentence. */
  public String describe(int scenario, int job) {
    Predictions predictions = predictions(scenario);
    JobTable jobs = results.get(scenario).jobs();
    if (!predictions.has(job)) {
      return label(scenario) + " made no prediction for job " + jobs.id(job) + ".";
    }
    Function<Column, String> text = column -> column.format(job, results.clock());
    return "Job "
        + jobs.id(job)
        + " (user "
        + text.apply(jobs.texts(JobFields.USER))
        + ", "
        + Unit.count(jobs.longs(JobFields.CORES).get(job), "core")
        + ", limit "
        + text.apply(jobs.longs(JobFields.LIMIT))
        + ") ran "
        + text.apply(predictions.actual())
        + ". "
        + label(scenario)
        + " predicted "
        + text.apply(predictions.predicted())
        + (predictions.low().isMissing(job)
            ? "."
            : ", within "
                + text.apply(predictions.low())
                + " to "
                + text.apply(predictions.high())
                + ".");
  }
}
