package org.schedwright.prediction.internal.cbr;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.schedwright.model.Durations;

/**
 * The latest cases for each value of an index, and the latest of all, which serve a newcomer. Its
 * size is bounded.
 */
final class CaseBase {
  /** Past this, the value of the index that has been idle longest loses its cases. */
  private static final int MOST_CASES = 200_000;

  private static final int SHARED = 50;

  /** The cases of one value of the index, the newest first. */
  static final class Shelf {
    private final Deque<Case> cases = new ArrayDeque<>();
    private long lastArrival = Long.MIN_VALUE / 2;

    /** Notes an arrival, and returns the time since the one before it. */
    long pause(long now) {
      long pause = Math.min(Durations.WEEK, now - lastArrival);
      lastArrival = now;
      return pause;
    }

    /** That of the case which ended last, or 0. */
    double previousRun() {
      return cases.isEmpty() ? 0 : cases.getFirst().run();
    }
  }

  private record Filed(Shelf shelf, Case entry) {}

  private final int kept;
  private final Map<Double, Shelf> shelves = new LinkedHashMap<>(16, 0.75f, true);
  private final Deque<Filed> latest = new ArrayDeque<>();
  private int size;

  CaseBase(int kept) {
    this.kept = kept;
  }

  Shelf shelf(double key) {
    while (size + shelves.size() > MOST_CASES) {
      size -= shelves.remove(shelves.keySet().iterator().next()).cases.size();
    }
    return shelves.computeIfAbsent(key, unseen -> new Shelf());
  }

  void retain(Shelf shelf, Case entry) {
    shelf.cases.addFirst(entry);
    if (shelf.cases.size() > kept) {
      shelf.cases.removeLast();
    } else {
      size++;
    }
    latest.addFirst(new Filed(shelf, entry));
    if (latest.size() > SHARED) {
      latest.removeLast();
    }
  }

  /** The shelf's own cases, then the latest of other shelves. */
  Case[] candidates(Shelf shelf) {
    int count = shelf.cases.size();
    Case[] found = shelf.cases.toArray(new Case[count + latest.size()]);
    for (Filed filed : latest) {
      if (filed.shelf != shelf) {
        found[count++] = filed.entry;
      }
    }
    return Arrays.copyOf(found, count);
  }
}
