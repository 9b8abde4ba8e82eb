package org.schedwright.model;

import java.util.Optional;
import java.util.function.Supplier;

/** A value that is worked out once, by the first thread that needs it. */
public final class Lazy<T> {
  private final Supplier<T> source;
  private Optional<T> value = Optional.empty();

  public Lazy(Supplier<T> source) {
    this.source = source;
  }

  public synchronized T get() {
    if (value.isEmpty()) {
      value = Optional.of(source.get());
    }
    return value.get();
  }
}
