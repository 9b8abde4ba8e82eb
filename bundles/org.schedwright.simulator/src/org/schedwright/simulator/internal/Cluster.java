package org.schedwright.simulator.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.Durations;
import org.schedwright.model.internal.result.Fate;
import org.schedwright.model.internal.result.Outcome;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Contracts;
import org.schedwright.simulator.Correction;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Nodes;
import org.schedwright.simulator.Placer;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Results;
import org.schedwright.simulator.RunningJobs;

/** A site: it takes each job from its arrival to its end. */
final class Cluster extends Hooks {
  private static final Fate TIME_LIMIT = new Fate(Outcome.KILLED, "reached its time limit");
  private static final Fate NEVER_STARTED =
      new Fate(Outcome.REJECTED, "the policy never started it");

  private static final Fate NO_ROOM =
      new Fate(Outcome.REJECTED, "the machine no longer had room for it");

  /** With nothing left to arrive or end, a policy gets this long to start a waiting job. */
  static final long PATIENCE = 100 * Durations.DAY;

  private final Machine machine;
  private final Hardware hardware;
  private final Partitions partitions;

  /** The last time at which nodes are due to open. */
  private final long lastOpening;

  private final JobStates jobs;
  private final EventLoop loop;
  private final Services services;
  private final WaitingLine queue;
  private final ExpectedEnds running = new ExpectedEnds();

  /** What jobs need of their present attempt, where that is not their recorded run time. */
  private final Map<Integer, Long> stretched = new HashMap<>();

  private @Nullable Predictions predictions;

  private boolean tracksRunning;
  private int runningCount;
  private int submissionsDue;
  private long lastChange;

  private IntConsumer[] departures = {};

  /** Without an opening time, it opens with its first job. */
  Cluster(
      Machine machine, JobStates jobs, EventLoop loop, Services services, OptionalLong opening) {
    this.machine = machine;
    this.jobs = jobs;
    this.loop = loop;
    this.services = services;
    queue = new WaitingLine(jobs);
    partitions = new Partitions(machine, jobs);
    jobs.allowGrace(machine.grace());
    if (!machine.partitions().isEmpty()) {
      onAdmission(partitions::objection);
    }
    lastOpening =
        machine.closures().stream()
            .mapToLong(Closure::to)
            .filter(end -> end != Closure.NEVER)
            .max()
            .orElse(Long.MIN_VALUE);
    if (machine.groups().isEmpty() && machine.closures().isEmpty()) {
      hardware = new Pool(this, jobs);
    } else {
      var nodes = new NodeSet(this, jobs, partitions);
      hardware = nodes;
      opening.ifPresentOrElse(nodes::open, () -> jobs.firstArrival().ifPresent(nodes::open));
    }
  }

  void predictWith(Predictor.Learner learner, Correction rule, DoubleColumn.Builder made) {
    predictions = new Predictions(jobs, learner, rule, made);
    tracksRunning = true;
  }

  /** Tells of each job that has left for good, after the policy's own hooks. */
  void onDeparture(IntConsumer hook) {
    departures = new IntConsumer[] {hook};
  }

  /** The job's number in the result, or none. */
  int origin(int job) {
    return jobs.origin(job);
  }

  void correctPredictions() {
    int index = 0;
    Predictions predictor = predictions;
    while (predictor != null && index < running.size() && running.expectedEnd(index) <= now()) {
      int job = running.job(index);
      if (jobs.start[job] + Math.min(needs(job), jobs.limit[job]) > now()) {
        expect(job, predictor.correct(job));
      } else {
        index++;
      }
    }
  }

  private void expect(int job, long runTime) {
    if (tracksRunning) {
      running.remove(job, jobs.start[job] + jobs.expected[job]);
      running.add(job, jobs.start[job] + runTime);
    }
    jobs.expected[job] = runTime;
    tell(corrections, job);
  }

  void arrive(int job) {
    for (int i = 0; i < admissions.size(); i++) {
      Optional<String> objection = admissions.get(i).apply(job);
      if (objection.isPresent()) {
        jobs.fate[job] = new Fate(Outcome.REJECTED, objection.get());
        hardware.drop(job);
        tell(departures, job);
        return;
      }
    }
    enqueue(job);
  }

  private void enqueue(int job) {
    Predictions predictor = predictions;
    if (predictor != null && !isSuspended(job)) {
      predictor.predict(job);
    }
    lastChange = now();
    events++;
    queue.add(job, jobs.cores[job], jobs.expected[job]);
    tell(arrivals, job);
  }

  void pass() {
    queue.tidy();
    for (Runnable hook : passes) {
      hook.run();
    }
  }

  void nodesChanged() {
    for (Runnable hook : nodeChanges) {
      hook.run();
    }
  }

  @Override
  public void start(int job) {
    if (queue.first() != job) {
      jobs.backfilled.set(job);
    }
    queue.remove(job);
    double speed = hardware.take(job);
    runningCount++;
    jobs.start[job] = now();
    loop.ends.add(job, now() + Math.min(needs(job), jobs.limit[job]));
    if (tracksRunning) {
      running.add(job, now() + jobs.expected[job]);
    }
    if (speed != 1 && !isSuspended(job)) {
      stretch(job, 1 / speed);
    }
    tell(starts, job);
  }

  private long needs(int job) {
    return stretched.isEmpty() ? jobs.run[job] : stretched.getOrDefault(job, jobs.run[job]);
  }

  void finish(int job) {
    retire(job, jobs.overruns(job, needs(job)) ? TIME_LIMIT : Fate.COMPLETED);
  }

  /** Ends a job for good. */
  private void retire(int job, Fate fate) {
    release(job, fate);
    Predictions predictor = predictions;
    if (predictor != null) {
      predictor.learn(job);
    }
    tell(endings, job);
    tell(departures, job);
  }

  private void release(int job, Fate fate) {
    hardware.release(job, fate.outcome() == Outcome.SUSPENDED);
    runningCount--;
    events++;
    jobs.end[job] = now();
    jobs.fate[job] = fate;
    lastChange = now();
    if (tracksRunning) {
      running.remove(job, jobs.start[job] + jobs.expected[job]);
    }
    if (!stretched.isEmpty()) {
      stretched.remove(job);
    }
  }

  /** Ends an attempt, after which the job waits again. */
  private void interrupt(int job, Fate fate) {
    loop.ends.cancel(job);
    release(job, fate);
    tell(endings, job);
    jobs.waitAgain(job, fate);
  }

  /** True if, with no more arrivals from the log, nothing more can happen to a job. */
  boolean isFinished() {
    return runningCount == 0
        && submissionsDue == 0
        && (queue.size() == 0 || now() - Math.max(lastChange, lastOpening) > PATIENCE);
  }

  void rejectWaiting() {
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(job)) {
      jobs.fate[job] = hardware.isWithinReach(job) ? NEVER_STARTED : NO_ROOM;
    }
  }

  /** Takes a job out of the queue for good. */
  void remove(int job, Fate fate) {
    queue.remove(job);
    hardware.drop(job);
    jobs.fate[job] = fate;
    events++;
    tell(removals, job);
    tell(departures, job);
  }

  @Override
  public void reject(int job, String reason) {
    remove(job, new Fate(Outcome.REJECTED, reason));
  }

  @Override
  public void kill(int job, String reason) {
    loop.ends.cancel(job);
    retire(job, new Fate(Outcome.KILLED, reason));
  }

  @Override
  public void fail(int job, String reason) {
    loop.ends.cancel(job);
    retire(job, new Fate(Outcome.FAILED, reason));
  }

  @Override
  public void requeue(int job, String reason) {
    interrupt(job, new Fate(Outcome.KILLED, reason));
    if (hardware instanceof NodeSet nodes) {
      nodes.admit(job);
    }
    enqueue(job);
  }

  @Override
  public void suspend(int job, String reason) {
    long rest = needs(job) - (now() - jobs.start[job]);
    interrupt(job, new Fate(Outcome.SUSPENDED, reason));
    stretched.put(job, rest);
    enqueue(job);
    queue.sortBy(any -> 0);
  }

  /**
   * Gives a job that has just started the time that its work takes here. A limit that it would have
   * kept grows with it.
   */
  void pace(int job, DoubleUnaryOperator duration) {
    stretch(job, duration.applyAsDouble(needs(job)) / needs(job), needs(job) <= jobs.limit[job]);
  }

  @Override
  public void stretch(int job, double factor) {
    // A limit that only stood in for the run time must not kill the job.
    stretch(job, factor, jobs.requestedTime(job) == LongColumn.MISSING);
  }

  private void stretch(int job, double factor, boolean limitGives) {
    loop.ends.cancel(job);
    long elapsed = now() - jobs.start[job];
    long rest = Math.round(Math.min(Durations.MAX, (needs(job) - elapsed) * factor));
    long total = elapsed + Math.max(Durations.SECOND, JobStates.nextSecond(rest));
    stretched.put(job, total);
    if (limitGives && total > jobs.limit[job]) {
      // A predictor's scheduler must not learn the run time this way. It corrects its own guess.
      if (predictions == null) {
        expect(job, total);
      }
      jobs.limit[job] = total;
    }
    loop.ends.add(job, jobs.start[job] + Math.min(total, jobs.limit[job]));
  }

  @Override
  public int submit(int like, int size, long runTime, long limit) {
    int job = jobs.create(like, now(), size, runTime, limit, cores());
    if (jobs.fate[job] == null) {
      submissionsDue++;
      alarm(
              () -> {
                submissionsDue--;
                arrive(job);
              })
          .set(now());
    }
    return job;
  }

  @Override
  public RunningJobs running() {
    if (!tracksRunning) {
      tracksRunning = true;
      IntStream.range(0, runningCount == 0 ? 0 : jobs.count())
          .filter(jobs::isRunning)
          .forEach(job -> running.add(job, jobs.start[job] + jobs.expected[job]));
    }
    return running;
  }

  @Override
  public long now() {
    return loop.now();
  }

  @Override
  public Jobs jobs() {
    return jobs;
  }

  @Override
  public Machine machine() {
    return machine;
  }

  @Override
  public int cores() {
    return machine.cores();
  }

  @Override
  public int freeCores() {
    return hardware.freeCores();
  }

  @Override
  public boolean fits(int job) {
    return hardware.fits(job);
  }

  @Override
  public boolean fitsWithout(int job, int[] victims, boolean suspended) {
    return hardware.fitsWithout(job, victims, suspended);
  }

  @Override
  public boolean isAllowed(int job) {
    return passesLimits(job) && hardware.isWithinReach(job);
  }

  @Override
  public boolean isAllowedWithout(int job, int[] victims) {
    return passesLimitsWithout(job, victims) && hardware.isWithinReach(job);
  }

  @Override
  public int partition(int job) {
    return partitions.of(job);
  }

  @Override
  public Optional<Nodes> nodes() {
    return hardware instanceof Nodes nodes ? Optional.of(nodes) : Optional.empty();
  }

  @Override
  public Plan plan() {
    return hardware.plan(Outlook.expected(this));
  }

  @Override
  public Plan planByLimits() {
    return hardware.plan(Outlook.toLimits(this, jobs));
  }

  @Override
  public Contracts contracts() {
    return services.grants.enforce(jobs);
  }

  @Override
  public <T> T shared(Class<T> kind, Supplier<T> maker) {
    return services.shared(kind, maker);
  }

  @Override
  public void placeBy(Placer placer, boolean keepNodeCounts) {
    if (hardware instanceof NodeSet nodes) {
      nodes.placeBy(placer, keepNodeCounts);
    }
  }

  Hardware hardware() {
    return hardware;
  }

  boolean isWaiting(int job) {
    return queue.contains(job);
  }

  boolean isSuspended(int job) {
    return jobs.suspended.get(job);
  }

  boolean hasLeft(int job) {
    return jobs.fate[job] != null;
  }

  /** For an observer that has seen enough. The run then has no result. */
  void endRun() {
    loop.stop();
  }

  boolean isStopped() {
    return loop.isStopped();
  }

  @Override
  Alarm reminder() {
    return loop.alarm(() -> {});
  }

  @Override
  public JobQueue queue() {
    return queue;
  }

  @Override
  public Alarm alarm(Runnable action) {
    return loop.alarm(
        () -> {
          events++;
          action.run();
        });
  }

  @Override
  public RandomGenerator random(String purpose) {
    return services.random(purpose);
  }

  @Override
  public Results results() {
    return services.results;
  }

  @Override
  public Plugins plugins() {
    return services.plugins;
  }
}
