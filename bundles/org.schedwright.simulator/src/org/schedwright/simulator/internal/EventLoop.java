package org.schedwright.simulator.internal;

import java.util.Comparator;
import java.util.TreeSet;
import org.schedwright.model.Progress;
import org.schedwright.simulator.Alarm;

/**
 * The clock. It jumps from one instant with events to the next, in the order that {@link Site}
 * states.
 */
final class EventLoop {
  static final long NEVER = Long.MAX_VALUE;
  private static final int INSTANTS_PER_REPORT = 64;

  final EndHeap ends = new EndHeap();
  private final TreeSet<Timer> timers =
      new TreeSet<>(
          Comparator.<Timer>comparingLong(timer -> timer.time)
              .thenComparingLong(timer -> timer.order));
  private long timersSet;
  private boolean stopped;
  private long nextTimer = NEVER;
  private long now = Long.MIN_VALUE / 2;

  private final class Timer implements Alarm {
    private final Runnable action;
    private long time = NEVER;
    private long order;

    Timer(Runnable action) {
      this.action = action;
    }

    @Override
    public void set(long at) {
      long due = JobStates.nextSecond(Math.max(at, now));
      if (due != time) {
        cancel();
        time = due;
        order = timersSet++;
        timers.add(this);
        nextTimer = Math.min(nextTimer, due);
      }
    }

    @Override
    public void cancel() {
      if (time != NEVER) {
        timers.remove(this);
        time = NEVER;
        nextTimer = timers.isEmpty() ? NEVER : timers.first().time;
      }
    }
  }

  long now() {
    return now;
  }

  void stop() {
    stopped = true;
  }

  boolean isStopped() {
    return stopped;
  }

  Alarm alarm(Runnable action) {
    return new Timer(action);
  }

  void run(Cluster site, JobStates jobs, Progress progress) {
    int[] order = jobs.arrivalOrder();
    int arrived = 0;
    for (int instants = 0; ; instants++) {
      long next = Math.min(next(), arrived < order.length ? jobs.arrival[order[arrived]] : NEVER);
      if (stopped || next == NEVER || arrived == order.length && site.isFinished()) {
        return;
      }
      now = next;
      arrived = step(site, jobs, order, arrived);
      if (instants % INSTANTS_PER_REPORT == 0) {
        progress.report(Math.max(0, arrived - site.queue().size()) / (order.length + 1.0));
      }
    }
  }

  /** One instant. Returns how many jobs have arrived after it. */
  private int step(Cluster site, JobStates jobs, int[] order, int arrivedBefore) {
    endJobs(site, now);
    int arrived = arrivedBefore;
    while (arrived < order.length && jobs.arrival[order[arrived]] == now) {
      site.arrive(order[arrived++]);
    }
    ringAndPass(site);
    return arrived;
  }

  /** The time of its next end or timer. */
  long next() {
    return Math.min(ends.firstTime(), nextTimer);
  }

  /** What comes before the arrivals of an instant. */
  void endJobs(Cluster site, long time) {
    now = time;
    site.correctPredictions();
    while (ends.firstTime() == now) {
      site.finish(ends.removeFirst());
    }
  }

  /** What comes after them. */
  void ringAndPass(Cluster site) {
    while (nextTimer == now) {
      Timer timer = timers.first();
      timer.cancel();
      timer.action.run();
    }
    site.pass();
  }
}
