package org.schedwright.grid.internal.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.Lazy;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Batches;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * Each job's way through a grid, summed up. Times are milliseconds, and NaN where a job never got
 * so far.
 */
public final class LifeCycles {
  /** The states in which time passes before a job's output is back. */
  public static final List<JobState> STAGES =
      List.of(
          JobState.SUBMITTED,
          JobState.WAITING,
          JobState.READY,
          JobState.SCHEDULED,
          JobState.RUNNING,
          JobState.DONE);

  public static final Field OVERHEAD =
      new Field(
          "overhead",
          "Overhead",
          Unit.DURATION,
          "From its submission until it is done, less its last run.");
  public static final Field RETRIES =
      new Field(
          "retries", "Retries", Unit.COUNT, "How often it was submitted again after a failure.");
  public static final Field SITE =
      new Field("matchedSite", "Sent to", Unit.TEXT, "The site of its last attempt.");
  private static final Field STATE =
      new Field("gridState", "Last state", Unit.TEXT, "Where its life cycle ended.");

  final GridHistory history;
  final Attempts attempts;
  private final LogClock clock;

  final StateChanges changes;
  private final float[][] spent;
  private final float[] lastRun;
  private final double[] ended;
  private final short[] retries;

  /** By job, the first job of its batch. */
  final Lazy<int[]> batches;

  /** Only for a grid. */
  public static LifeCycles of(IndexedSchedule index) {
    Schedule schedule = index.schedule();
    return index.cached(
        LifeCycles.class,
        "",
        () ->
            new LifeCycles(
                GridHistory.of(schedule).orElseThrow(), schedule.jobs(), schedule.attempts()));
  }

  private LifeCycles(GridHistory history, JobTable workload, Attempts attempts) {
    this.history = history;
    this.attempts = attempts;
    clock = workload.clock();
    batches = new Lazy<>(() -> Batches.heads(workload));
    int jobs = workload.size();
    changes = new StateChanges(history, jobs);
    spent = new float[STAGES.size()][jobs];
    lastRun = new float[jobs];
    ended = new double[jobs];
    Arrays.fill(ended, Double.NaN);
    retries = new short[jobs];
    for (int change = 0; change < history.size(); change++) {
      follow(change, history.job(change));
    }
  }

  private void follow(int change, int job) {

    if (history.state(change).isOver() && Double.isNaN(ended[job])) {
      ended[job] = history.time(change);
    }
    int next = changes.next(change);
    if (next < 0) {
      return;
    }
    JobState left = history.state(change);
    long length = history.time(next) - history.time(change);
    // Between a failure and what follows it, the job waits.
    spent[Math.max(0, STAGES.indexOf(left == JobState.FAILED ? JobState.WAITING : left))][job] +=
        STAGES.contains(left) || left == JobState.FAILED ? length : 0;
    lastRun[job] = left == JobState.RUNNING ? length : lastRun[job];
    retries[job] += (short) (left == JobState.FAILED && !history.state(next).isOver() ? 1 : 0);
  }

  public boolean has(int job) {
    return changes.first(job) >= 0;
  }

  public JobState state(int job) {
    return history.state(changes.latest(job));
  }

  public boolean succeeded(int job) {
    return has(job) && state(job).isSuccess();
  }

  public int retries(int job) {
    return retries[job];
  }

  long submitted(int job) {
    return history.time(changes.first(job));
  }

  double accepted(int job) {
    return submitted(job) + (double) spent[0][job];
  }

  /** When it was done or given up. */
  double ended(int job) {
    return ended[job];
  }

  double spent(int job, int stage) {
    return spent[stage][job];
  }

  double run(int job) {
    return lastRun[job];
  }

  public double turnaround(int job) {
    return succeeded(job) ? ended[job] - submitted(job) : Double.NaN;
  }

  public double overhead(int job) {
    return Math.max(0, turnaround(job) - lastRun[job] - attempts.history(job).kept());
  }

  String siteName(int change) {
    return history.site(change) < 0 ? "" : history.sites().get(history.site(change)).name();
  }

  /** A row per job. */
  public List<Column> columns() {
    int jobs = ended.length;
    return Stream.concat(
            Stream.<Column>of(
                TextColumn.of(SITE, jobs, job -> has(job) ? siteName(changes.latest(job)) : ""),
                TextColumn.of(STATE, jobs, job -> has(job) ? state(job).label() : ""),
                DoubleColumn.computed(RETRIES, jobs, job -> has(job) ? retries[job] : Double.NaN),
                DoubleColumn.computed(OVERHEAD, jobs, this::overhead)),
            IntStream.range(0, STAGES.size())
                .mapToObj(
                    stage ->
                        DoubleColumn.computed(
                            new Field(
                                "in" + STAGES.get(stage).label(),
                                "In " + STAGES.get(stage).label(),
                                Unit.DURATION,
                                STAGES.get(stage).help()),
                            jobs,
                            job -> has(job) ? spent(job, stage) : Double.NaN)))
        .toList();
  }

  /** One job's states, in order. */
  public DataTable lifeLine(int job) {
    return new TableOf<>(
            IntStream.iterate(changes.first(job), change -> change >= 0, changes::next)
                .boxed()
                .toList())
        .text(
            new Field("state", "State", Unit.TEXT, "Of the job's life cycle."),
            change -> history.state(change).label())
        .number(
            new Field("from", "From", Unit.INSTANT, "When it entered the state."), history::time)
        .number(
            new Field(
                "after", "After submission", Unit.DURATION, "The same, from the job's submission."),
            change -> history.time(change) - submitted(job))
        .number(
            new Field("time", "For", Unit.DURATION, "How long it stayed."),
            change -> changes.next(change) < 0 ? Double.NaN : changes.span(change).length())
        .text(JobFields.SITE, this::siteName)
        .build("Life line", clock);
  }
}
