package org.schedwright.analysis.internal.filter;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.schedwright.model.Lazy;

/**
 * Values that are worked out once each. One may need another, so no lock is held on the map
 * meanwhile.
 */
public final class Memo {
  private final Map<List<Object>, Lazy<Object>> values = new ConcurrentHashMap<>();

  public <T> T get(Class<T> kind, Object key, Supplier<T> maker) {
    return kind.cast(
        values.computeIfAbsent(List.of(kind, key), unseen -> new Lazy<>(maker::get)).get());
  }
}
