package org.schedwright.simulator.internal.jobs;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;

/**
 * The queue. Jobs that are alike share a slot. A slot that empties is marked, and the marks are
 * swept out between passes.
 */
public final class WaitingLine implements JobQueue {
  private static final int GONE = QueueSlots.GONE;
  private static final long MOVES_PER_SLOT = 32;

  private final JobStates states;
  private final AlikeJobs alike;
  private final QueueSlots slots = new QueueSlots();

  /** By partition plus one, how many slots it fills. */
  private int[] filled = new int[1];

  private int head;
  private int tail;
  private int marks;
  private int size;
  private long orderings;

  /**
   * The slots before this one were there at the last ordering, and are in the order of {@link
   * #ranking}, if that is set.
   */
  private int ordered;

  private @Nullable IntToDoubleFunction ranking;

  public WaitingLine(JobStates states) {
    this.states = states;
    alike = new AlikeJobs(states);
  }

  public void add(int job, int partition, int shape) {
    size++;
    if (tail > Math.max(head, ordered) && alike.join(slots.batches[tail - 1], job)) {
      return;
    }
    slots.assign(tail, alike.open(job, 0));
    slots.cores[tail] = states.cores[job];
    slots.expected[tail] = states.expected[job];
    slots.partitions[tail] = partition + 1;
    slots.shapes[tail++] = shape;
    if (partition + 1 >= filled.length) {
      filled = Arrays.copyOf(filled, partition + 2);
    }
    filled[partition + 1]++;
  }

  public boolean contains(int job) {
    return alike.contains(job);
  }

  public void remove(int job) {
    if (!contains(job)) {
      throw new IllegalStateException("Job " + job + " is not waiting");
    }
    size--;
    if (alike.remove(job)) {
      int slot = slotOf(job);
      slots.cores[slot] = GONE;
      filled[slots.partitions[slot]]--;
      marks++;
      for (; head < tail && slots.cores[head] == GONE; head++) {
        marks--;
      }
    }
  }

  /** Sweeps out the marks once they slow a search down. No walk may be under way. */
  public void tidy() {
    if (marks > (tail - head) / 8 + 4 || head > tail - head + 32) {
      compact();
    }
  }

  private void compact() {
    int kept = 0;
    int keptOrdered = 0;
    for (int slot = head; slot < tail; slot++) {
      if (slots.cores[slot] != GONE) {
        if (slot != kept) {
          slots.copy(slot, kept);
        }
        kept++;
        keptOrdered += slot < ordered ? 1 : 0;
      }
    }
    head = 0;
    tail = kept;
    ordered = keptOrdered;
    marks = 0;
  }

  private int slotOf(int job) {
    return slots.of(alike.batchOf(job));
  }

  private int firstIn(int slot) {
    return alike.first(slots.batches[slot]);
  }

  /** The slot of the job that follows this one, unless that is empty. */
  private int slotAfter(int job) {
    if (job == Jobs.NONE) {
      return head;
    }
    return slotOf(job) + (job < alike.last(alike.batchOf(job)) ? 0 : 1);
  }

  /** The first job of a slot that is not before this one. */
  private int found(int slot, int job) {
    return job != Jobs.NONE && slots.batches[slot] == alike.batchOf(job)
        ? alike.after(job)
        : firstIn(slot);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int first() {
    return size == 0 ? Jobs.NONE : firstIn(head);
  }

  @Override
  public int after(int job) {
    return job != Jobs.NONE && alike.isFollowedAtOnce(job)
        ? job + 1
        : nextFit(job, GONE - 1, 0, GONE - 1);
  }

  @Override
  public int nextFit(int job, int maxCores, long duration, int lastingCores) {
    int[] sizes = slots.cores;
    long[] expected = slots.expected;
    for (int slot = slotAfter(job), end = tail; slot < end; slot++) {
      if (sizes[slot] <= maxCores && (sizes[slot] <= lastingCores || expected[slot] <= duration)) {
        return found(slot, job);
      }
    }
    return Jobs.NONE;
  }

  /** The next job that is expected to run no longer than the bound for its shape. */
  public int nextWithin(int job, long[] bounds) {
    int[] shapes = slots.shapes;
    long[] expected = slots.expected;
    for (int slot = slotAfter(job), end = tail; slot < end; slot++) {
      if (expected[slot] <= bounds[shapes[slot]] && slots.cores[slot] != GONE) {
        return found(slot, job);
      }
    }
    return Jobs.NONE;
  }

  @Override
  public int nextIn(int job, BitSet partitions, int until) {
    boolean any = false;
    for (int partition = 0; partition < filled.length && !any; partition++) {
      any = filled[partition] > 0 && partitions.get(partition);
    }
    int end = until == Jobs.NONE ? tail : slotOf(until) + 1;
    for (int slot = slotAfter(job); any && slot < end; slot++) {
      if (partitions.get(slots.partitions[slot]) && slots.cores[slot] != GONE) {
        return found(slot, job) == until ? Jobs.NONE : found(slot, job);
      }
    }
    return Jobs.NONE;
  }

  @Override
  public int lastAlike(int job) {
    int last = alike.last(alike.batchOf(job));
    return last > job && alike.after(job) != Jobs.NONE ? last : job;
  }

  @Override
  public int kin(int job) {
    return alike.kin(alike.batchOf(job));
  }

  @Override
  public void sortBy(IntToDoubleFunction key) {
    separate(key);
    sort(key, false);
  }

  @Override
  public void rankBy(IntToDoubleFunction key) {
    separate(key);
    sort(key, true);
  }

  @Override
  public void rankAlikeBy(IntToDoubleFunction key, boolean changed) {
    if (changed || ranking != key) {
      compact();
      sort(key, true);
      ranking = key;
      return;
    }
    orderings++;

    for (ordered = Math.max(head, ordered); ordered < tail; ordered++) {
      // A newcomer that has left already stays where it is.
      slots.keys[ordered] =
          slots.cores[ordered] == GONE ? slots.keys[ordered - 1] : keyOf(key, firstIn(ordered));
      if (slots.cores[ordered] != GONE) {
        insert(ordered, true);
      }
    }
  }

  private long keyOf(IntToDoubleFunction key, int job) {
    return states.suspended.get(job) ? Long.MIN_VALUE : Sorting.key(key.applyAsDouble(job) + 0.0);
  }

  /** Gives each job a slot of its own where a batch does not agree on the key. */
  private void separate(IntToDoubleFunction key) {
    compact();
    if (size == tail) {
      return;
    }
    int[] order = new int[size];
    int count = 0;
    int used = tail;
    for (int slot = 0; slot < tail; slot++) {
      int[] apart = disagreeing(slots.batches[slot], key);
      order[count++] = slot;
      for (int job : apart) {
        int kin = kin(job);
        alike.remove(job);
        slots.copy(slot, used);
        slots.assign(slot, slots.batches[slot]);
        slots.assign(used, alike.open(job, kin));
        filled[slots.partitions[slot]]++;
        order[count++] = used++;
      }
    }
    if (used > tail) {
      slots.arrange(Arrays.copyOf(order, count), used);
      tail = count;
    }
  }

  /** All but the first, or none. */
  private int[] disagreeing(int batch, IntToDoubleFunction key) {
    int first = alike.first(batch);
    if (first == alike.last(batch)) {
      return new int[0];
    }
    long common = keyOf(key, first);
    int[] others =
        IntStream.iterate(alike.after(first), job -> job != Jobs.NONE, alike::after).toArray();
    return Arrays.stream(others).allMatch(job -> keyOf(key, job) == common) ? new int[0] : others;
  }

  /**
   * An insertion sort while the queue proves nearly in order, as it mostly is from the pass before.
   * It has no marks.
   */
  private void sort(IntToDoubleFunction key, boolean byArrival) {
    orderings++;
    ranking = null;
    ordered = tail;
    for (int slot = 0; slot < tail; slot++) {
      slots.keys[slot] = keyOf(key, firstIn(slot));
    }
    long moves = 0;
    for (int slot = 1; slot < tail; slot++) {
      moves += insert(slot, byArrival);
      if (moves > MOVES_PER_SLOT * tail) {
        int[] order = Rows.all(tail);
        if (byArrival) {
          order =
              Sorting.sorted(
                  Sorting.sorted(order, this::firstIn), place -> states.arrival[firstIn(place)]);
        }
        slots.arrange(Sorting.sorted(order, place -> slots.keys[place]), tail);
        return;
      }
    }
  }

  /** Among the slots before it, which are in order. Returns how many places it moved up. */
  private int insert(int slot, boolean byArrival) {
    long[] keys = slots.keys;
    int low = slot > head && keys[slot - 1] <= keys[slot] ? slot : head;
    for (int high = slot; low < high; ) {
      int middle = low + high >>> 1;
      if (keys[middle] <= keys[slot]) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    while (byArrival && low > head && keys[low - 1] == keys[slot] && isGoneOrLater(low - 1, slot)) {
      low--;
    }
    if (low < slot) {
      slots.moveUp(slot, low, tail);
    }
    return slot - low;
  }

  private boolean isGoneOrLater(int slot, int other) {
    if (slots.cores[slot] == GONE) {
      return true;
    }
    long later = states.arrival[firstIn(slot)] - states.arrival[firstIn(other)];
    return later > 0 || later == 0 && firstIn(slot) > firstIn(other);
  }

  @Override
  public long orderings() {
    return orderings;
  }

  @Override
  public int[] toArray() {
    int[] all = new int[size];
    for (int i = 0, job = Jobs.NONE; i < size; i++) {
      job = after(job);
      all[i] = job;
    }
    return all;
  }
}
