package org.schedwright.sla.internal.contract;

import java.util.List;
import java.util.Optional;
import org.schedwright.simulator.Site;

/**
 * The classes of service in force, numbered from 0, under one site's numbers for the jobs. A job of
 * a contract that is only watched has none.
 */
public final class Contracts {
  private final Site site;
  private final Grants grants;

  public Contracts(Site site) {
    this.site = site;
    grants = site.shared(Grants.class, Grants::none);
  }

  public List<ServiceClass> classes() {
    return grants.classes();
  }

  /** The job's class, or {@link ServiceClass#NONE}. */
  public int classOf(int job) {
    return grants.classOf(site.jobs().origin(job));
  }

  /** That of its class, or 0. */
  public int priority(int job) {
    return grants.priority(site.jobs().origin(job));
  }

  /**
   * When a job with a class first arrived, in a grid at the broker. Its objectives count from then.
   */
  public long promisedFrom(int job) {
    return classes().isEmpty()
        ? site.jobs().arrival(job)
        : grants.promisedFrom(site.jobs().origin(job));
  }

  /** Moves a job that is being admitted to another class, or to none. */
  public void grant(int job, int serviceClass) {
    grants.grant(site.jobs().origin(job), serviceClass);
  }

  /** Notes that a job is rejected under the terms of its class, so that no penalty is due. */
  public void refuse(int job) {
    site.refuseEverywhere(job);
    grant(job, Agreements.REFUSED);
  }

  /** For a job that has chosen an offer elsewhere, how long it waits there. */
  public Optional<Long> waitElsewhere(int job) {
    return grants.waitElsewhere(site.jobs().origin(job));
  }
}
