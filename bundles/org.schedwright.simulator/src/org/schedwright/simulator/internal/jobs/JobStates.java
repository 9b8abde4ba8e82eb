package org.schedwright.simulator.internal.jobs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.Jobs;

/**
 * The jobs of one run, as arrays. It applies the replay rule, and keeps what became of each job.
 */
public final class JobStates implements Jobs {
  private static final long MISSING = LongColumn.MISSING;

  /** For a job with no limit, until a predictor has something to go by. */
  private static final long BLIND_GUESS = Durations.HOUR;

  private static final Fate NO_SUBMIT = Fate.notReplayed("no submit time");
  private static final Fate NO_RUN = Fate.notReplayed("no run time");
  private static final Fate NO_CORES = Fate.notReplayed("no core count");
  private static final Fate TOO_WIDE = Fate.notReplayed("more cores than the machine");

  private record Earlier(int job, long arrival, long start, long end, Fate fate) {}

  /** With {@code sent}, it is an attempt of a grid's job, and not a job of its own. */
  private record Created(int like, long limit, boolean sent) {}

  public long[] arrival;

  /** The time that the job needs, which may exceed its limit. No plug-in sees it. */
  public long[] run;

  public long[] limit;
  public long[] expected;
  public long[] start;
  public long[] end;
  public int[] cores;

  /** Null while a job is still to come, waits or runs. */
  public @Nullable Fate[] fate;

  public final BitSet backfilled = new BitSet();

  /** The jobs whose previous attempt was suspended. Their limit is what remains of it. */
  public final BitSet suspended = new BitSet();

  /** Why the source kept a job back. */
  public final Map<Integer, WaitCause> heldFor = new HashMap<>();

  private final JobTable workload;
  private final LongColumn requests;
  private final List<Earlier> earlier = new ArrayList<>();
  private final List<Created> created = new ArrayList<>();
  private final Map<Integer, Attempts.History> histories = new HashMap<>();
  private int count;

  /**
   * Where under one job in a hundred lacks a limit, the scheduler takes its run time for one, as
   * published replays do.
   */
  private boolean hidesStandIns;

  /** Part of the limit of each job that gave one. */
  private long grace;

  /** How many of its jobs are the workload's own rows: all of them or, at a grid's site, none. */
  private final int rows;

  public JobStates(JobTable workload, int machine) {
    this(workload, machine, workload.size());
  }

  private JobStates(JobTable workload, int machine, int rows) {
    this.workload = workload;
    this.rows = rows;
    requests = workload.longs(JobFields.LIMIT);
    count = rows;
    arrival = new long[count];
    run = new long[count];
    limit = new long[count];
    start = new long[count];
    end = new long[count];
    cores = new int[count];
    fate = new @Nullable Fate[count];
    Arrays.fill(start, MISSING);
    Arrays.fill(end, MISSING);
    expected = limit;
    if (rows == 0) {
      return;
    }
    LongColumn arrivals = workload.arrivals();
    LongColumn runs = runTimes(workload);
    LongColumn sizes = workload.longs(JobFields.CORES);
    for (int job = 0; job < count; job++) {
      load(job, arrivals.get(job), runs.get(job), requests.get(job), sizes.get(job), machine);
    }
  }

  public static JobStates ofSite(JobTable workload) {
    return new JobStates(workload, 0, 0);
  }

  /** A job that was cancelled while it waited would have run until then, or to its limit. */
  private static LongColumn runTimes(JobTable workload) {
    LongColumn runs = workload.longs(JobFields.RUN);
    if (!workload.has(JobFields.WITHDRAWN)) {
      return runs;
    }
    LongColumn withdrawn = workload.longs(JobFields.WITHDRAWN);
    LongColumn arrivals = workload.arrivals();
    return LongColumn.of(
        JobFields.RUN,
        workload.size(),
        row -> withdrawn.isMissing(row) ? runs.get(row) : withdrawn.get(row) - arrivals.get(row));
  }

  /** Until this is called, expected times share the array of limits. */
  public void allowPredictions() {
    expected = limit.clone();
    hidesStandIns =
        IntStream.range(0, workload.size())
                    .filter(row -> requests.get(row) < Durations.SECOND)
                    .count()
                * 100
            >= workload.size();
  }

  /** True if a job may be expected to run past the limit that stands in for its run time. */
  public boolean hidesStandIns() {
    return hidesStandIns;
  }

  /** Before any job starts. The scheduler then plans with the longer limits. */
  public void allowGrace(long time) {
    grace = Durations.floorToSecond(time);
    for (int job = 0; grace > 0 && job < count; job++) {
      limit[job] += requests.get(job) < Durations.SECOND ? 0 : grace;
      expected[job] = limit[job];
    }
  }

  /** A grace time lets a job run on, but does not finish one that the site itself had to kill. */
  public boolean overruns(int job, long needs) {
    return needs > limit[job]
        || grace > 0
            && needs > limit[job] - grace
            && workload.texts(JobFields.STATE).get(row(job)).equals(JobFields.TIMED_OUT);
  }

  private void load(int job, long arrives, long needs, long request, long size, int machine) {
    arrival[job] = arrives == MISSING ? MISSING : Durations.floorToSecond(arrives);
    cores[job] = (int) Math.max(0, Math.min(size, Integer.MAX_VALUE));
    if (arrives == MISSING) {
      fate[job] = NO_SUBMIT;
    } else if (needs < Durations.SECOND) {
      fate[job] = NO_RUN;
    } else if (size <= 0 || size > machine) {
      fate[job] = size <= 0 ? NO_CORES : TOO_WIDE;
    } else {
      run[job] = Durations.floorToSecond(needs);
      limit[job] = request < Durations.SECOND ? run[job] : Durations.floorToSecond(request) + grace;
      expected[job] = limit[job];
    }
  }

  /**
   * The most that may be expected of a job. A limit that stands in for its run time would give that
   * away.
   */
  long ceiling(int job) {
    return hidesStandIns && requestedTime(job) == MISSING ? Durations.MAX : limit[job];
  }

  /** Plans with a predictor's answer, and returns that as a prediction. */
  public long expect(int job, long guess) {
    long prediction = expectation(job, guess);
    expected[job] =
        guess == MISSING && !hidesStandIns ? limit[job] : Math.min(ceiling(job), prediction);
    return prediction;
  }

  /** A predictor's answer in whole seconds, from one second up to the limit. */
  public long expectation(int job, long guess) {
    long request = requestedTime(job);
    if (guess == MISSING) {
      return request == MISSING ? BLIND_GUESS : limit[job];
    }
    return Math.max(
        Durations.SECOND,
        Math.min(request == MISSING ? Durations.MAX : limit[job], Durations.floorToSecond(guess)));
  }

  /** The jobs to replay, by arrival and then in the order of the log. */
  public int[] arrivalOrder() {
    int[] jobs = new int[workload.size()];
    int replayed = 0;
    for (int job = 0; job < jobs.length; job++) {
      if (fate[job] == null) {
        jobs[replayed++] = job;
      }
    }
    return Sorting.sorted(Arrays.copyOf(jobs, replayed), job -> arrival[job]);
  }

  public int create(int like, long now, int size, long needs, long request, int machine) {
    return add(new Created(row(like), request, false), now, size, needs, machine);
  }

  /** Takes in an attempt of a grid's job. */
  public int receive(int row, long now, int size, long needs) {
    return add(new Created(row, requests.get(row), true), now, size, needs, size);
  }

  private int add(Created job, long now, int size, long needs, int machine) {
    if (count == start.length) {
      resize(count + count / 8 + 16);
    }
    created.add(job);
    start[count] = MISSING;
    end[count] = MISSING;
    load(count, now, needs, job.limit, size, machine);
    return count++;
  }

  /** The job's number in the result. None for one that a step created at a grid's site. */
  @Override
  public int origin(int job) {
    if (rows == workload.size()) {
      return job;
    }
    return created.get(job).sent ? created.get(job).like : NONE;
  }

  private void resize(int size) {
    boolean shared = expected == limit;
    arrival = Arrays.copyOf(arrival, size);
    run = Arrays.copyOf(run, size);
    limit = Arrays.copyOf(limit, size);
    expected = shared ? limit : Arrays.copyOf(expected, size);
    start = Arrays.copyOf(start, size);
    end = Arrays.copyOf(end, size);
    cores = Arrays.copyOf(cores, size);
    fate = Arrays.copyOf(fate, size);
  }

  public boolean isRunning(int job) {
    return start[job] != MISSING && fate[job] == null;
  }

  /** The first arrival of a job to replay. */
  public OptionalLong firstArrival() {
    return IntStream.range(0, count)
        .filter(job -> fate[job] == null)
        .mapToLong(this::arrival)
        .min();
  }

  private Attempts.History history(int job) {
    return histories.isEmpty()
        ? Attempts.History.NONE
        : histories.getOrDefault(job, Attempts.History.NONE);
  }

  /** Files the attempt that has just ended, so that the job can wait again. */
  public void waitAgain(int job, Fate ending) {
    earlier.add(new Earlier(job, arrival[job], start[job], end[job], ending));
    Attempts.History before = history(job);
    long ran = end[job] - start[job];
    long waited = before.waited() + start[job] - arrival[job];
    suspended.set(job, ending.outcome() == Outcome.SUSPENDED);
    if (suspended.get(job)) {
      histories.put(job, new Attempts.History(waited, before.lost(), before.kept() + ran));
      long expectedRest = (expected[job] > ran ? expected[job] : limit[job]) - ran;
      limit[job] -= ran;
      expected[job] = expectedRest;
    } else {
      histories.put(job, new Attempts.History(waited, before.lost() + before.kept() + ran, 0));
      limit[job] += before.kept();
    }
    arrival[job] = end[job];
    start[job] = MISSING;
    end[job] = MISSING;
    fate[job] = null;
    backfilled.clear(job);
  }

  /** The row of the workload that holds the job's attributes. */
  private int row(int job) {
    return job < rows ? job : created.get(job - rows).like;
  }

  /** The workload, and after it the jobs that steps created. */
  public JobTable table() {
    if (created.isEmpty()) {
      return workload;
    }
    int first = workload.size();
    var extra = new JobTableBuilder();
    extra.addAll(workload.select(created.stream().mapToInt(Created::like).toArray()).columns());
    for (int i = 0; i < created.size(); i++) {
      extra.longs(JobFields.NUMBER).set(i, MISSING);
      extra.longs(JobFields.KEY).set(i, MISSING);
      extra.texts(JobFields.ID).set(i, workload.id(created.get(i).like) + "+" + (i + 1));
      extra.longs(JobFields.SUBMIT).set(i, arrival[first + i]);
      extra.longs(JobFields.CORES).set(i, cores[first + i]);
      extra.longs(JobFields.LIMIT).set(i, requestedTime(first + i));
    }
    return workload.append(extra.build(workload.clock()));
  }

  /** Ends the run: the arrays are handed over. */
  public Attempts attempts() {
    if (start.length != count + earlier.size()) {
      resize(count + earlier.size());
    }
    for (int i = 0; i < earlier.size(); i++) {
      Earlier attempt = earlier.get(i);
      arrival[count + i] = attempt.arrival;
      start[count + i] = attempt.start;
      end[count + i] = attempt.end;
      cores[count + i] = cores[attempt.job];
      fate[count + i] = attempt.fate;
    }
    return new Attempts(
        arrival,
        start,
        end,
        cores,
        fate,
        backfilled,
        earlier.stream().mapToInt(Earlier::job).toArray(),
        histories);
  }

  @Override
  public LogClock clock() {
    return workload.clock();
  }

  @Override
  public long instant(String text, long open) {
    return workload.instant(text, open);
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public long arrival(int job) {
    return arrival[job];
  }

  @Override
  public int cores(int job) {
    return cores[job];
  }

  @Override
  public long expected(int job) {
    return expected[job];
  }

  @Override
  public long start(int job) {
    return start[job];
  }

  @Override
  public long requestedTime(int job) {
    long request = job < rows ? requests.get(job) : created.get(job - rows).limit;
    return request < Durations.SECOND ? MISSING : Math.max(Durations.SECOND, limit[job] - grace);
  }

  @Override
  public long runTime(int job) {
    if (end[job] == MISSING) {
      throw new IllegalStateException(
          "Job " + job + " has not ended, so its run time is not known");
    }
    return end[job] - start[job] + history(job).kept();
  }

  @Override
  public IntUnaryOperator codes(Field field) {
    TextColumn column = workload.texts(knownInAdvance(field));
    return job -> column.code(row(job));
  }

  @Override
  public List<Field> fields() {
    return workload.columns().stream()
        .map(Column::field)
        .filter(field -> !JobFields.isHindsight(field) && !field.equals(JobFields.KEY))
        .toList();
  }

  @Override
  public String id(int job) {
    return workload.id(row(job));
  }

  @Override
  public List<String> names(Field field) {
    return workload.texts(knownInAdvance(field)).names();
  }

  @Override
  public IntToDoubleFunction numbers(Field field) {
    Column column =
        workload.columns().stream()
            .filter(candidate -> candidate.field().id().equals(field.id()))
            .findFirst()
            .orElse(workload.longs(field));
    knownInAdvance(column.field());
    return job -> column.number(row(job));
  }

  private static Field knownInAdvance(Field field) {
    if (JobFields.isHindsight(field)) {
      throw new IllegalArgumentException(field.label() + " is known only in hindsight");
    }
    return field;
  }
}
