package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.schedwright.simulator.RunningJobs;

/**
 * What is free on each node, and what its running jobs will give back. It keeps a journal of the
 * nodes that changed, by which indexes catch up.
 */
final class NodeLoads {
  /** An entry has a job, then its cores, memory and GPUs. */
  private static final int ENTRY = 4;

  final FreeResources free;

  /** By node, sorted by expected end and then by job. */
  private final long[][] ends;

  private final int[][] entries;
  private final int[] sizes;
  private final int[] journal;
  private long changes;
  private IntConsumer[] watchers = {};

  NodeLoads(FreeResources idle) {
    free = idle.copy();
    int nodes = idle.cores().length;
    ends = new long[nodes][0];
    entries = new int[nodes][0];
    sizes = new int[nodes];
    journal = new int[Integer.highestOneBit(4 * nodes + 1)];
  }

  /** The watcher hears of each node just before it changes. */
  void watch(IntConsumer watcher) {
    watchers = Arrays.copyOf(watchers, watchers.length + 1);
    watchers[watchers.length - 1] = watcher;
  }

  private void touch(int node) {
    for (IntConsumer watcher : watchers) {
      watcher.accept(node);
    }
    journal[(int) changes++ & journal.length - 1] = node;
  }

  long changes() {
    return changes;
  }

  /** For one of the last changes, up to as many as there are nodes. */
  int changed(long change) {
    return journal[(int) change & journal.length - 1];
  }

  /** With a sign of 1 the allocation is given back, and with -1 taken. */
  void book(Allocation place, int sign) {
    for (int node : place.nodes()) {
      touch(node);
    }
    free.add(place, sign);
  }

  /** After {@link #book}, or else {@link #forget}. */
  void expect(int job, Allocation place, long end) {
    for (int i = 0; i < place.nodes().length; i++) {
      int node = place.nodes()[i];
      int size = sizes[node]++;
      if (size == ends[node].length) {
        ends[node] = Arrays.copyOf(ends[node], 2 * size + 2);
        entries[node] = Arrays.copyOf(entries[node], ENTRY * (2 * size + 2));
      }
      int at = count(node, size, end, job);
      shift(node, at, at + 1, size - at);
      ends[node][at] = end;
      int[] entry = entries[node];
      entry[ENTRY * at] = job;
      entry[ENTRY * at + 1] = place.cores()[i];
      entry[ENTRY * at + 2] = place.memory()[i];
      entry[ENTRY * at + 3] = place.gpus()[i];
    }
  }

  void forget(int job, Allocation place, long end) {
    for (int node : place.nodes()) {
      touch(node);
      int after = count(node, sizes[node], end, job);
      shift(node, after, after - 1, sizes[node]-- - after);
    }
  }

  private void shift(int node, int from, int to, int length) {
    if (length > 0) {
      System.arraycopy(ends[node], from, ends[node], to, length);
      System.arraycopy(entries[node], ENTRY * from, entries[node], ENTRY * to, ENTRY * length);
    }
  }

  /** How many of the first entries come no later than this job's would. */
  int count(int node, int size, long end, int job) {
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = low + high >>> 1;
      if (ends[node][middle] < end || ends[node][middle] == end && job(node, middle) <= job) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The place of the first running job after a given place that is on some nodes. */
  int firstAfter(RunningJobs running, int place, BitSet nodes) {
    long from = running.expectedEnd(place);
    int fromJob = running.job(place);
    long end = Long.MAX_VALUE;
    int job = 0;
    for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
      int i = count(node, sizes[node], from, fromJob);
      if (i < sizes[node] && (ends[node][i] < end || ends[node][i] == end && job(node, i) < job)) {
        end = ends[node][i];
        job = job(node, i);
      }
    }
    return running.before(end, job);
  }

  int size(int node) {
    return sizes[node];
  }

  long end(int node, int index) {
    return ends[node][index];
  }

  int job(int node, int index) {
    return entries[node][ENTRY * index];
  }

  int cores(int node, int index) {
    return entries[node][ENTRY * index + 1];
  }

  int memory(int node, int index) {
    return entries[node][ENTRY * index + 2];
  }

  int gpus(int node, int index) {
    return entries[node][ENTRY * index + 3];
  }

  /**
   * A demand's room once the jobs have ended that come no later than this one, with this expected
   * end.
   */
  int roomAfter(Demand demand, int node, long end, int job) {
    int cores = free.cores()[node];
    int memory = free.memory()[node];
    int gpus = free.gpus()[node];
    long[] own = ends[node];
    for (int i = 0;
        i < sizes[node] && (own[i] < end || own[i] == end && job(node, i) <= job);
        i++) {
      cores += cores(node, i);
      memory += memory(node, i);
      gpus += gpus(node, i);
    }
    return cores == 0 ? 0 : demand.room(node, cores, memory, gpus);
  }
}
