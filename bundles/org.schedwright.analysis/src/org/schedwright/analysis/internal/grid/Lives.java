package org.schedwright.analysis.internal.grid;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.internal.Batches;
import org.schedwright.analysis.internal.Lazy;
import org.schedwright.analysis.internal.Span;
import org.schedwright.analysis.internal.TableOf;
import org.schedwright.model.internal.result.GridHistory;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * Each job's way through a grid, summed up. Times are milliseconds, and NaN where a job never got
 * so far.
 */
public final class Lives {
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
  private static final Field SITE =
      new Field("matchedSite", "Sent to", Unit.TEXT, "The site of its last attempt.");
  private static final Field STATE =
      new Field("gridState", "Last state", Unit.TEXT, "Where its life cycle ended.");

  final GridHistory history;
  final Schedule schedule;

  /** By job: its first and its latest change, or -1; and by change, the job's next. */
  private final int[] first;

  private final int[] latest;
  private final int[] next;
  private final float[][] spent;
  private final float[] lastRun;
  private final double[] ended;
  private final short[] retries;

  /** By job, the first job of its batch. */
  final Lazy<int[]> batches;

  public Lives(Schedule schedule) {
    this.schedule = schedule;
    history = schedule.grid().orElseThrow();
    batches = new Lazy<>(() -> Batches.heads(schedule.jobs()));
    int jobs = schedule.jobs().size();
    first = new int[jobs];
    latest = new int[jobs];
    next = new int[history.size()];
    Stream.of(first, latest, next).forEach(changes -> Arrays.fill(changes, -1));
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
    int before = latest[job];
    latest[job] = change;
    if (history.state(change).isOver() && Double.isNaN(ended[job])) {
      ended[job] = history.time(change);
    }
    if (before < 0) {
      first[job] = change;
      return;
    }
    next[before] = change;
    JobState left = history.state(before);
    long length = history.time(change) - history.time(before);
    // Between a failure and what follows it, the job waits.
    spent[Math.max(0, STAGES.indexOf(left == JobState.FAILED ? JobState.WAITING : left))][job] +=
        STAGES.contains(left) || left == JobState.FAILED ? length : 0;
    lastRun[job] = left == JobState.RUNNING ? length : lastRun[job];
    retries[job] += (short) (left == JobState.FAILED && !history.state(change).isOver() ? 1 : 0);
  }

  public boolean has(int job) {
    return job < first.length && first[job] >= 0;
  }

  /** The job's changes, in order. */
  IntStream changes(int job) {
    return IntStream.iterate(
        has(job) ? first[job] : -1, change -> change >= 0, change -> next[change]);
  }

  /** Until the job's next change. */
  Span span(int change) {
    return new Span(history.time(change), history.time(next[change] < 0 ? change : next[change]));
  }

  public JobState state(int job) {
    return history.state(latest[job]);
  }

  public boolean succeeded(int job) {
    return has(job) && state(job).isSuccess();
  }

  public int retries(int job) {
    return retries[job];
  }

  long submitted(int job) {
    return history.time(first[job]);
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
    return Math.max(0, turnaround(job) - lastRun[job] - schedule.attempts().history(job).kept());
  }

  String siteName(int change) {
    return history.site(change) < 0 ? "" : history.sites().get(history.site(change)).name();
  }

  /** A row per job. */
  public List<Column> columns() {
    int jobs = first.length;
    return Stream.concat(
            Stream.<Column>of(
                TextColumn.of(SITE, jobs, job -> has(job) ? siteName(latest[job]) : ""),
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
    return new TableOf<>(changes(job).boxed().toList())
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
            change -> next[change] < 0 ? Double.NaN : span(change).length())
        .text(JobFields.SITE, this::siteName)
        .build("Life line", schedule.jobs().clock());
  }
}
