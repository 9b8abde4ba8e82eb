package org.schedwright.simulator.internal.site;

import org.schedwright.model.table.JobTable;

/** Watches a run without changing it. Detail that is too costly for every run comes from one. */
public abstract class Observer {
  /** Tells of a time that a job has spent in a grid's broker, or on its way to a site. */
  public void brokered(int job, long from, long to) {
    // Most observers look only at the sites.
  }

  /** Called once for each site, after the policy's steps are installed. */
  public abstract void attach(Cluster site, JobTable workload);

  /** Called just before, for one of several sites. */
  public void nextIs(String siteName) {
    // Most observers need no names.
  }
}
