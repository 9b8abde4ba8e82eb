package org.schedwright.grid.internal.steps;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.Candidates;
import org.schedwright.simulator.Route;

/** The resubmissions that each job has left, and the sites that it has tried. */
final class Retries {
  private static final class Record {
    private final BitSet sites = new BitSet();
    private int shallow;
    private int deep;
  }

  private final int mostShallow;
  private final int mostDeep;
  private final Map<Integer, Record> records = new HashMap<>();

  /** With −1 shallow ones, every retry is deep. */
  Retries(int mostShallow, int mostDeep) {
    this.mostShallow = mostShallow;
    this.mostDeep = mostDeep;
  }

  /** Notes a failure. False if its kind of retry is used up. */
  boolean allow(int job, int site, Broker.Ending failure) {
    Record record = records.computeIfAbsent(job, unseen -> new Record());
    record.sites.set(site);
    if (failure == Broker.Ending.SHALLOW_FAILURE && mostShallow >= 0) {
      return ++record.shallow <= mostShallow;
    }
    record.shallow = 0;
    return ++record.deep <= mostDeep;
  }

  /** The sites that the route leaves. Those already tried count only if no other matches. */
  Candidates match(Broker broker, Route route, int job) {
    Record record = records.get(job);
    if (record != null) {
      Candidates untried = broker.candidates(job);
      untried.keep(site -> !record.sites.get(site));
      route.narrow(job, untried);
      if (untried.size() > 0) {
        return untried;
      }
    }
    Candidates all = broker.candidates(job);
    route.narrow(job, all);
    return all;
  }

  void forget(int job) {
    records.remove(job);
  }
}
