package org.schedwright.simulator.internal.machine;

/**
 * How far recent searches of a profile got without finding room. A deep queue has long runs of like
 * jobs, and each can go on where the last stopped.
 *
 * <p>Invariant: entry i's cores are not free for its duration from any time before {@code
 * bounds[i]}.
 */
final class FailedFits {
  private static final int KEPT = 24;

  private final int[] cores = new int[KEPT];
  private final long[] durations = new long[KEPT];
  private final long[] bounds = new long[KEPT];
  private int size;
  private int oldest;

  void clear() {
    size = 0;
    oldest = 0;
  }

  /** A time before which the job cannot start, even in place of its own reservation. */
  long notBefore(int wanted, long duration, long reserved) {
    long bound = Long.MIN_VALUE;
    for (int i = 0; i < size; i++) {
      if (cores[i] <= wanted && durations[i] <= duration) {
        bound = Math.max(bound, Math.min(bounds[i], reserved - durations[i]));
      }
    }
    return bound;
  }

  void found(int wanted, long duration, long start) {
    int i = 0;
    while (i < size && (cores[i] != wanted || durations[i] != duration)) {
      i++;
    }
    if (i == KEPT) {
      i = oldest;
      oldest = (oldest + 1) % KEPT;
    }
    size = Math.max(size, i + 1);
    cores[i] = wanted;
    durations[i] = duration;
    bounds[i] = start;
  }

  /** More is free from this time on. */
  void freed(long from) {
    for (int i = 0; i < size; i++) {
      bounds[i] = Math.min(bounds[i], from - durations[i]);
    }
  }
}
