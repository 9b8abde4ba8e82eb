package org.schedwright.policies.internal.backfill;

import java.util.Arrays;
import org.schedwright.simulator.Plan;

/** Which nodes are reserved, over time. Sets of nodes are the words of a {@link BitSet}. */
final class ReservedNodes {
  private final int words;

  /** Slice i holds from times[i] until the next. Neighbours differ. */
  private long[] times = new long[16];

  private long[][] slices = new long[16][];
  private int size;

  /** By node, when it is first reserved. */
  private final long[] firsts;

  ReservedNodes(int nodes) {
    words = (nodes + Long.SIZE - 1) / Long.SIZE;
    firsts = new long[nodes];
  }

  void clear() {
    times[0] = Long.MIN_VALUE;
    slices[0] = new long[words];
    size = 1;
    Arrays.fill(firsts, Plan.NEVER);
  }

  /** For a node with no reservation that is over. */
  boolean isFreeThrough(int node, long time) {
    return firsts[node] > time;
  }

  private int sliceAt(long time) {
    int i = Arrays.binarySearch(times, 0, size, time);
    return i >= 0 ? i : -i - 2;
  }

  /**
   * Removes the nodes that are reserved from one time through another. Returns when one of those
   * comes free.
   */
  long strikeOut(long[] free, long from, long through) {
    int first = sliceAt(from);
    int end = sliceAt(through) + 1;
    // The first slice, up to the one after the span, that lacks a node of the slice before it.
    int none = Math.min(size, end + 1);
    int freeing = none;
    for (int word = 0; word < free.length; word++) {
      long own = free[word];
      long struck = 0;
      int i = first;
      for (; own != 0 && i < freeing; i++) {
        long taken = slices[i][word] & own;
        if ((struck & ~taken) != 0) {
          freeing = i;
          break;
        }
        struck = i < end ? taken : struck;
      }
      for (; i < end && struck != own; i++) {
        struck |= slices[i][word] & own;
      }
      free[word] = own ^ struck;
    }
    return freeing == none ? Plan.NEVER : times[freeing];
  }

  /** False, with no change, if any of the nodes is reserved in that time. */
  boolean reserve(int[] nodes, long from, long to) {
    for (int i = sliceAt(from); i < size && times[i] < to; i++) {
      for (int node : nodes) {
        if ((slices[i][node / Long.SIZE] & 1L << node) != 0) {
          return false;
        }
      }
    }
    int first = cut(from);
    int last = cut(to);
    for (int node : nodes) {
      firsts[node] = Math.min(firsts[node], from);
      for (int i = first; i < last; i++) {
        slices[i][node / Long.SIZE] |= 1L << node;
      }
    }
    join(last);
    join(first);
    return true;
  }

  private int cut(long time) {
    int at = sliceAt(time);
    if (times[at] == time) {
      return at;
    }
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      slices = Arrays.copyOf(slices, 2 * size);
    }
    System.arraycopy(times, at, times, at + 1, size - at);
    System.arraycopy(slices, at, slices, at + 1, size - at);
    size++;
    times[at + 1] = time;
    slices[at + 1] = slices[at].clone();
    return at + 1;
  }

  private void join(int at) {
    if (Arrays.equals(slices[at], slices[at - 1])) {
      size--;
      System.arraycopy(times, at + 1, times, at, size - at);
      System.arraycopy(slices, at + 1, slices, at, size - at);
    }
  }
}
