package org.schedwright.policies.internal.priority;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.AccountTree;

/** The decayed core-seconds of each entry of an account tree. An account's include all below it. */
final class Usage {
  private final AccountTree tree;

  /** Per second, as Slurm reckons it; 0 for none. */
  private final double decay;

  private double[] used = {};
  private double[] cores = {};
  private long[] updated = {};

  /** Most entries were last updated together, so these are mostly reused. */
  private long lastGap;

  private double kept = 1;
  private double gained;

  Usage(AccountTree tree, long halfLife) {
    this.tree = tree;
    decay =
        halfLife == 0
            ? 0
            : -StrictMath.log1p(-0.693 * Durations.SECOND / Math.max(Durations.SECOND, halfLife));
  }

  private void grow(long now) {
    int known = used.length;
    if (known < tree.size()) {
      used = Arrays.copyOf(used, tree.size());
      cores = Arrays.copyOf(cores, tree.size());
      updated = Arrays.copyOf(updated, tree.size());
      Arrays.fill(updated, known, tree.size(), now);
      IntStream.range(known, tree.size())
          .forEach(entry -> add(entry, now, tree.get(entry).usage(), 0));
    }
  }

  /** From now on, the entry is charged for so many more cores. */
  void charge(int entry, long now, double moreCores) {
    grow(now);
    add(entry, now, 0, moreCores);
  }

  private void add(int entry, long now, double coreSeconds, double moreCores) {
    update(entry, now);
    used[entry] += coreSeconds;
    cores[entry] = Math.max(0, cores[entry] + moreCores);
    if (entry != AccountTree.ROOT) {
      add(tree.parent(entry), now, coreSeconds, moreCores);
    }
  }

  private void update(int entry, long now) {
    long gap = now - updated[entry];
    if (gap == 0) {
      return;
    }
    if (gap != lastGap) {
      double seconds = (double) gap / Durations.SECOND;
      double lost = -StrictMath.expm1(-decay * seconds);
      lastGap = gap;
      kept = 1 - lost;
      gained = decay == 0 ? seconds : lost / decay;
    }
    used[entry] = used[entry] * kept + cores[entry] * gained;
    // Arithmetic near the smallest double is very slow.
    used[entry] = used[entry] < 1e-200 ? 0 : used[entry];
    updated[entry] = now;
  }

  /** Forgets what was used up to a time, or up to the last charge if that is later. */
  void clear(long time) {
    grow(time);
    Arrays.fill(used, 0);
    Arrays.setAll(updated, entry -> Math.max(updated[entry], time));
  }

  /** By entry. The caller must not change the array, which holds only for now. */
  double[] at(long now) {
    grow(now);
    for (int entry = 0; entry < used.length; entry++) {
      update(entry, now);
    }
    return used;
  }
}
