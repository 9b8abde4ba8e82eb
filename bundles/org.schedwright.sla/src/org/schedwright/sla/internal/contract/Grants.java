package org.schedwright.sla.internal.contract;

import java.util.List;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.contract.ServiceClass;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Contracts;

/** The class of each job during one run. */
final class Grants implements Contracts {
  private final Agreements agreed;
  private final Lazy<LongColumn> arrivals;
  private final boolean[] watched;
  private final int[] priorities;
  private int[] granted;
  private boolean enforced;

  Grants(Agreements agreed, JobTable workload) {
    this.agreed = agreed;
    arrivals = new Lazy<>(workload::arrivals);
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
    return job < 0 || job >= granted.length || granted[job] < 0 || watched[granted[job]]
        ? ServiceClass.NONE
        : granted[job];
  }

  @Override
  public int priority(int job) {
    int index = classOf(job);
    return index == ServiceClass.NONE ? 0 : priorities[index];
  }

  @Override
  public long promisedFrom(int job) {
    return Durations.floorToSecond(arrivals.get().get(job));
  }

  @Override
  public void grant(int job, int serviceClass) {
    granted[job] = serviceClass;
  }

  @Override
  public void refuse(int job) {
    grant(job, Agreements.REFUSED);
  }

  Agreements outcome() {
    return new Agreements(agreed.classes(), agreed.asked(), granted, enforced);
  }

  void ask(int job, int serviceClass) {
    agreed.asked()[job] = serviceClass;
    granted[job] = serviceClass;
  }

  int granted(int job) {
    return granted[job];
  }
}
