package org.schedwright.simulator;

import org.schedwright.model.platform.ResourceItem;

/**
 * What a broker knows of a site, which is as old as its last publication. Plug-ins do not implement
 * it.
 */
public interface GridSite {
  String name();

  int cores();

  /** Nominal: at 2, a job needs half its recorded run time. */
  double speed();

  /** In bytes per millisecond. */
  double bandwidth();

  int freeCores();

  int runningJobs();

  int waitingJobs();

  long waitingCores();

  /**
   * The site's own estimate: 0 while cores are free, or else (waiting / cores + 1, rounded up) mean
   * run times.
   */
  double responseTime();

  /**
   * How long until a job would start, judged by the expected run times of those that wait and run,
   * at the site's speed.
   */
  double startDelay(int cores);

  /** The part of the item that local work takes. */
  double load(ResourceItem item);

  /** True unless the job needs a data set that the site lacks. */
  boolean hasDataOf(int job);
}
