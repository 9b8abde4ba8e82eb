package org.schedwright.policies.internal.backfill;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.Durations;
import org.schedwright.simulator.Nodes;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;

/**
 * When the running jobs make room for a job among some nodes, as Slurm foresees it. Two questions
 * in three repeat an earlier one of their pass, so the answers are kept until a job starts.
 */
final class NodeReleases {
  /** Running jobs are let go in batches. The first spans this, and each later one twice as much. */
  private static final long FIRST_BATCH = 30 * Durations.SECOND;

  private static final int[] NOWHERE = {};

  /** With no nodes, the time is only a bound from below. Nobody may change the nodes. */
  record Release(long time, int[] nodes) {
    private static Release at(long time, BitSet place) {
      int[] chosen = new int[place.cardinality()];
      for (int i = 0, node = -1; i < chosen.length; i++) {
        node = place.nextSetBit(node + 1);
        chosen[i] = node;
      }
      return new Release(time, chosen);
    }
  }

  private record Question(int shape, long[] among) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Question that
          && shape == that.shape
          && Arrays.equals(among, that.among);
    }

    /** Sets that differ in few nodes must not collide, so each word is mixed well. */
    @Override
    public int hashCode() {
      long hash = shape;
      for (long word : among) {
        hash = (hash ^ hash >>> 29 ^ word) * 0x9E3779B97F4A7C15L;
      }
      return (int) (hash >>> Integer.SIZE);
    }
  }

  private final Site site;
  private final Nodes nodes;
  private final RunningJobs running;
  private Map<Question, Release> known = new HashMap<>();

  NodeReleases(Site site, Nodes nodes) {
    this.site = site;
    this.nodes = nodes;
    running = site.running();
  }

  /** The running jobs have changed. */
  void forget() {
    known = new HashMap<>();
  }

  /**
   * The job is not placed if that would be after the latest time.
   *
   * @param among the words of a set of nodes, which nobody may change afterwards
   */
  Release of(int job, long[] among, long latest) {
    var question = new Question(nodes.shape(job), among);
    Release release = known.get(question);
    if (release == null || release.nodes.length == 0 && release.time <= latest) {
      release = foresee(job, BitSet.valueOf(among), latest);
      known.put(question, release);
    }
    return release;
  }

  private Release foresee(int job, BitSet among, long latest) {
    long soonest = nodes.soonest(job, among);
    if (soonest > latest) {
      return new Release(soonest, NOWHERE);
    }
    if (soonest < site.now() && site.jobs().cores(job) <= site.freeCores()) {
      BitSet place = nodes.place(job, among, 0);
      if (!place.isEmpty()) {
        return Release.at(site.now(), place);
      }
    }
    return afterEnds(job, among, soonest, latest);
  }

  /**
   * The job is expected to start when the batch that makes room for it ends. A batch ends with the
   * first job on these nodes whose successor, on any node, ends after it.
   */
  private Release afterEnds(int job, BitSet among, long soonest, long latest) {
    int last = running.size() - 1;
    int i = nodes.nextOn(among, 0);
    long origin =
        i > last ? 0 : (Math.floorDiv(running.expectedEnd(i), FIRST_BATCH) + 1) * FIRST_BATCH;
    for (long span =
            Math.max(FIRST_BATCH, widen(FIRST_BATCH, Math.max(soonest, origin) - origin) / 2);
        i < last;
        i++) {
      i = nodes.nextOn(among, Math.max(i, running.before(origin + span, Integer.MAX_VALUE) - 1));
      if (i >= last) {
        break;
      }
      long end = running.expectedEnd(i);
      if (end > latest) {
        return new Release(end, NOWHERE);
      }
      if (end >= soonest) {
        BitSet place = nodes.place(job, among, i + 1);
        if (!place.isEmpty()) {
          return Release.at(end, place);
        }
      }
      span = widen(span, running.expectedEnd(i + 1) - origin);
    }
    BitSet place = nodes.place(job, among, last + 1);
    return Release.at(place.isEmpty() ? Plan.NEVER : lastEndOn(among), place);
  }

  private long lastEndOn(BitSet among) {
    int low = 0;
    for (int high = running.size(); low < high; ) {
      int middle = low + high >>> 1;
      int next = nodes.nextOn(among, middle);
      if (next < running.size()) {
        low = next + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? Long.MIN_VALUE : running.expectedEnd(low - 1);
  }

  private static long widen(long span, long least) {
    return span >= least ? span : widen(2 * span, least);
  }
}
