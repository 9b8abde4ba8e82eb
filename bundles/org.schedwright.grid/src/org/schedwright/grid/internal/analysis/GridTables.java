package org.schedwright.grid.internal.analysis;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.WaitDistribution;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** The grids in the results, as tables. Scenarios that are not on one are left out. */
public final class GridTables {
  private static final List<Field> FATES =
      List.of(
          new Field("firstTry", "Done at once", Unit.FRACTION, "With no retry."),
          new Field("retried", "Done after retries", Unit.FRACTION, "With at least one."),
          new Field("aborted", "Aborted", Unit.FRACTION, JobState.ABORTED.help()),
          new Field("cancelled", "Cancelled", Unit.FRACTION, JobState.CANCELLED.help()),
          new Field(
              "unfinished", "Unfinished", Unit.FRACTION, "The log ends before the job does."));

  private final FilteredResults results;
  private final List<Integer> scenarios;

  public GridTables(FilteredResults results) {
    this.results = results;
    scenarios =
        IntStream.range(0, results.size())
            .filter(i -> GridHistory.of(results.get(i).schedule()).isPresent())
            .boxed()
            .toList();
    if (scenarios.isEmpty()) {
      throw new InputException(
          "No ticked scenario is on a grid. Choose Edit > Compare Brokers, or add sites to the platform.");
    }
  }

  public List<Integer> scenarios() {
    return scenarios;
  }

  /** The selected scenario or, if that is not on a grid, the first that is. */
  public int lead() {
    return scenarios.contains(results.lead()) ? results.lead() : scenarios.get(0);
  }

  /**
   * The time window or, with none, the time in which jobs were submitted. A few jobs at a small
   * site may end months later.
   */
  public Span busy() {
    LongSummaryStatistics times =
        Arrays.stream(GridFigures.of(results, lead()).jobs)
            .mapToLong(lives(lead())::submitted)
            .summaryStatistics();
    return results.window().equals(Span.ALWAYS) && times.getMax() > times.getMin()
        ? new Span(times.getMin(), times.getMax())
        : results.visible();
  }

  private LifeCycles lives(int scenario) {
    return GridFigures.of(results, scenario).lives;
  }

  private TableOf<Integer> byScenario() {
    return new TableOf<>(scenarios).text(Comparison.SCENARIO, i -> results.get(i).name());
  }

  /** The mean time in each state. */
  public DataTable states() {
    TableOf<Integer> table = byScenario();
    IntStream.range(0, LifeCycles.STAGES.size())
        .forEach(
            stage -> {
              JobState state = LifeCycles.STAGES.get(stage);
              table.number(
                  new Field(
                      state.name().toLowerCase(Locale.ROOT),
                      state.label(),
                      Unit.DURATION,
                      state.help()),
                  i -> GridFigures.of(results, i).mean(job -> lives(i).spent(job, stage)));
            });
    return table.build("Time in each state", results.clock());
  }

  private static int fate(LifeCycles lives, int job) {
    if (lives.succeeded(job)) {
      return Math.min(1, lives.retries(job));
    }
    return switch (lives.state(job)) {
      case ABORTED -> 2;
      case CANCELLED -> 3;
      default -> 4;
    };
  }

  public DataTable failures() {
    TableOf<Integer> table = byScenario();
    FATES.forEach(
        field ->
            table.number(
                field,
                i -> {
                  LifeCycles lives = lives(i);
                  return GridFigures.of(results, i)
                      .mean(job -> FATES.get(fate(lives, job)) == field ? 1 : 0);
                }));
    return table.build("Success and failure", results.clock());
  }

  /** The part of each scenario's jobs that were done within each overhead. */
  public DataTable latencies() {
    Map<Integer, double[]> overheads =
        scenarios.stream()
            .collect(
                Collectors.toMap(
                    i -> i, i -> Rows.values(GridFigures.of(results, i).jobs, lives(i)::overhead)));
    return WaitDistribution.cumulative(
        "Latency distribution",
        LifeCycles.OVERHEAD,
        "share done",
        results,
        scenarios,
        overheads::get);
  }

  /** The lead's jobs that succeeded. */
  public int[] succeeded() {
    return Rows.where(GridFigures.of(results, lead()).jobs, lives(lead())::succeeded);
  }

  public DataTable overheads(int[] jobs) {
    LifeCycles lives = lives(lead());
    return new DataTable(
        "Overhead against run time",
        results.clock(),
        List.of(
            JobColumns.ids(results.get(lead()).jobs()).select(jobs),
            DoubleColumn.of(JobColumns.RUN, Rows.values(jobs, lives::run)),
            DoubleColumn.of(LifeCycles.OVERHEAD, Rows.values(jobs, lives::overhead))));
  }

  /** The lead's job with the largest overhead. */
  public OptionalInt slowest() {
    LifeCycles lives = lives(lead());
    return Arrays.stream(succeeded())
        .reduce((a, b) -> lives.overhead(b) > lives.overhead(a) ? b : a);
  }

  /**
   * For each bin, the jobs per hour submitted in the lead, then those that reached a site's queue
   * and those done.
   */
  public DataTable throughput(TimeBins bins) {
    GridHistory history = lives(lead()).history;
    var passing = new BitSet();
    Arrays.stream(results.rows(lead(), FilteredResults.Scope.FILTERED)).forEach(passing::set);
    double[][] rates = new double[JobState.values().length][bins.count()];
    for (int change = 0; change < history.size(); change++) {
      int bin = bins.indexOf(history.time(change));
      if (bin >= 0 && passing.get(history.job(change))) {
        rates[history.state(change).ordinal()][bin] += (double) Durations.HOUR / bins.width();
      }
    }
    BiFunction<JobState, String, Column> column =
        (state, label) ->
            DoubleColumn.of(
                new Field(
                    state.name().toLowerCase(Locale.ROOT), label, Unit.NUMBER, "Jobs per hour."),
                rates[state.ordinal()]);
    return bins.table(
        "Throughput against offered load",
        results.clock(),
        List.of(
            column.apply(JobState.SUBMITTED, "Submitted"),
            column.apply(JobState.SCHEDULED, "Passed to sites"),
            column.apply(JobState.DONE, "Done")));
  }

  public DataTable imbalance(TimeBins bins) {
    return bins.table(
        "Imbalance",
        results.clock(),
        scenarios.stream()
            .<Column>map(
                i ->
                    DoubleColumn.of(
                        results.get(i).field("imbalance", Unit.FRACTION),
                        bins.count(),
                        GridFigures.of(results, i).sites(bins)::imbalance))
            .toList());
  }

  public DataTable sites() {
    return GridFigures.of(results, lead())
        .sites(GridFigures.of(results, lead()).whole())
        .table(results.clock());
  }

  /** The lead's batches, the slowest first. */
  public DataTable batches() {
    JobTable jobs = results.get(lead()).jobs();
    TextColumn arrays = jobs.texts(JobFields.ARRAY);
    return new TableOf<>(
            GridFigures.of(results, lead()).batches().stream()
                .sorted(Comparator.comparingDouble(batch -> batch.submitted() - batch.ended()))
                .toList())
        .text(
            new Field("batch", "Batch", Unit.TEXT, "Its array, or else its first job."),
            batch ->
                arrays.isMissing(batch.head()) ? jobs.id(batch.head()) : arrays.get(batch.head()))
        .number(new Field("jobs", "Jobs", Unit.COUNT, "Its size."), GridFigures.Batch::jobs)
        .number(JobFields.SUBMIT, GridFigures.Batch::submitted)
        .number(
            new Field(
                "accepted",
                "Accepted after",
                Unit.DURATION,
                "Until the broker had all of its jobs."),
            batch -> batch.accepted() - batch.submitted())
        .number(
            new Field("ended", "Ended after", Unit.DURATION, "Until its last job had ended."),
            batch -> batch.ended() - batch.submitted())
        .build("Batches", results.clock());
  }
}
