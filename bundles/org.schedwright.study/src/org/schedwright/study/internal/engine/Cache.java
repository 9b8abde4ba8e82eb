package org.schedwright.study.internal.engine;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Keeps the values used last. Threads that want the same value wait for the first to make it. */
final class Cache<K, V> {
  private final class Cell {
    private Optional<V> value = Optional.empty();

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
    return cell(key).get(maker);
  }

  private synchronized Cell cell(K key) {
    Cell cell = cells.computeIfAbsent(key, unseen -> new Cell());
    if (cells.size() > capacity) {
      cells.remove(cells.keySet().iterator().next());
    }
    return cell;
  }
}
