package org.schedwright.analysis.internal.trust;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.apache.commons.math3.util.MathArrays;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.internal.waits.WaitCauses;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** A simulated scenario against the log's record, on the same jobs. */
public final class Fidelity {

  public static final Metric ERROR_PER_JOB =
      new Metric(
          "recordError",
          "Error per job",
          Unit.DURATION,
          Metric.Better.LOWER,
          "The mean distance of a job's simulated wait from its recorded one.");
  public static final Metric DISTANCE =
      new Metric(
          "recordDistance",
          "Distance from the record",
          Unit.DURATION,
          Metric.Better.LOWER,
          "The same after both sets of waits are sorted, so it compares their distributions.");

  private static final Field RECORDED =
      new Field("recorded", "Recorded", Unit.DURATION, "The mean wait by the log.");
  static final Field JOBS = new Field("jobs", "Jobs", Unit.COUNT, "The jobs that ran in both.");
  private static final Field ERROR =
      new Field(
          "meanError", ERROR_PER_JOB.field().label(), Unit.DURATION, ERROR_PER_JOB.field().help());
  private static final Field RECORDED_USE =
      new Field(
          "recordedUtilisation",
          "Recorded use",
          Unit.FRACTION,
          "The part of the machine that the jobs used by the log, from the first arrival to the"
              + " last.");
  private static final Field SIMULATED_USE =
      new Field(
          "simulatedUtilisation", "Simulated use", Unit.FRACTION, "The same, in the scenario.");

  private final FilteredResults results;
  private final int scenario;
  private final ScenarioResult result;
  private final int[] rows;
  private final LongColumn starts;
  private final LongColumn arrivals;
  private final Span arriving;

  /** For the lead scenario or, if that is the record, the simulated one that is nearest to it. */
  public static Fidelity of(FilteredResults results) {
    if (!results.get(results.lead()).schedule().recorded()) {
      return new Fidelity(results, results.lead());
    }
    return simulated(results).stream()
        .min(
            Comparator.<Fidelity, Boolean>comparing(one -> !one.result.replaysLog())
                .thenComparing(Fidelity::meanError))
        .orElseThrow();
  }

  /** For each scenario that replays the log or, with none, for each simulated one. */
  public static List<Fidelity> all(FilteredResults results) {
    List<Fidelity> simulated = simulated(results);
    List<Fidelity> replays = simulated.stream().filter(one -> one.result.replaysLog()).toList();
    return replays.isEmpty() ? simulated : replays;
  }

  private static List<Fidelity> simulated(FilteredResults results) {
    List<Fidelity> all =
        IntStream.range(0, results.size())
            .filter(scenario -> !results.get(scenario).schedule().recorded())
            .mapToObj(scenario -> new Fidelity(results, scenario))
            .toList();
    if (all.isEmpty()) {
      throw new InputException("Tick a simulated scenario to set against the record.");
    }
    return all;
  }

  /** The same, or none if there is no record or no replay. */
  public static List<Fidelity> whereRecorded(FilteredResults results) {
    try {
      return all(results).stream().filter(one -> one.result.replaysLog()).toList();
    } catch (InputException nothingToCompare) {
      return List.of();
    }
  }

  private Fidelity(FilteredResults results, int scenario) {
    this.results = results;
    this.scenario = scenario;
    result = results.get(scenario);
    starts = result.jobs().longs(JobFields.START);
    arrivals = result.jobs().arrivals();
    rows =
        Rows.where(
            results.rows(scenario, FilteredResults.Scope.COMPARED), row -> !starts.isMissing(row));
    if (rows.length == 0) {
      throw new InputException(
          "The log records no start for these jobs, so there is nothing to set "
              + result.name()
              + " against.");
    }
    LongSummaryStatistics times = Arrays.stream(rows).mapToLong(arrivals::get).summaryStatistics();
    arriving = new Span(times.getMin(), times.getMax()).intersect(result.covered());
  }

  public int scenario() {
    return scenario;
  }

  private double recorded(int row) {
    return Math.max(0, starts.get(row) - arrivals.get(row));
  }

  private double simulated(int row) {
    return result.attempts().waited(row);
  }

  private double error(int row) {
    return Math.abs(simulated(row) - recorded(row));
  }

  private double mean(IntToDoubleFunction value) {
    return StatUtils.mean(Rows.values(rows, value));
  }

  private double percentile(IntToDoubleFunction value, double percent) {
    return new Percentile()
        .withEstimationType(Percentile.EstimationType.R_7)
        .evaluate(Rows.values(rows, value), percent);
  }

  public double meanError() {
    return mean(this::error);
  }

  public Map<Metric, Double> metrics() {
    List<double[]> sorted =
        Stream.of(true, false)
            .map(logged -> Arrays.stream(Rows.values(rows, waits(logged))).sorted().toArray())
            .toList();
    Map<Metric, Double> values = new LinkedHashMap<>(Map.of(ERROR_PER_JOB, meanError()));
    values.put(DISTANCE, MathArrays.distance1(sorted.get(0), sorted.get(1)) / rows.length);
    return values;
  }

  /** The part of the machine that a job takes up while jobs arrive. */
  private double use(double cores, long start, double run, double installed) {
    return cores
        * arriving.intersect(new Span(start, start + (long) run)).length()
        / arriving.length()
        / installed;
  }

  private double installed() {
    return result.schedule().use().installed(arriving.from(), arriving.to());
  }

  private IntToDoubleFunction recordedUse() {
    LongColumn runs = result.jobs().longs(JobFields.RUN);
    LongColumn cores = result.jobs().recordedCores();
    double installed = result.replaysLog() ? installed() : result.recordedCores();
    return row -> use(cores.number(row), starts.get(row), runs.number(row), installed);
  }

  private double simulatedUse(int row) {
    return use(
        result.attempts().cores()[row],
        result.attempts().start()[row],
        result.attempts().ran(row),
        installed());
  }

  /** The record, then each simulated scenario. */
  public static DataTable overall(FilteredResults results) {
    return overall(all(results), all(results).get(0));
  }

  /** The record, then this scenario. */
  public DataTable overall() {
    return overall(List.of(this), this);
  }

  private static DataTable overall(List<Fidelity> all, Fidelity record) {
    int size = all.size() + 1;
    BiFunction<Field, ToDoubleBiFunction<Fidelity, Boolean>, Column> column =
        (field, value) ->
            DoubleColumn.of(
                field,
                size,
                row ->
                    row == 0
                        ? value.applyAsDouble(record, true)
                        : value.applyAsDouble(all.get(row - 1), false));
    return new DataTable(
        "Fidelity",
        record.results.clock(),
        List.of(
            TextColumn.of(
                Comparison.SCENARIO,
                size,
                row -> row == 0 ? "the record" : all.get(row - 1).result.name()),
            column.apply(Metrics.MEAN_WAIT.field(), (one, logged) -> one.mean(one.waits(logged))),
            column.apply(
                Metrics.MEDIAN_WAIT.field(),
                (one, logged) -> one.percentile(one.waits(logged), 50)),
            column.apply(
                Metrics.P95_WAIT.field(), (one, logged) -> one.percentile(one.waits(logged), 95)),
            column.apply(
                new Field(
                    "utilisation",
                    "Utilisation",
                    Unit.FRACTION,
                    "Core time used over core time available, from the first arrival to the last."),
                (one, logged) ->
                    one.rows.length * one.mean(logged ? one.recordedUse() : one::simulatedUse)),
            column.apply(ERROR, (one, logged) -> logged ? Double.NaN : one.meanError()),
            column.apply(
                new Field(
                    "medianError",
                    "Median error",
                    Unit.DURATION,
                    "Half of the jobs' simulated waits are at least this near their recorded"
                        + " ones."),
                (one, logged) -> logged ? Double.NaN : one.percentile(one::error, 50)),
            column.apply(JOBS, (one, logged) -> one.rows.length)));
  }

  private IntToDoubleFunction waits(boolean logged) {
    return logged ? this::recorded : this::simulated;
  }

  /**
   * Per class: the mean wait as recorded and as simulated, then the use of both, the error and the
   * jobs.
   */
  public DataTable by(Grouping grouping) {
    Function<IntToDoubleFunction, double[]> sums =
        value ->
            grouping.sums(
                results,
                scenario,
                FilteredResults.Scope.COMPARED,
                row -> starts.isMissing(row) ? 0 : value.applyAsDouble(row));
    double[] counts = sums.apply(row -> 1);
    BiFunction<Field, IntToDoubleFunction, Column> means =
        (field, value) -> {
          double[] totals = sums.apply(value);
          return DoubleColumn.of(field, counts.length, group -> totals[group] / counts[group]);
        };
    return new DataTable(
        grouping.name(),
        results.clock(),
        List.of(
            TextColumn.of(grouping.field(), grouping.labels()),
            means.apply(RECORDED, this::recorded),
            means.apply(
                new Field(
                    "simulated", result.name(), Unit.DURATION, "The mean wait in the scenario."),
                this::simulated),
            DoubleColumn.of(RECORDED_USE, sums.apply(recordedUse())),
            DoubleColumn.of(SIMULATED_USE, sums.apply(this::simulatedUse)),
            means.apply(ERROR, this::error),
            DoubleColumn.of(JOBS, counts)));
  }

  /** A row per job, with its recorded and its simulated wait. */
  public DataTable jobs() {
    return new DataTable(
        "Each job's wait",
        results.clock(),
        List.of(
            TextColumn.of(WaitCauses.JOB, rows.length, i -> result.jobs().id(rows[i])),
            DoubleColumn.of(
                new Field("recorded", "Recorded wait", Unit.DURATION, "By the log."),
                Rows.values(rows, this::recorded)),
            DoubleColumn.of(
                new Field(
                    "simulated", "Wait in " + result.name(), Unit.DURATION, "In the scenario."),
                Rows.values(rows, this::simulated))));
  }

  /** The key of the job in a row of {@link #jobs}. */
  public long key(int row) {
    return result.index().key(rows[row]);
  }

  /** By queue or, where the log has none, by partition. */
  public static Optional<Grouping> byQueue(FilteredResults results) {
    return Stream.of(JobFields.QUEUE, JobFields.PARTITION)
        .filter(results.get(results.lead()).jobs()::has)
        .findFirst()
        .map(field -> Grouping.byTopNames(results, field, 10, false));
  }

  /** By an analysis that knows more. */
  static Optional<String> trust(FilteredResults results, int scenario) {
    return results.plugins().all(Analysis.class).stream()
        .flatMap(analysis -> analysis.trust(results, scenario).stream())
        .findFirst();
  }

  /** How far to trust the scenario, and why. */
  public String statement() {
    return trust(results, scenario)
        .orElseGet(
            () ->
                new FidelityVerdict(
                        this, results, rows.length, mean(this::recorded), mean(this::simulated))
                    .statement());
  }
}
