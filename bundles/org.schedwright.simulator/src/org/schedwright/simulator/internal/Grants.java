package org.schedwright.simulator.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.schedwright.model.contract.ServiceClass;
import org.schedwright.model.internal.result.Agreements;
import org.schedwright.simulator.Contracts;

/** The class of each job during one run. */
final class Grants implements Contracts {
  private final Agreements agreed;
  private final boolean[] watched;
  private final int[] priorities;
  private int[] granted;
  private boolean enforced;

  Grants(Agreements agreed) {
    this.agreed = agreed;
    granted = agreed.asked();
    watched = new boolean[agreed.classes().size()];
    IntStream.range(0, watched.length)
        .forEach(i -> watched[i] = agreed.classes().get(i).terms().watched());
    priorities = agreed.classes().stream().mapToInt(ServiceClass::priority).toArray();
  }

  /** For a step that asks. */
  Contracts enforce() {
    granted = enforced ? granted : granted.clone();
    enforced = true;
    return this;
  }

  @Override
  public List<ServiceClass> classes() {
    return agreed.classes();
  }

  @Override
  public int classOf(int job) {
    return job >= granted.length || granted[job] < 0 || watched[granted[job]]
        ? ServiceClass.NONE
        : granted[job];
  }

  @Override
  public int priority(int job) {
    return classOf(job) == ServiceClass.NONE ? 0 : priorities[granted[job]];
  }

  @Override
  public void grant(int job, int serviceClass) {
    granted[job] = serviceClass;
  }

  @Override
  public void refuse(int job) {
    granted[job] = Agreements.REFUSED;
  }

  Agreements outcome() {
    return new Agreements(agreed.classes(), agreed.asked(), granted, enforced);
  }
}
