package org.schedwright.analysis;

/** How much of a result we vouch for, from the least to the most. */
public enum Trust {
  NONE("Not sure"),
  DIRECTION("Trust its direction"),
  SIZE("Trust its size");

  private final String label;

  Trust(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  public Trust atMost(Trust other) {
    return compareTo(other) <= 0 ? this : other;
  }
}
