package org.schedwright.simulator.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.Durations;
import org.schedwright.model.internal.result.Fate;
import org.schedwright.model.internal.result.Outcome;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Results;
import org.schedwright.simulator.RunningJobs;

/** A site that is one pool of cores. */
final class Cluster extends Hooks {
  private static final Fate TIME_LIMIT = new Fate(Outcome.KILLED, "reached its time limit");
  private static final Fate NEVER_STARTED =
      new Fate(Outcome.REJECTED, "the policy never started it");

  /** With nothing left to arrive or end, a policy gets this long to start a waiting job. */
  private static final long PATIENCE = 100 * Durations.DAY;

  private final int cores;
  private final JobStates jobs;
  private final EventLoop loop;
  private final Services services;
  private final WaitingLine queue;
  private final ExpectedEnds running = new ExpectedEnds();

  /** The changed run times of stretched jobs. */
  private final Map<Integer, Long> stretched = new HashMap<>();

  private @Nullable IntConsumer predict;
  private boolean tracksRunning;
  private int free;
  private int submissionsDue;
  private long lastChange;

  Cluster(int cores, JobStates jobs, EventLoop loop, Services services) {
    this.cores = cores;
    this.jobs = jobs;
    this.loop = loop;
    this.services = services;
    queue = new WaitingLine(jobs.count());
    free = cores;
  }

  void predictWith(Predictor.Learner learner, DoubleColumn.Builder predictions) {
    jobs.allowPredictions();
    tracksRunning = true;
    onEnd(learner::learn);
    predict =
        job -> {
          long guess = learner.predict(job);
          jobs.expected[job] =
              guess == LongColumn.MISSING
                  ? jobs.limit[job]
                  : Math.max(
                      Durations.SECOND, Math.min(jobs.limit[job], JobStates.wholeSeconds(guess)));
          predictions.set(job, jobs.expected[job]);
        };
  }

  /** A job that has outlived its prediction is expected to run to its limit. */
  void correctPredictions() {
    int index = 0;
    while (predict != null && index < running.size() && running.expectedEnd(index) <= now()) {
      int job = running.job(index);
      if (jobs.expected[job] < jobs.limit[job] && jobs.start[job] + needs(job) > now()) {
        expect(job, jobs.limit[job]);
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
        return;
      }
    }
    enqueue(job);
  }

  private void enqueue(int job) {
    IntConsumer predictor = predict;
    if (predictor != null) {
      predictor.accept(job);
    }
    lastChange = now();
    queue.add(job, jobs.cores[job], jobs.expected[job]);
    tell(arrivals, job);
  }

  void pass() {
    queue.tidy();
    for (Runnable hook : passes) {
      hook.run();
    }
  }

  @Override
  public void start(int job) {
    if (jobs.cores[job] > free) {
      throw new IllegalStateException("Job " + job + " needs more cores than are free");
    }
    if (queue.first() != job) {
      jobs.backfilled.set(job);
    }
    queue.remove(job);
    free -= jobs.cores[job];
    jobs.start[job] = now();
    loop.ends.add(job, now() + Math.min(jobs.run[job], jobs.limit[job]));
    if (tracksRunning) {
      running.add(job, now() + jobs.expected[job]);
    }
    tell(starts, job);
  }

  private long needs(int job) {
    return stretched.isEmpty() ? jobs.run[job] : stretched.getOrDefault(job, jobs.run[job]);
  }

  void finish(int job) {
    release(job, needs(job) > jobs.limit[job] ? TIME_LIMIT : Fate.COMPLETED);
  }

  private void release(int job, Fate fate) {
    free += jobs.cores[job];
    jobs.end[job] = now();
    jobs.fate[job] = fate;
    lastChange = now();
    if (tracksRunning) {
      running.remove(job, jobs.start[job] + jobs.expected[job]);
    }
    if (!stretched.isEmpty()) {
      stretched.remove(job);
    }
    tell(endings, job);
  }

  private Fate stop(int job, Outcome outcome, String reason) {
    var fate = new Fate(outcome, reason);
    loop.ends.cancel(job);
    release(job, fate);
    return fate;
  }

  /** True if, with no more arrivals from the log, nothing more can happen to a job. */
  boolean isFinished() {
    return free == cores
        && submissionsDue == 0
        && (queue.size() == 0 || now() - lastChange > PATIENCE);
  }

  void rejectWaiting() {
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(job)) {
      jobs.fate[job] = NEVER_STARTED;
    }
  }

  @Override
  public void reject(int job, String reason) {
    queue.remove(job);
    jobs.fate[job] = new Fate(Outcome.REJECTED, reason);
  }

  @Override
  public void kill(int job, String reason) {
    stop(job, Outcome.KILLED, reason);
  }

  @Override
  public void fail(int job, String reason) {
    stop(job, Outcome.FAILED, reason);
  }

  @Override
  public void requeue(int job, String reason) {
    jobs.startOver(job, stop(job, Outcome.KILLED, reason));
    enqueue(job);
  }

  @Override
  public void stretch(int job, double factor) {
    loop.ends.cancel(job);
    long elapsed = now() - jobs.start[job];
    long rest = Math.round(Math.min(Durations.MAX, (needs(job) - elapsed) * factor));
    long total = elapsed + Math.max(Durations.SECOND, JobStates.nextSecond(rest));
    stretched.put(job, total);
    if (jobs.requestedTime(job) == LongColumn.MISSING && total > jobs.limit[job]) {
      // A limit that only stood in for the run time must not kill the job.
      expect(job, total);
      jobs.limit[job] = total;
    }
    loop.ends.add(job, jobs.start[job] + Math.min(total, jobs.limit[job]));
  }

  @Override
  public int submit(int like, int size, long runTime, long limit) {
    int job = jobs.create(like, now(), size, runTime, limit, cores);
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
      IntStream.range(0, free == cores ? 0 : jobs.count())
          .filter(job -> jobs.start[job] != LongColumn.MISSING && jobs.fate[job] == null)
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
  public int cores() {
    return cores;
  }

  @Override
  public int freeCores() {
    return free;
  }

  @Override
  public JobQueue queue() {
    return queue;
  }

  @Override
  public Alarm alarm(Runnable action) {
    return loop.alarm(action);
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
