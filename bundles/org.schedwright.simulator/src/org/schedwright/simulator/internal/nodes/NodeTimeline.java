package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import org.schedwright.simulator.Plan;

/** The cores, memory and GPUs that one node is expected to have free at each time. */
final class NodeTimeline {
  private static final int RESOURCES = 3;

  /** Step i holds from times[i] until the next, and the first from any time. Neighbours differ. */
  private long[] times = new long[4];

  private int[] amounts = new int[4 * RESOURCES];
  private int size;

  /** No resource falls after this time. */
  private long lastFall;

  /** What {@link #measure} found. */
  int cores;

  int memory;
  int gpus;

  /** The span over which they were measured is all the future, and nothing has changed since. */
  private boolean lasting;

  void reset(int freeCores, int freeMemory, int freeGpus) {
    times[0] = Long.MIN_VALUE;
    amounts[0] = freeCores;
    amounts[1] = freeMemory;
    amounts[2] = freeGpus;
    size = 1;
    lastFall = Long.MIN_VALUE;
    lasting = false;
  }

  /** Frees more for good, from a time no earlier than any step so far. */
  void append(long time, int moreCores, int moreMemory, int moreGpus) {
    add(time > times[size - 1] ? insert(size, time) : size - 1, moreCores, moreMemory, moreGpus);
  }

  /** Frees resources from one time up to another, or takes them if negative. */
  void change(long from, long to, int moreCores, int moreMemory, int moreGpus) {
    int first = cut(from);
    int last = to == Plan.NEVER ? size : cut(to);
    for (int i = first; i < last; i++) {
      add(i, moreCores, moreMemory, moreGpus);
    }
    if (moreCores < 0 || to != Plan.NEVER) {
      lastFall = Math.max(lastFall, moreCores < 0 ? from : to);
    }
    lasting = false;
    join(last);
    join(first);
  }

  private void add(int step, int moreCores, int moreMemory, int moreGpus) {
    amounts[RESOURCES * step] += moreCores;
    amounts[RESOURCES * step + 1] += moreMemory;
    amounts[RESOURCES * step + 2] += moreGpus;
  }

  long lastFall() {
    return lastFall;
  }

  /** Finds the least of each resource from one time up to another. */
  void measure(long from, long to) {
    int i = stepAt(from);
    cores = amounts[RESOURCES * i];
    memory = amounts[RESOURCES * i + 1];
    gpus = amounts[RESOURCES * i + 2];
    for (i++; i < size && times[i] < to && times[i] <= lastFall && cores > 0; i++) {
      cores = Math.min(cores, amounts[RESOURCES * i]);
      memory = Math.min(memory, amounts[RESOURCES * i + 1]);
      gpus = Math.min(gpus, amounts[RESOURCES * i + 2]);
    }
    lasting = false;
  }

  /** The same for all the future. */
  void measureLasting(long now) {
    if (!lasting) {
      measure(now, Plan.NEVER);
      lasting = true;
    }
  }

  long nextChange(long after) {
    int next = stepAt(after) + 1;
    return next < size ? times[next] : Plan.NEVER;
  }

  /** The first time from one on at which the need is met, with so many cores, for the duration. */
  long earliest(long from, long duration, Vacancies need, int node, int leastCores) {
    long start = from;
    for (int i = stepAt(from);
        i < size && (times[i] <= start || times[i] - duration < start && times[i] <= lastFall);
        i++) {
      if (amounts[RESOURCES * i] < leastCores
          || !need.isMet(
              node,
              amounts[RESOURCES * i],
              amounts[RESOURCES * i + 1],
              amounts[RESOURCES * i + 2])) {
        start = i + 1 < size ? times[i + 1] : Plan.NEVER;
      }
    }
    return start;
  }

  /** Forgets what lies before the time. */
  void advance(long now) {
    int past = stepAt(now);
    if (past > 0) {
      move(past, 0);
      times[0] = Long.MIN_VALUE;
      lasting = false;
    }
  }

  private int stepAt(long time) {
    if (size == 1 || time < times[1]) {
      return 0;
    }
    int i = Arrays.binarySearch(times, 1, size, time);
    return i >= 0 ? i : -i - 2;
  }

  private int cut(long time) {
    int i = stepAt(time);
    return times[i] == time ? i : insert(i + 1, time);
  }

  private int insert(int at, long time) {
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      amounts = Arrays.copyOf(amounts, 2 * size * RESOURCES);
    }
    if (at < size) {
      move(at, at + 1);
    } else {
      size++;
    }
    for (int i = RESOURCES * at; i < RESOURCES * (at + 1); i++) {
      amounts[i] = amounts[i - RESOURCES];
    }
    times[at] = time;
    return at;
  }

  /** All steps from one on. */
  private void move(int from, int to) {
    System.arraycopy(times, from, times, to, size - from);
    System.arraycopy(amounts, RESOURCES * from, amounts, RESOURCES * to, RESOURCES * (size - from));
    size += to - from;
  }

  private void join(int at) {
    int i = RESOURCES * at;
    if (at > 0
        && at < size
        && amounts[i] == amounts[i - RESOURCES]
        && amounts[i + 1] == amounts[i - 2]
        && amounts[i + 2] == amounts[i - 1]) {
      move(at + 1, at);
    }
  }
}
