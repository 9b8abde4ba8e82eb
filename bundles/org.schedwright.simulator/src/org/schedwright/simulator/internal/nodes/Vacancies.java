package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import java.util.BitSet;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.simulator.Plan;

/**
 * The nodes that have the least that some jobs need of each, and when the others are expected to.
 * It catches up with the machine when it is asked.
 */
final class Vacancies {
  /** What a node must have free to be of any use. Memory is in MiB. */
  record Need(BitSet suitable, int cores, long memory, int gpus, boolean whole) {}

  private static final int FEW = 16;
  private static final long[] NO_TIMES = {};

  /** The suitable nodes lie from the first up to the end. */
  final int first;

  final int end;
  private final NodeLoads loads;
  private final NodeGroup[] kinds;
  private final Need need;
  private final BitSet vacant = new BitSet();
  private int count;
  private long counted = Long.MIN_VALUE / 2;
  private long[] times = NO_TIMES;
  private long timed = Long.MIN_VALUE / 2;

  Vacancies(Need need, NodeLoads loads, NodeGroup[] kinds) {
    this.need = need;
    this.loads = loads;
    this.kinds = kinds;
    first = Math.max(0, need.suitable.nextSetBit(0));
    end = need.suitable.length();
  }

  boolean isMet(int node, int cores, int memory, int gpus) {
    if (cores < need.cores || gpus < need.gpus) {
      return false;
    }
    NodeGroup kind = kinds[node];
    return (memory >= need.memory || kind.memory() == 0)
        && (cores >= kind.cores() || !need.whole && !kind.whole());
  }

  private boolean isMetNow(int node) {
    FreeResources free = loads.free;
    return isMet(node, free.cores()[node], free.memory()[node], free.gpus()[node]);
  }

  int count() {
    long changes = loads.changes();
    if (changes - counted > end - first) {
      for (int node = first; node < end; node++) {
        recount(node);
      }
    } else {
      for (long change = counted; change < changes; change++) {
        recount(loads.changed(change));
      }
    }
    counted = changes;
    return count;
  }

  private void recount(int node) {
    if (node >= first
        && node < end
        && isMetNow(node) != vacant.get(node)
        && need.suitable.get(node)) {
      vacant.flip(node);
      count += vacant.get(node) ? 1 : -1;
    }
  }

  /** Nobody may change the set. */
  BitSet vacant() {
    count();
    return vacant;
  }

  /**
   * By node less the first: when it is expected to be vacant, which is the least long if it is now.
   * Nobody may change the array.
   */
  long[] times() {
    long changes = loads.changes();
    if (changes - timed > end - first) {
      times = times.length == 0 ? new long[end - first] : times;
      for (int node = first; node < end; node++) {
        times[node - first] = time(node);
      }
    } else {
      for (long change = timed; change < changes; change++) {
        int node = loads.changed(change);
        if (node >= first && node < end) {
          times[node - first] = time(node);
        }
      }
    }
    timed = changes;
    return times;
  }

  private long time(int node) {
    if (!need.suitable.get(node)) {
      return Plan.NEVER;
    }
    int cores = loads.free.cores()[node];
    int memory = loads.free.memory()[node];
    int gpus = loads.free.gpus()[node];
    int ended = 0;
    for (; !isMet(node, cores, memory, gpus); ended++) {
      if (ended == loads.size(node)) {
        return Plan.NEVER;
      }
      cores += loads.cores(node, ended);
      memory += loads.memory(node, ended);
      gpus += loads.gpus(node, ended);
    }
    return ended == 0 ? Long.MIN_VALUE : loads.end(node, ended - 1);
  }

  /** The time by which so many of some nodes are expected to be vacant. */
  long kth(long[] current, BitSet among, int rank) {
    if (rank > FEW) {
      long[] all = new long[among.cardinality()];
      int size = 0;
      for (int node = among.nextSetBit(first);
          node >= 0 && node < end;
          node = among.nextSetBit(node + 1)) {
        all[size++] = current[node - first];
      }
      Arrays.sort(all, 0, size);
      return size < rank ? Plan.NEVER : all[rank - 1];
    }
    return ofFew(current, among, rank);
  }

  private long ofFew(long[] current, BitSet among, int rank) {
    long[] least = new long[rank];
    Arrays.fill(least, Plan.NEVER);
    long kth = Plan.NEVER;
    long[] words = among.toLongArray();
    for (int word = first / Long.SIZE; word < words.length && kth != Long.MIN_VALUE; word++) {
      for (long bits = words[word]; bits != 0; bits &= bits - 1) {
        int place = word * Long.SIZE + Long.numberOfTrailingZeros(bits) - first;
        if (place >= 0 && place < current.length && current[place] < kth) {
          int at = rank - 1;
          for (; at > 0 && least[at - 1] > current[place]; at--) {
            least[at] = least[at - 1];
          }
          least[at] = current[place];
          kth = least[rank - 1];
        }
      }
    }
    return kth;
  }

  /** Those of some nodes that are expected to be vacant by a time. */
  BitSet vacantBy(long[] current, long time, BitSet among) {
    long[] words = among.toLongArray();
    for (int word = 0; word < words.length; word++) {
      long kept = 0;
      for (long bits = words[word]; bits != 0; bits &= bits - 1) {
        int place = word * Long.SIZE + Long.numberOfTrailingZeros(bits) - first;
        if (place >= 0 && place < current.length && current[place] <= time) {
          kept |= Long.lowestOneBit(bits);
        }
      }
      words[word] = kept;
    }
    return BitSet.valueOf(words);
  }

  boolean hasTimes() {
    return times.length > 0;
  }

  /** Gives up the memory of the times, which are worked out anew if need be. */
  void shrink() {
    times = NO_TIMES;
    timed = Long.MIN_VALUE / 2;
  }
}
