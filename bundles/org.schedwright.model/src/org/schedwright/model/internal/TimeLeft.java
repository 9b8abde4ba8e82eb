package org.schedwright.model.internal;

import java.util.function.LongSupplier;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;

/** Follows a task's progress, and says how long it will take. Any thread may ask. */
public final class TimeLeft {
  /** A shorter task is over before anyone has read about it. In nanoseconds. */
  private static final long BRIEF = 2_000_000_000L;

  private final LongSupplier clock;
  private volatile long begun;
  private volatile double done;

  public TimeLeft() {
    this(System::nanoTime);
  }

  /** The clock has nanoseconds. */
  public TimeLeft(LongSupplier clock) {
    this.clock = clock;
    begun = clock.getAsLong();
  }

  /** A large step back begins a new phase, as when simulating follows reading. */
  public Progress following(Progress progress) {
    return fraction -> {
      if (fraction < done - 0.5) {
        begun = clock.getAsLong();
      }
      done = fraction;
      progress.report(fraction);
    };
  }

  /** From 0 to 1. */
  public double done() {
    return done;
  }

  /** Such as "40%, about 6 s left", or nothing at first. */
  public String describe() {
    long elapsed = clock.getAsLong() - begun;
    double part = done;
    if (elapsed < BRIEF || part < 0.01) {
      return "";
    }
    return (int) (100 * part)
        + "%, about "
        + Durations.format(Durations.ceilToSecond(1 + (long) (elapsed / 1e6 * (1 - part) / part)))
        + " left";
  }
}
