package org.schedwright.grid.internal.simulation;

import java.util.List;
import org.schedwright.simulator.Federation;

/** Publishes the sites' state to the broker, at intervals or at every change. */
final class InformationService {
  final List<SiteReport> reports;
  private final Federation sites;
  private final Background background;
  private long period;
  private boolean countsOwn;
  private long next = Long.MIN_VALUE;

  InformationService(List<SiteReport> reports, Federation sites, Background background) {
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
      for (int site = 0; site < reports.size(); site++) {
        background.loads(site, tick, reports.get(site).loads);
        publish(site);
      }
    }
  }

  void changed(int site) {
    if (period == 0) {
      publish(site);
    }
  }

  private void publish(int site) {
    reports.get(site).publish(sites.freeCores(site));
  }
}
