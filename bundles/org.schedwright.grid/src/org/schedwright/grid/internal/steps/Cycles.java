package org.schedwright.grid.internal.steps;

import java.util.ArrayList;
import java.util.List;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.JobState;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.Candidates;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Route;

/** A named queue during one run. Cycles with nothing to do are skipped. */
final class Cycles implements Broker.Dispatcher {
  private final Broker broker;
  private final Route route;
  private final long interval;
  private final Retries retries;
  private List<Integer> waiting = new ArrayList<>();
  private long due = Plan.NEVER;
  private long last = Long.MIN_VALUE;
  private int lastSite = -1;

  Cycles(Broker broker, Route route, long interval, Retries retries) {
    this.broker = broker;
    this.route = route;
    this.interval = interval;
    this.retries = retries;
  }

  @Override
  public void submitted(int job) {
    broker.enter(job, JobState.WAITING);
    waiting.add(job);
    plan(interval == 0 ? broker.now() : nextTick());
  }

  private long nextTick() {
    long from = Math.max(broker.now(), last + 1);
    return from + Math.floorMod(-from, Math.max(interval, Durations.SECOND));
  }

  private void plan(long time) {
    if (time < due) {
      due = time;
      broker.at(
          time,
          () -> {
            if (due == time) {
              cycle();
            }
          });
    }
  }

  private void cycle() {
    due = Plan.NEVER;
    last = broker.now();
    List<Integer> jobs = waiting;
    waiting = new ArrayList<>();
    route.beginCycle(jobs);
    for (int job : jobs) {
      if (!broker.state(job).isOver() && !(route.isReady(job) && dispatch(job))) {
        waiting.add(job);
      }
    }
    if (!waiting.isEmpty()) {
      plan(nextTick());
    }
  }

  /** To the next site in turn, of those that the plug-ins leave. */
  private boolean dispatch(int job) {
    Candidates sites = retries.match(broker, route, job);
    if (sites.size() == 0) {
      return false;
    }
    sites.prefer(site -> site > lastSite);
    lastSite = sites.site(0);
    if (!route.confirm(job, lastSite)) {
      return false;
    }
    broker.match(job, lastSite);
    broker.send(job, 1);
    return true;
  }

  @Override
  public void returned(int job, int site, Broker.Ending ending) {
    if (ending != Broker.Ending.DONE
        && !broker.state(job).isOver()
        && retries.allow(job, site, ending)) {
      submitted(job);
    } else {
      retries.forget(job);
      broker.abort(job, "it failed, with no retry left");
    }
  }
}
