package org.schedwright.study.internal.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Keeps the values used last. Threads that want the same value wait for the first to make it. */
final class Cache<K, V> {
  private final class Cell {
    private final int weight;
    private Optional<V> value = Optional.empty();

    Cell(int weight) {
      this.weight = weight;
    }

    /** If the maker fails or is cancelled, the next thread tries its own. */
    synchronized V get(Supplier<V> maker) {
      if (value.isEmpty()) {
        value = Optional.of(maker.get());
      }
      return value.get();
    }
  }

  private final int capacity;
  private final Map<K, Cell> cells = new LinkedHashMap<>(16, 0.75f, true);

  Cache(int capacity) {
    this.capacity = capacity;
  }

  V get(K key, Supplier<V> maker) {
    return get(key, 1, maker);
  }

  /** The values that are kept weigh no more than the capacity together. */
  V get(K key, int weight, Supplier<V> maker) {
    return weight > capacity ? maker.get() : cell(key, weight).get(maker);
  }

  private synchronized Cell cell(K key, int weight) {
    Cell cell = cells.computeIfAbsent(key, unseen -> new Cell(weight));
    while (cells.values().stream().mapToLong(one -> one.weight).sum() > capacity) {
      cells.remove(cells.keySet().iterator().next());
    }
    return cell;
  }
}
