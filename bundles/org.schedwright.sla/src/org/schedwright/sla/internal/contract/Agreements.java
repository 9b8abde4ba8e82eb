package org.schedwright.sla.internal.contract;

import java.util.List;
import org.schedwright.model.result.Attachment;
import org.schedwright.model.result.Schedule;

/**
 * The classes of a scenario's contracts, numbered from 0, and the class that each job asked for and
 * got. Nobody may change the arrays.
 *
 * @param granted a class, {@link ServiceClass#NONE} or {@link #REFUSED}
 * @param enforced true if a step of the policy looked at the classes
 */
public record Agreements(List<ServiceClass> classes, int[] asked, int[] granted, boolean enforced)
    implements Attachment {
  public static final Agreements NONE = of(List.of(), new int[0]);

  /** Rejected under the terms of its class. */
  public static final int REFUSED = -2;

  /** It chose an offer elsewhere. */
  public static final int LEFT = -3;

  public static Agreements of(Schedule schedule) {
    return schedule.attachment(Agreements.class).orElse(NONE);
  }

  /** Before any step has had its say. */
  public static Agreements of(List<ServiceClass> classes, int[] asked) {
    return new Agreements(classes, asked, asked, false);
  }

  public boolean exist() {
    return !classes.isEmpty();
  }

  /** With its contract's name, if there are several. */
  public String label(int index) {
    ServiceClass one = classes.get(index);
    return classes.stream().allMatch(other -> other.terms().name().equals(one.terms().name()))
        ? one.name()
        : one.terms().name() + ", " + one.name();
  }
}
