package org.schedwright.simulator.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.schedwright.model.contract.ServiceClass;
import org.schedwright.model.internal.result.Agreements;
import org.schedwright.simulator.Contracts;

/** The class of each job during one run. */
final class Grants {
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

  /** For a step that asks, under its site's numbers for the jobs. */
  Contracts enforce(JobStates jobs) {
    granted = enforced ? granted : granted.clone();
    enforced = true;
    return new Contracts() {
      @Override
      public List<ServiceClass> classes() {
        return agreed.classes();
      }

      @Override
      public int classOf(int job) {
        return inForce(jobs.origin(job));
      }

      @Override
      public int priority(int job) {
        int index = classOf(job);
        return index == ServiceClass.NONE ? 0 : priorities[index];
      }

      @Override
      public long promisedFrom(int job) {
        return jobs.submitted(job);
      }

      @Override
      public void grant(int job, int serviceClass) {
        granted[jobs.origin(job)] = serviceClass;
      }

      @Override
      public void refuse(int job) {
        grant(job, Agreements.REFUSED);
      }
    };
  }

  private int inForce(int job) {
    return job < 0 || job >= granted.length || granted[job] < 0 || watched[granted[job]]
        ? ServiceClass.NONE
        : granted[job];
  }

  boolean isRefused(int job) {
    return job < granted.length && granted[job] == Agreements.REFUSED;
  }

  Agreements outcome() {
    return new Agreements(agreed.classes(), agreed.asked(), granted, enforced);
  }
}
