package org.schedwright.simulator.internal.jobs;

import java.util.Arrays;

/**
 * The places of a queue as parallel arrays, so that a search reads memory in order. Each holds a
 * batch, and what searches ask of it.
 */
final class QueueSlots {
  /** In place of the cores of a batch that has left. */
  static final int GONE = Integer.MAX_VALUE;

  int[] batches = new int[64];
  int[] cores = new int[64];
  int[] partitions = new int[64];
  int[] shapes = new int[64];
  long[] expected = new long[64];
  long[] keys = new long[64];

  /** By batch. */
  private int[] slots = new int[64];

  int of(int batch) {
    return slots[batch];
  }

  /** Makes sure of the slot, and puts the batch there. */
  void assign(int slot, int batch) {
    if (slot >= batches.length) {
      int size = 2 * slot;
      batches = Arrays.copyOf(batches, size);
      cores = Arrays.copyOf(cores, size);
      partitions = Arrays.copyOf(partitions, size);
      shapes = Arrays.copyOf(shapes, size);
      expected = Arrays.copyOf(expected, size);
      keys = Arrays.copyOf(keys, size);
    }
    if (batch >= slots.length) {
      slots = Arrays.copyOf(slots, 2 * batch);
    }
    batches[slot] = batch;
    slots[batch] = slot;
  }

  void copy(int from, int to) {
    assign(to, batches[from]);
    cores[to] = cores[from];
    partitions[to] = partitions[from];
    shapes[to] = shapes[from];
    expected[to] = expected[from];
    keys[to] = keys[from];
  }

  /** Moves one slot up to an earlier place, and those in between back by one. */
  void moveUp(int from, int to, int spare) {
    copy(from, spare);
    int length = from - to;
    System.arraycopy(batches, to, batches, to + 1, length);
    System.arraycopy(cores, to, cores, to + 1, length);
    System.arraycopy(partitions, to, partitions, to + 1, length);
    System.arraycopy(shapes, to, shapes, to + 1, length);
    System.arraycopy(expected, to, expected, to + 1, length);
    System.arraycopy(keys, to, keys, to + 1, length);
    for (int slot = to + 1; slot <= from; slot++) {
      slots[batches[slot]] = slot;
    }
    copy(spare, to);
  }

  /** Slot i gets what was in slot {@code order[i]}, one of the first {@code used}. */
  void arrange(int[] order, int used) {
    for (int i = 0; i < order.length; i++) {
      copy(order[i], Math.max(used, order.length) + i);
    }
    for (int i = 0; i < order.length; i++) {
      copy(Math.max(used, order.length) + i, i);
    }
  }
}
