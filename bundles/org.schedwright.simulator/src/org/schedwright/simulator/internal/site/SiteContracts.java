package org.schedwright.simulator.internal.site;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.schedwright.model.contract.ServiceClass;
import org.schedwright.simulator.Contracts;
import org.schedwright.simulator.internal.jobs.JobStates;

/** A run's contracts under one site's numbers for the jobs. Without any, no job has a class. */
record SiteContracts(Optional<Contracts> all, JobStates jobs, BitSet refused) implements Contracts {
  @Override
  public List<ServiceClass> classes() {
    return all.map(Contracts::classes).orElse(List.of());
  }

  @Override
  public int classOf(int job) {
    return all.isPresent() ? all.get().classOf(jobs.origin(job)) : ServiceClass.NONE;
  }

  @Override
  public int priority(int job) {
    return all.isPresent() ? all.get().priority(jobs.origin(job)) : 0;
  }

  @Override
  public long promisedFrom(int job) {
    return all.isPresent() ? all.get().promisedFrom(jobs.origin(job)) : jobs.arrival(job);
  }

  @Override
  public void grant(int job, int serviceClass) {
    all.orElseThrow().grant(jobs.origin(job), serviceClass);
  }

  @Override
  public void refuse(int job) {
    refused.set(jobs.origin(job));
    all.orElseThrow().refuse(jobs.origin(job));
  }
}
