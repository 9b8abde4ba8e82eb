package org.schedwright.study;

import org.schedwright.model.plugin.Setting;

/**
 * One setting of one scenario.
 *
 * @param owner what it belongs to, such as "Backfill"
 * @param base its value without the scenario's override
 */
public record SettingValue(
    String path, String owner, Setting<?> setting, String base, String value) {
  /** A platform has many parts with the same settings, so theirs say whose they are. */
  public String label() {
    return path.matches("(platform|contract)\\..+\\..+")
        ? owner + ", " + setting.label()
        : setting.label();
  }

  /** The value with its unit. */
  public String display() {
    return value.isEmpty() ? "none" : (value + " " + setting.unit()).strip();
  }

  /** True unless an override has changed it. */
  public boolean isAtBase() {
    return value.equals(base);
  }
}
