package org.schedwright.study.internal;

import org.schedwright.model.plugin.Setting;

/**
 * One setting of one scenario.
 *
 * @param owner what it belongs to, such as "Backfill"
 * @param base its value without the scenario's override
 */
public record Slot(String path, String owner, Setting<?> setting, String base, String value) {
  /** The value with its unit. */
  public String display() {
    return value.isEmpty() ? "none" : (value + " " + setting.unit()).strip();
  }
}
