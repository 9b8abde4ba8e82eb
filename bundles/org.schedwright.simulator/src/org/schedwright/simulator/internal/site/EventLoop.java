package org.schedwright.simulator.internal.site;

import java.util.Comparator;
import java.util.TreeSet;
import org.schedwright.model.Durations;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.internal.jobs.EndHeap;

/** A site's clock, with its timers and the ends of its running jobs. */
public final class EventLoop {
  public static final long NEVER = Long.MAX_VALUE;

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
      long due = Durations.ceilToSecond(Math.max(at, now));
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

  public long now() {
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

  /** The time of its next end or timer. */
  public long next() {
    return Math.min(ends.firstTime(), nextTimer);
  }

  void advanceTo(long time) {
    now = time;
  }

  void ring() {
    while (nextTimer == now) {
      Timer timer = timers.first();
      timer.cancel();
      timer.action.run();
    }
  }
}
