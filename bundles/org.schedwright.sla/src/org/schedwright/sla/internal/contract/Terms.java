package org.schedwright.sla.internal.contract;

import java.util.Arrays;
import org.schedwright.model.table.Field;

/**
 * What holds for all classes of a contract.
 *
 * @param customers the column that names its customers
 * @param boundaries the start of each accounting period, then the end of the term. Nobody may
 *     change the array.
 * @param renews true if each period has a fresh budget
 * @param hasRival true if its jobs may leave for an offer elsewhere
 * @param watched true if it is judged, but hidden from the policy
 */
public record Terms(
    String name,
    Field customers,
    long[] boundaries,
    boolean renews,
    boolean watched,
    boolean hasRival) {
  public int periods() {
    return boundaries.length - 1;
  }

  /** A period includes its start and not its end. Outside the term, -1. */
  public int period(long instant) {
    int found = Arrays.binarySearch(boundaries, instant);
    int period = found >= 0 ? found : -found - 2;
    return period < periods() ? period : -1;
  }

  /** Which budget a job that arrives then draws on. */
  public int budgetAt(long instant) {
    return renews ? period(instant) : 0;
  }
}
