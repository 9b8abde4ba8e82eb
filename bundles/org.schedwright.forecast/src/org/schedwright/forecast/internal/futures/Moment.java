package org.schedwright.forecast.internal.futures;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Dependencies;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.PendingReasons;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.InitialState;
import org.schedwright.simulator.JobSource;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Simulator;
import org.schedwright.simulator.Step;

/**
 * The site at one moment, from which futures are replayed. Times from now are in milliseconds, and
 * NaN is never.
 */
public final class Moment {
  /** What a scheduler may know of a job. */
  private static final List<Field> KNOWN =
      List.of(
          JobFields.NUMBER,
          JobFields.ID,
          JobFields.NAME,
          JobFields.CORES,
          JobFields.MEMORY,
          JobFields.USER,
          JobFields.GROUP,
          JobFields.EXECUTABLE,
          JobFields.QUEUE,
          JobFields.PARTITION,
          JobFields.NODES,
          JobFields.LEAST_NODES,
          JobFields.GPUS,
          JobFields.GPU_TYPE,
          JobFields.FEATURES,
          JobFields.ACCOUNT,
          JobFields.QOS,
          JobFields.ARRAY,
          JobFields.THROTTLE,
          JobFields.RESERVATION,
          JobFields.LICENCES,
          JobFields.SLICES,
          JobFields.SHARDS,
          JobFields.DEPENDENCY,
          JobFields.LISTED_PRIORITY);

  private static final String THROTTLE = "throttle";
  private static final long FARTHEST = Durations.WEEK;
  private static final int MOST_ARRIVALS = 3000;
  private static final int LONG_QUEUE = 50;
  private static final long LONGEST_PAUSE = 20 * Durations.MINUTE;

  public final ForecastSite model;
  public final long now;
  public final int[] running;

  /** Those that the scheduler may start, now or once their time has come. */
  public final int[] waiting;

  public final int[] held;
  public final Machine machine;

  /** For each held job, the one that must be released first, which may be itself. */
  private final Map<Integer, Integer> heldBy = new HashMap<>();

  /** For a job that depends on others: when those join the queue. */
  private final Map<Integer, Long> notBefore = new HashMap<>();

  private final int newcomer;
  private final Past past;
  private final JobTable known;
  private final RunTimes runTimes;
  private final List<InitialState.Usage> usage;
  private final PolicyConfig policy;
  private final Lazy<PolicyConfig> paced = new Lazy<>(this::pace);
  private final BitSet watched = new BitSet();
  private final Lazy<Schedule> believed =
      new Lazy<>(() -> replay(new int[0], new long[0], this::believedRun, exact(), Progress.NONE));

  public Moment(ForecastSite model, long now) {
    this(model, now, model.past().present(now), Jobs.NONE);
  }

  /**
   * A second before one of the log's jobs was sent, with that job as the last that waits. Its
   * futures end when it starts.
   */
  public static Moment before(ForecastSite model, int job) {
    long now = Durations.floorToSecond(model.past().submit[job]) - Durations.SECOND;
    int[] present =
        IntStream.concat(Arrays.stream(model.past().present(now)), IntStream.of(job)).toArray();
    var moment = new Moment(model, now, present, job);
    return moment.watching(moment.waiting.length - 1);
  }

  private Moment(ForecastSite model, long now, int[] present, int newcomer) {
    this.model = model;
    this.now = now;
    this.newcomer = newcomer;
    past = model.past();
    running = Rows.where(present, job -> past.start[job] <= now);
    followDependencies(present);
    waiting = Rows.where(present, job -> past.start[job] > now && !heldBy.containsKey(job));
    held = Rows.where(present, heldBy::containsKey);
    watched.set(0, waiting.length);
    machine =
        model.machineAt(now, Arrays.stream(present).map(job -> past.cores[job]).max().orElse(1));
    known = past.jobs.keeping(KNOWN);
    runTimes = new RunTimes(past, model.expected(), now);
    usage = waiting.length == 0 ? List.of() : model.usage(now);
    List<PluginConfig> steps = new ArrayList<>(model.policy().steps());
    steps.add(
        (int)
            steps.stream()
                .takeWhile(
                    step ->
                        model
                                .plugins()
                                .get(Step.class, step.id())
                                .stage()
                                .compareTo(Step.Stage.PREEMPT)
                            < 0)
                .count(),
        PluginConfig.of(Onlooker.ID).with(Onlooker.NOW.key(), Long.toString(now)));
    // A user's throttle holds under any policy.
    if (past.jobs.has(JobFields.THROTTLE)
        && steps.stream().noneMatch(step -> step.id().equals(THROTTLE))
        && model.plugins().find(Step.class, THROTTLE).isPresent()) {
      steps.add(
          steps.stream().map(PluginConfig::id).toList().indexOf(Onlooker.ID),
          PluginConfig.of(THROTTLE));
    }
    policy = new PolicyConfig(steps, PolicyConfig.REQUEST);
  }

  /** True if the log ends here, so that its reasons and its times to begin are those of now. */
  public boolean isLatest() {
    return now >= past.lastEvent();
  }

  /** The scheduler's own word for why a job waits, if that is known now. */
  public String statedReason(int job) {
    String listed = past.jobs.texts(JobFields.LISTED_REASON).get(job);
    return listed.isEmpty() && isLatest() ? past.jobs.texts(JobFields.BLOCKER).get(job) : listed;
  }

  private boolean isHeld(int job) {
    return PendingReasons.isHold(statedReason(job))
        || !isLatest()
            && past.arrival[job] > now
            && past.jobs.texts(JobFields.DEPENDENCY).isMissing(job);
  }

  /**
   * A job that depends on a held one is held with it, and none can join the queue before those that
   * it depends on.
   */
  private void followDependencies(int[] present) {
    Arrays.stream(present)
        .filter(job -> past.start[job] > now && job != newcomer && isHeld(job))
        .forEach(job -> heldBy.put(job, job));
    if (!past.jobs.has(JobFields.DEPENDENCY)) {
      return;
    }
    JobTable queue =
        past.jobs
            .keeping(
                List.of(
                    JobFields.NUMBER,
                    JobFields.ID,
                    JobFields.SUBMIT,
                    JobFields.ARRAY,
                    JobFields.USER,
                    JobFields.NAME,
                    JobFields.DEPENDENCY))
            .select(present);
    Map<Integer, Dependencies.Condition> conditions = Dependencies.of(queue);
    for (int place : Dependencies.inOrder(queue)) {
      Dependencies.Condition condition = conditions.get(place);
      if (condition != null && past.start[present[place]] > now) {
        follow(
            present[place],
            condition.jobs().map(other -> present[other]).toArray(),
            condition.any());
      }
    }
  }

  private void follow(int job, int[] awaited, boolean anyOne) {
    int[] stuck = Rows.where(awaited, heldBy::containsKey);
    if (stuck.length >= (anyOne ? awaited.length : 1)) {
      heldBy.putIfAbsent(job, heldBy.get(stuck[0]));
    }
    LongSummaryStatistics arrivals =
        Arrays.stream(awaited).mapToLong(this::queued).summaryStatistics();
    notBefore.put(job, anyOne ? arrivals.getMin() : arrivals.getMax());
  }

  private long queued(int job) {
    return Math.max(arrival(job), notBefore.getOrDefault(job, Long.MIN_VALUE));
  }

  /** The job whose release a held one waits for, which may be itself. */
  public int heldBy(int job) {
    return heldBy.getOrDefault(job, job);
  }

  /** A running job's median time from now to its end. */
  public long remaining(int job) {
    return runTimes.draw(job, 0.5) - runTimes.elapsed(job);
  }

  private PolicyConfig exact() {
    return policy;
  }

  /**
   * For a long queue that reaches days ahead, Slurm's passes and priorities are replayed less
   * often. That costs minutes of precision, and saves most of the time.
   */
  private PolicyConfig pace() {
    double usual =
        StatUtils.percentile(
            Arrays.stream(waits(believed())).filter(wait -> wait >= 0).toArray(), 50);
    long pause =
        waiting.length < LONG_QUEUE
            ? 0
            : Durations.floorToSecond((long) Math.min(LONGEST_PAUSE, usual / 100));
    Map<String, String> keys = Map.of("slurm-backfill", "interval", "multifactor", "period");
    return new PolicyConfig(
        policy.steps().stream()
            .map(
                step ->
                    keys.containsKey(step.id())
                            && pause
                                > Durations.parse(
                                    step.settings().getOrDefault(keys.get(step.id()), "5 min"))
                        ? step.with(keys.getOrDefault(step.id(), ""), Durations.exact(pause))
                        : step)
            .toList(),
        policy.predictor());
  }

  private long believedRun(int job) {
    return runTimes.believed(job);
  }

  /**
   * The one replay that believes the time limits, with no later job. Its rows are the waiting jobs,
   * then the running ones.
   */
  public Schedule believed() {
    return believed.get();
  }

  /** From here on, futures end as soon as one of the waiting jobs, by its place, has started. */
  public Moment watching(int place) {
    watched.clear();
    watched.set(place);
    return this;
  }

  public double[] waits(Schedule future) {
    return IntStream.range(0, waiting.length)
        .mapToDouble(
            row ->
                future.attempts().started(row)
                    ? Math.max(0, future.attempts().start()[row] - now)
                    : Double.NaN)
        .toArray();
  }

  /**
   * Why a waiting job does not start at once, by its place among them. Empty if it is not yet in
   * the queue.
   */
  public Optional<WaitCause> obstacle(int place) {
    return believed().results().columns().stream()
        .filter(column -> column.field().equals(Onlooker.OBSTACLE) && !column.isMissing(place))
        .findFirst()
        .map(column -> WaitCause.values()[(int) column.number(place)]);
  }

  /** Futures count from 0, and each is the same whenever it is asked for. */
  public Schedule future(int number, Progress progress) {
    RandomGenerator random = RandomStreams.of(number, "forecast");
    long period = period(random);
    long horizon =
        (long)
            Math.min(
                FARTHEST,
                Arrays.stream(waits(believed())).filter(wait -> wait > 0).max().orElse(0));
    int[] recent =
        Arrays.copyOfRange(
            past.bySubmit,
            Past.upTo(past.bySubmit, past.submit, now - period),
            Past.upTo(past.bySubmit, past.submit, now));
    // That stretch of the past happens again, as often as need be.
    IntToLongFunction time =
        i -> past.submit[recent[i % recent.length]] + period * (1 + i / recent.length);
    int count =
        (int)
            IntStream.range(0, recent.length == 0 ? 0 : MOST_ARRIVALS)
                .takeWhile(i -> time.applyAsLong(i) <= now + horizon)
                .count();
    return replay(
        IntStream.range(0, count).map(i -> recent[i % recent.length]).toArray(),
        IntStream.range(0, count).mapToLong(time).toArray(),
        job ->
            past.end[job] <= now
                ? Math.max(0, past.end[job] - past.start[job])
                : past.hasHistory() ? runTimes.draw(job, random.nextDouble()) : believedRun(job),
        paced.get(),
        progress);
  }

  /** Whole weeks or days where the past has them, so that nights and weekends fall alike. */
  private long period(RandomGenerator random) {
    long span = now - past.first();
    long unit = span >= 3 * Durations.WEEK ? Durations.WEEK : Durations.DAY;
    return span < 2 * unit
        ? Math.max(Durations.SECOND, (long) (span * (0.2 + 0.7 * random.nextDouble())))
        : unit * (1 + random.nextInt((int) Math.min(8, span / unit)));
  }

  /** When it joins the queue, as far as that is known now. */
  public long arrival(int job) {
    return past.arrival[job] > now && !isLatest() ? past.submit[job] : past.arrival[job];
  }

  private Schedule replay(
      int[] later, long[] times, IntToLongFunction runs, PolicyConfig steps, Progress progress) {
    int[] rows = Stream.of(waiting, running, later).flatMapToInt(Arrays::stream).toArray();
    int present = rows.length - later.length;
    LongColumn run = LongColumn.of(JobFields.RUN, rows.length, row -> runs.applyAsLong(rows[row]));
    JobTable jobs =
        known
            .select(rows)
            .with(run)
            .with(
                LongColumn.of(
                    JobFields.SUBMIT,
                    rows.length,
                    row -> row < present ? queued(rows[row]) : times[row - present]))
            .with(
                LongColumn.of(
                    JobFields.LIMIT,
                    rows.length,
                    row ->
                        past.limit[rows[row]] == 0
                            ? LongColumn.MISSING
                            : Math.max(past.limit[rows[row]], run.get(row))));
    int[] own =
        IntStream.range(0, rows.length).map(row -> row < waiting.length ? rows[row] : -1).toArray();
    for (Column column : known.columns()) {
      jobs =
          Set.of(JobFields.DEPENDENCY, JobFields.LISTED_PRIORITY).contains(column.field())
              ? jobs.with(column.select(own))
              : jobs;
    }
    LongColumn starts =
        LongColumn.of(
            JobFields.START,
            rows.length,
            row ->
                row >= waiting.length && row < present
                    ? Math.min(now - 1, past.start[rows[row]])
                    : LongColumn.MISSING);
    return Simulator.run(
        new Simulation(model.plugins(), jobs, machine, steps, 1)
            .from(new InitialState(now, starts, usage))
            .fedBy(source -> new UntilStarted(source, (BitSet) watched.clone(), now)),
        progress);
  }

  /** Sends no more jobs once those of interest have all started or left. */
  private static final class UntilStarted implements JobSource {
    private final JobSource source;
    private final BitSet open;
    private final long now;

    UntilStarted(JobSource source, BitSet open, long now) {
      this.source = source;
      this.open = open;
      this.now = now;
    }

    @Override
    public long next() {
      return open.isEmpty() && source.next() > now ? NEVER : source.next();
    }

    @Override
    public int take() {
      return source.take();
    }

    @Override
    public void started(int job, long time) {
      open.clear(job);
      source.started(job, time);
    }

    @Override
    public void left(int job, long time) {
      open.clear(job);
      source.left(job, time);
    }
  }
}
