package org.schedwright.model.plugin;

import java.util.List;
import org.schedwright.model.table.Field;

/**
 * Anything that can be added to Schedwright, such as an importer, a policy step or a chart. A
 * bundle names its plug-in classes in {@code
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

  /**
   * Plug-ins of one kind are listed and applied by this, rising. Those that ship lie below the
   * default.
   */
  default int listPosition() {
    return 100;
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
