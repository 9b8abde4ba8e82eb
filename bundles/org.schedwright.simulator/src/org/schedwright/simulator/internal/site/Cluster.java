package org.schedwright.simulator.internal.site;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.result.WaitStory;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Correction;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Nodes;
import org.schedwright.simulator.Placer;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Results;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.jobs.SitePredictions;
import org.schedwright.simulator.internal.jobs.WaitingLine;
import org.schedwright.simulator.internal.machine.Hardware;
import org.schedwright.simulator.internal.machine.Partitions;
import org.schedwright.simulator.internal.machine.Pool;
import org.schedwright.simulator.internal.machine.RunTimeAssumption;
import org.schedwright.simulator.internal.nodes.NodeSet;

/** A site: it takes each job from its arrival to its end. */
public final class Cluster extends Hooks {
  private static final Fate TIME_LIMIT = new Fate(Outcome.KILLED, "reached its time limit");
  private static final Fate NEVER_STARTED =
      new Fate(Outcome.REJECTED, "the policy never started it");

  private static final Fate NO_ROOM =
      new Fate(Outcome.REJECTED, "the machine no longer had room for it");

  /** With nothing left to arrive or end, a policy gets this long to start a waiting job. */
  public static final long PATIENCE = 100 * Durations.DAY;

  private final Machine machine;
  private final Hardware hardware;
  private final Partitions partitions;

  /** The last time at which nodes are due to open. */
  private final long lastOpening;

  private final JobStates jobs;
  private final EventLoop loop;
  private final RunServices services;
  private final WaitingLine queue;
  private final RunningAttempts running;
  private int submissionsDue;
  private long lastChange;

  /** Without an opening time, it opens with its first job. */
  public Cluster(
      Machine machine, JobStates jobs, EventLoop loop, RunServices services, OptionalLong opening) {
    this.machine = machine;
    this.jobs = jobs;
    this.loop = loop;
    this.services = services;
    queue = new WaitingLine(jobs);
    running = new RunningAttempts(jobs, loop, job -> tell(corrections, job));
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
      var nodes = new NodeSet(this, jobs, queue, partitions, this::nodesChanged);
      hardware = nodes;
      opening.ifPresentOrElse(nodes::open, () -> jobs.firstArrival().ifPresent(nodes::open));
    }
  }

  public void predictWith(Predictor.Learner learner, Correction rule, DoubleColumn.Builder made) {
    running.predictWith(new SitePredictions(jobs, learner, rule, made));
  }

  /** The job's number in the result, or none. */
  public int origin(int job) {
    return jobs.origin(job);
  }

  /** What comes before the arrivals of an instant. */
  public void advanceTo(long time) {
    loop.advanceTo(time);
    running.correctPredictions();
    while (loop.ends.firstTime() == time) {
      int job = loop.ends.removeFirst();
      retire(job, jobs.overruns(job, running.needs(job)) ? TIME_LIMIT : Fate.COMPLETED);
    }
  }

  public void arrive(int job) {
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
    if (!isSuspended(job)) {
      running.predict(job);
    }
    lastChange = now();
    events++;
    queue.add(job, partitions.of(job), hardware.shape(job));
    tell(arrivals, job);
  }

  /** What comes after the arrivals. */
  public void ringAndPass() {
    loop.ring();
    queue.tidy();
    for (Runnable hook : passes) {
      hook.run();
    }
  }

  public void nodesChanged() {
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
    running.start(job);
    if (speed != 1 && !isSuspended(job)) {
      stretch(job, 1 / speed);
    }
    tell(starts, job);
  }

  /** Ends a job for good. */
  private void retire(int job, Fate fate) {
    release(job, fate);
    running.learn(job);
    tell(endings, job);
    tell(departures, job);
  }

  private void release(int job, Fate fate) {
    hardware.release(job, fate.outcome() == Outcome.SUSPENDED);
    running.end(job);
    events++;
    jobs.fate[job] = fate;
    lastChange = now();
  }

  /** Ends an attempt, after which the job waits again. */
  private void interrupt(int job, Fate fate) {
    loop.ends.cancel(job);
    release(job, fate);
    tell(endings, job);
    jobs.waitAgain(job, fate);
  }

  /** True if, with no more arrivals from the log, nothing more can happen to a job. */
  public boolean isFinished() {
    return running.count() == 0
        && submissionsDue == 0
        && (queue.size() == 0 || now() - Math.max(lastChange, lastOpening) > PATIENCE);
  }

  public void rejectWaiting() {
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(job)) {
      jobs.fate[job] = hardware.isWithinReach(job) ? NEVER_STARTED : NO_ROOM;
    }
  }

  /** Takes a job out of the queue for good. */
  public void remove(int job, Fate fate) {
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
  public void runElsewhere(int job, long start, String reason, Runnable onEnd) {
    queue.remove(job);
    hardware.drop(job);
    jobs.fate[job] =
        jobs.run[job] > jobs.limit[job] ? TIME_LIMIT : new Fate(Outcome.COMPLETED, reason);
    jobs.start[job] = Durations.ceilToSecond(Math.max(now(), start));
    jobs.end[job] = jobs.start[job] + Math.min(jobs.run[job], jobs.limit[job]);
    events++;
    tell(removals, job);
    submissionsDue++;
    alarm(
            () -> {
              submissionsDue--;
              tell(departures, job);
              jobs.cores[job] = 0;
              onEnd.run();
            })
        .set(jobs.end[job]);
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
    long rest = running.needs(job) - (now() - jobs.start[job]);
    interrupt(job, new Fate(Outcome.SUSPENDED, reason));
    running.keepRest(job, rest);
    enqueue(job);
    queue.sortBy(any -> 0);
  }

  /**
   * Gives a job that has just started the time that its work takes here. A limit that it would have
   * kept grows with it.
   */
  public void pace(int job, DoubleUnaryOperator duration) {
    long work = running.needs(job);
    running.stretch(job, duration.applyAsDouble(work) / work, work <= jobs.limit[job]);
  }

  @Override
  public void stretch(int job, double factor) {
    // A limit that only stood in for the run time must not kill the job.
    running.stretch(job, factor, jobs.requestedTime(job) == LongColumn.MISSING);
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
    return running.byExpectedEnd();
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
    return hardware.plan(RunTimeAssumption.expected(this));
  }

  @Override
  public Plan planByLimits() {
    return hardware.plan(RunTimeAssumption.toLimits(this, jobs));
  }

  @Override
  public void refuseEverywhere(int job) {
    services.refuse(jobs.origin(job));
  }

  @Override
  public int lastHeldLike(int job) {
    return holds() == Holds.ANYTHING ? job : queue().lastAlike(job);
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

  public Hardware hardware() {
    return hardware;
  }

  /** For a job that has just arrived: what it has waited for before, if it has. */
  public Optional<WaitStory.Episode> heldBefore(int job) {
    return Optional.ofNullable(jobs.heldFor.get(job))
        .filter(cause -> jobs.arrival[job] < now())
        .map(cause -> new WaitStory.Episode(jobs.arrival[job], now(), cause, ""));
  }

  public boolean isWaiting(int job) {
    return queue.contains(job);
  }

  public boolean isSuspended(int job) {
    return jobs.suspended.get(job);
  }

  public boolean hasLeft(int job) {
    return jobs.fate[job] != null;
  }

  /** For an observer that has seen enough. The run then has no result. */
  public void endRun() {
    loop.stop();
  }

  public boolean isStopped() {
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
