package org.schedwright.prediction.internal.waits;

import java.util.BitSet;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.schedwright.model.Durations;

/**
 * Misses beyond what the target allows. Jobs come in bursts, which miss together before any of them
 * has started, so a miss counts as soon as its bound has passed. Bounds are widened until the
 * arrears are made up.
 */
final class Arrears {
  /** So many misses in arrears double a bound. */
  private static final double DOUBLING = 20;

  private static final double WIDEST = 100;
  private static final double RESERVE = 1000;

  private record Promise(int job, long due) {}

  private final double allowed;
  private final PriorityQueue<Promise> open =
      new PriorityQueue<>(Comparator.comparingLong(Promise::due));
  private final BitSet started = new BitSet();

  /** Below 0, a reserve. It is bounded, so that a calm year does not excuse a bad one. */
  private double misses;

  Arrears(double allowed) {
    this.allowed = allowed;
  }

  long widen(int job, long now, long bound) {
    settle(now);
    long widened =
        misses <= 0
            ? bound
            : Math.round(
                Math.max(bound, Durations.MINUTE) * Math.min(WIDEST, 1 + misses / DOUBLING));
    misses = Math.max(-RESERVE, misses - allowed);
    open.add(new Promise(job, now + widened));
    return widened;
  }

  void started(int job, long when) {
    settle(when);
    started.set(job);
  }

  private void settle(long now) {
    while (!open.isEmpty() && open.element().due < now) {
      misses += started.get(open.remove().job) ? 0 : 1;
    }
  }
}
