package org.schedwright.simulator.internal;

import java.util.List;

/** Publishes the sites' state to the broker, at intervals or at every change. */
final class Information {
  final List<SiteReport> reports;
  private final List<GridMember> sites;
  private final Background background;
  private long period;
  private boolean countsOwn;
  private long next = Long.MIN_VALUE;

  Information(List<SiteReport> reports, List<GridMember> sites, Background background) {
    this.reports = reports;
    this.sites = sites;
    this.background = background;
  }

  void every(long chosen, boolean own) {
    period = chosen;
    countsOwn = own;
  }

  boolean countsOwn() {
    return countsOwn;
  }

  /**
   * Before anything happens at this time. Nothing has changed since the last tick, so no timer is
   * needed.
   */
  void catchUp(long now) {
    if (now >= next) {
      long step = period == 0 ? Background.SLOT : period;
      long tick = now - Math.floorMod(now, step);
      next = tick + step;
      for (GridMember site : sites) {
        background.loads(site.number, tick, reports.get(site.number).loads);
        publish(site);
      }
    }
  }

  void changed(GridMember site) {
    if (period == 0) {
      publish(site);
    }
  }

  private void publish(GridMember site) {
    reports.get(site.number).publish(site.cluster.freeCores());
  }
}
