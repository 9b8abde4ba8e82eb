package org.schedwright.simulator.internal.site;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.Durations;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.internal.jobs.ExpectedEnds;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.jobs.SitePredictions;

/** The jobs that run at a site: when each will end, and when the scheduler expects it to. */
final class RunningAttempts {
  private final JobStates jobs;
  private final EventLoop loop;
  private final IntConsumer onCorrection;
  private final ExpectedEnds byExpectedEnd = new ExpectedEnds();

  /** What jobs need of their present attempt, where that is not their recorded run time. */
  private final Map<Integer, Long> stretched = new HashMap<>();

  private @Nullable SitePredictions predictions;
  private boolean tracked;
  private int count;

  RunningAttempts(JobStates jobs, EventLoop loop, IntConsumer onCorrection) {
    this.jobs = jobs;
    this.loop = loop;
    this.onCorrection = onCorrection;
  }

  void predictWith(SitePredictions predictor) {
    predictions = predictor;
    tracked = true;
  }

  void predict(int job) {
    SitePredictions predictor = predictions;
    if (predictor != null) {
      predictor.predict(job);
    }
  }

  void learn(int job) {
    SitePredictions predictor = predictions;
    if (predictor != null) {
      predictor.learn(job);
    }
  }

  void correctPredictions() {
    int index = 0;
    SitePredictions predictor = predictions;
    while (predictor != null
        && index < byExpectedEnd.size()
        && byExpectedEnd.expectedEnd(index) <= loop.now()) {
      int job = byExpectedEnd.job(index);
      if (jobs.start[job] + Math.min(needs(job), jobs.limit[job]) > loop.now()) {
        expect(job, predictor.correct(job));
      } else {
        index++;
      }
    }
  }

  private void expect(int job, long runTime) {
    if (tracked) {
      byExpectedEnd.remove(job, jobs.start[job] + jobs.expected[job]);
      byExpectedEnd.add(job, jobs.start[job] + runTime);
    }
    jobs.expected[job] = runTime;
    onCorrection.accept(job);
  }

  int count() {
    return count;
  }

  long needs(int job) {
    return stretched.isEmpty() ? jobs.run[job] : stretched.getOrDefault(job, jobs.run[job]);
  }

  /** For the next attempt of a job that was suspended. */
  void keepRest(int job, long rest) {
    stretched.put(job, rest);
  }

  void start(int job) {
    long now = loop.now();
    count++;
    jobs.start[job] = now;
    loop.ends.add(job, now + Math.min(needs(job), jobs.limit[job]));
    if (tracked) {
      byExpectedEnd.add(job, now + jobs.expected[job]);
    }
  }

  void end(int job) {
    count--;
    jobs.end[job] = loop.now();
    if (tracked) {
      byExpectedEnd.remove(job, jobs.start[job] + jobs.expected[job]);
    }
    if (!stretched.isEmpty()) {
      stretched.remove(job);
    }
  }

  void stretch(int job, double factor, boolean limitGives) {
    loop.ends.cancel(job);
    long elapsed = loop.now() - jobs.start[job];
    long rest = Math.round(Math.min(Durations.MAX, (needs(job) - elapsed) * factor));
    long total = elapsed + Math.max(Durations.SECOND, Durations.ceilToSecond(rest));
    stretched.put(job, total);
    if (limitGives
        && total
            > jobs.limit[
                job]) { // A predictor's scheduler must not learn the run time this way. It corrects
      // its own guess.
      if (predictions == null) {
        expect(job, total);
      }
      jobs.limit[job] = total;
    }
    loop.ends.add(job, jobs.start[job] + Math.min(total, jobs.limit[job]));
  }

  /** It is kept up from the first call on. */
  RunningJobs byExpectedEnd() {
    if (!tracked) {
      tracked = true;
      IntStream.range(0, count == 0 ? 0 : jobs.count())
          .filter(jobs::isRunning)
          .forEach(job -> byExpectedEnd.add(job, jobs.start[job] + jobs.expected[job]));
    }
    return byExpectedEnd;
  }
}
