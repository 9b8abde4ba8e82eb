package org.schedwright.simulator.internal;

import org.schedwright.model.table.JobTable;

/** Watches a run without changing it. Detail that is too costly for every run comes from one. */
public abstract class Observer {
  /** Called once, after the policy's steps are installed. */
  abstract void attach(Cluster site, JobTable workload);
}
