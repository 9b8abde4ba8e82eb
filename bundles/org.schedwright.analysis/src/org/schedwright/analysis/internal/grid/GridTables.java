package org.schedwright.analysis.internal.grid;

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
import org.schedwright.analysis.internal.Breakdowns;
import org.schedwright.analysis.internal.Comparison;
import org.schedwright.analysis.internal.JobColumns;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.Span;
import org.schedwright.analysis.internal.TableOf;
import org.schedwright.analysis.internal.TimeBins;
import org.schedwright.analysis.internal.TimeSeries;
import org.schedwright.analysis.internal.WaitDistribution;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.result.GridHistory;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** The grids of a scene, as tables. Scenarios that are not on one are left out. */
public final class GridTables {
  private static final List<Field> FATES =
      List.of(
          new Field("firstTry", "Done at once", Unit.FRACTION, "With no retry."),
          new Field("retried", "Done after retries", Unit.FRACTION, "With at least one."),
          new Field("aborted", "Aborted", Unit.FRACTION, JobState.ABORTED.help()),
          new Field("cancelled", "Cancelled", Unit.FRACTION, JobState.CANCELLED.help()),
          new Field(
              "unfinished", "Unfinished", Unit.FRACTION, "The log ends before the job does."));

  private final Scene scene;
  private final List<Integer> scenarios;

  public GridTables(Scene scene) {
    this.scene = scene;
    scenarios =
        IntStream.range(0, scene.size())
            .filter(i -> scene.get(i).schedule().grid().isPresent())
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
    return scenarios.contains(scene.lead()) ? scene.lead() : scenarios.get(0);
  }

  /**
   * The time window or, with none, the time in which jobs were submitted. A few jobs at a small
   * site may end months later.
   */
  public Span busy() {
    LongSummaryStatistics times =
        Arrays.stream(scene.grid(lead()).jobs)
            .mapToLong(lives(lead())::submitted)
            .summaryStatistics();
    return scene.window().equals(Span.ALWAYS) && times.getMax() > times.getMin()
        ? new Span(times.getMin(), times.getMax())
        : scene.visible();
  }

  private Lives lives(int scenario) {
    return scene.grid(scenario).lives;
  }

  private TableOf<Integer> byScenario() {
    return new TableOf<>(scenarios).text(Comparison.SCENARIO, i -> scene.get(i).name());
  }

  /** The mean time in each state. */
  public DataTable states() {
    TableOf<Integer> table = byScenario();
    IntStream.range(0, Lives.STAGES.size())
        .forEach(
            stage -> {
              JobState state = Lives.STAGES.get(stage);
              table.number(
                  new Field(
                      state.name().toLowerCase(Locale.ROOT),
                      state.label(),
                      Unit.DURATION,
                      state.help()),
                  i -> scene.grid(i).mean(job -> lives(i).spent(job, stage)));
            });
    return table.build("Time in each state", scene.clock());
  }

  private static int fate(Lives lives, int job) {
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
                  Lives lives = lives(i);
                  return scene.grid(i).mean(job -> FATES.get(fate(lives, job)) == field ? 1 : 0);
                }));
    return table.build("Success and failure", scene.clock());
  }

  /** The part of each scenario's jobs that were done within each overhead. */
  public DataTable latencies() {
    Map<Integer, double[]> overheads =
        scenarios.stream()
            .collect(
                Collectors.toMap(i -> i, i -> Rows.values(scene.grid(i).jobs, lives(i)::overhead)));
    return WaitDistribution.cumulative(
        "Latency distribution", Lives.OVERHEAD, "share done", scene, scenarios, overheads::get);
  }

  /** The lead's jobs that succeeded. */
  public int[] succeeded() {
    return Rows.where(scene.grid(lead()).jobs, lives(lead())::succeeded);
  }

  public DataTable overheads(int[] jobs) {
    Lives lives = lives(lead());
    return new DataTable(
        "Overhead against run time",
        scene.clock(),
        List.of(
            JobColumns.ids(scene.get(lead()).jobs()).select(jobs),
            DoubleColumn.of(JobColumns.RUN, Rows.values(jobs, lives::run)),
            DoubleColumn.of(Lives.OVERHEAD, Rows.values(jobs, lives::overhead))));
  }

  /** The lead's job with the largest overhead. */
  public OptionalInt slowest() {
    Lives lives = lives(lead());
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
    Arrays.stream(scene.rows(lead(), Scene.Scope.FILTERED)).forEach(passing::set);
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
    return TimeSeries.table(
        "Throughput against offered load",
        scene,
        bins,
        List.of(
            column.apply(JobState.SUBMITTED, "Submitted"),
            column.apply(JobState.SCHEDULED, "Passed to sites"),
            column.apply(JobState.DONE, "Done")));
  }

  public DataTable imbalance(TimeBins bins) {
    return TimeSeries.table(
        "Imbalance",
        scene,
        bins,
        scenarios.stream()
            .<Column>map(
                i ->
                    DoubleColumn.of(
                        Breakdowns.of(scene.get(i), "imbalance", Unit.FRACTION),
                        bins.count(),
                        scene.grid(i).sites(bins)::imbalance))
            .toList());
  }

  public DataTable sites() {
    return scene.grid(lead()).sites(scene.grid(lead()).whole()).table(scene.clock());
  }

  /** The lead's batches, the slowest first. */
  public DataTable batches() {
    JobTable jobs = scene.get(lead()).jobs();
    TextColumn arrays = jobs.texts(JobFields.ARRAY);
    return new TableOf<>(
            scene.grid(lead()).batches().stream()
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
        .build("Batches", scene.clock());
  }
}
