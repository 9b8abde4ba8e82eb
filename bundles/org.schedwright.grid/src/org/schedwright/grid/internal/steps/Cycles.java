package org.schedwright.grid.internal.steps;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.JobState;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.Candidates;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Route;

/** A named queue during one run. Cycles with nothing to do are skipped. */
final class Cycles implements Broker.Dispatcher {
  private final Broker broker;
  private final Route route;
  private final long interval;
  private final Retries retries;
  private List<Integer> waiting = new ArrayList<>();

  /** By the job that they wait for. They take part in no cycle until that is over. */
  private final Map<Integer, List<Integer>> parked = new HashMap<>();

  /** In which order the waiting and parked jobs came. */
  private final Map<Integer, Long> turns = new HashMap<>();

  private long submissions;
  private long due = Plan.NEVER;
  private long last = Long.MIN_VALUE;
  private int lastSite = -1;

  Cycles(Broker broker, Route route, long interval, Retries retries) {
    this.broker = broker;
    this.route = route;
    this.interval = interval;
    this.retries = retries;
    broker.onOver(
        job -> {
          List<Integer> children = parked.remove(job);
          if (children != null) {
            waiting.addAll(children);
          }
        });
  }

  @Override
  public void submitted(int job) {
    broker.enter(job, JobState.WAITING);
    waiting.add(job);
    turns.put(job, submissions++);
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
    jobs.sort(Comparator.comparing(turns::get));
    route.beginCycle(jobs);
    for (int i = 0; i < jobs.size(); i++) {
      int job = jobs.get(i);
      int woken = waiting.size();
      boolean stays = !broker.state(job).isOver() && !(route.isReady(job) && dispatch(job));
      // A job that is given up takes those behind it along in the same cycle.
      List<Integer> children = waiting.subList(woken, waiting.size());
      children.removeIf(
          child -> turns.getOrDefault(child, 0L) > turns.getOrDefault(job, 0L) && jobs.add(child));
      keep(job, stays);
    }
    if (!waiting.isEmpty() || !parked.isEmpty()) {
      plan(nextTick());
    }
  }

  private void keep(int job, boolean stays) {
    int parent = route.parentOf(job);
    if (!stays) {
      turns.remove(job);
    } else if (parent != Jobs.NONE && !broker.state(parent).isOver()) {
      parked.computeIfAbsent(parent, unseen -> new ArrayList<>()).add(job);
    } else {
      waiting.add(job);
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
