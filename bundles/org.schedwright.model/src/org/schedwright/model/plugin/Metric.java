package org.schedwright.model.plugin;

import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/** Declares one figure per scenario, and which way is better. */
public record Metric(Field field, Better better) {
  /** The direction in which a metric improves. */
  public enum Better {
    LOWER,
    HIGHER,
    NEITHER
  }

  public Metric(String id, String label, Unit unit, Better better, String definition) {
    this(new Field(id, label, unit, definition), better);
  }

  public String id() {
    return field.id();
  }
}
