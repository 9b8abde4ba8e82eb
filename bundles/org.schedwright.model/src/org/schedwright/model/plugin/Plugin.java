package org.schedwright.model.plugin;

import java.util.List;
import org.schedwright.model.table.Field;

/**
 * An importer, policy step, predictor or preset. A bundle names its plug-in classes in {@code
 * META-INF/services/org.schedwright.model.plugin.Plugin}. One instance serves all runs, on any
 * thread, so it holds no state.
 */
public interface Plugin {
  /** Stable, and unique among plug-ins of its kind. Studies and setting paths store it. */
  String id();

  String label();

  /** What it does, in a sentence. */
  String help();

  default List<Setting<?>> settings() {
    return List.of();
  }

  /** The per-job columns that it fills. */
  default List<Field> columns() {
    return List.of();
  }

  /** The metrics that it adds to the comparison. */
  default List<Metric> metrics() {
    return List.of();
  }
}
