package org.schedwright.model.platform;

import java.util.Locale;

/** What local work on a node competes with a grid job for. */
public enum ResourceItem {
  CPU,
  MEMORY,
  DISK,
  NETWORK;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String label() {
    return this == CPU ? name() : name().charAt(0) + id().substring(1);
  }
}
