package org.schedwright.grid.internal.steps;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.Candidates;
import org.schedwright.simulator.Route;

/** The WMS during one run. */
final class WorkloadManager implements Broker.Dispatcher {
  private static final double MEGABYTE = 1e6;

  private final Broker broker;
  private final Route route;
  private final Workers submitters;
  private final Workers matchers;
  private final Retries retries;
  private final LongSupplier submitTime;
  private final LongSupplier matchTime;
  private final LongSupplier transferTime;
  private final LongSupplier clearTime;
  private final RandomGenerator ties;
  private final RandomGenerator failures;
  private final IntUnaryOperator arrays;
  private final IntUnaryOperator users;
  private final double sandbox;
  private final long upload;
  private final int collectionSize;
  private final long perJob;
  private final long retryAfter;
  private final long expiry;
  private final double shallowChance;
  private final double deepChance;

  /** 0 if it is renewed. */
  private final long proxy;

  /** The collections that this instant's jobs are still joining. */
  private final Map<List<Integer>, List<Integer>> gathering = new HashMap<>();

  WorkloadManager(Broker broker, Route route, Settings settings) {
    this.broker = broker;
    this.route = route;
    submitters = new Workers(broker, settings.get(Wms.SUBMITTERS));
    matchers = new Workers(broker, settings.get(Wms.MATCHERS));
    retries = new Retries(settings.get(Wms.SHALLOW_RETRIES), settings.get(Wms.DEEP_RETRIES));
    submitTime = times(settings, Wms.SUBMIT);
    matchTime = times(settings, Wms.MATCH);
    transferTime = times(settings, Wms.TRANSFER);
    clearTime = times(settings, Wms.CLEAR);
    ties = broker.random("WMS ties");
    failures = broker.random("WMS failures");
    arrays = broker.jobs().codes(JobFields.ARRAY);
    users = broker.jobs().codes(JobFields.USER);
    sandbox = settings.get(Wms.SANDBOX) * MEGABYTE;
    upload = Math.round(settings.get(Wms.SANDBOX) / settings.get(Wms.UPLOAD) * Durations.SECOND);
    collectionSize = settings.get(Wms.COLLECTION);
    perJob = settings.get(Wms.PER_JOB);
    retryAfter = settings.get(Wms.RETRY);
    expiry = settings.get(Wms.EXPIRY);
    shallowChance = settings.get(Wms.SHALLOW) / 100;
    deepChance = settings.get(Wms.DEEP) / 100;
    proxy = settings.get(Wms.RENEWED) ? 0 : settings.get(Wms.PROXY);
  }

  private LongSupplier times(Settings settings, Setting<Long> stage) {
    long mean = settings.get(stage);
    RandomGenerator random = broker.random("WMS " + stage.key());
    return settings.get(Wms.TIMES).equals("constant")
        ? () -> mean
        : () -> Math.round(-mean * StrictMath.log(1 - random.nextDouble()));
  }

  @Override
  public void submitted(int job) {
    if (proxy > 0) {
      broker.at(broker.now() + proxy, () -> broker.abort(job, "its proxy expired"));
    }
    if (collectionSize == 1) {
      takeIn(List.of(job));
      return;
    }
    List<Integer> owner = List.of(arrays.applyAsInt(job), users.applyAsInt(job));
    List<Integer> collection = gathering.computeIfAbsent(owner, unseen -> new ArrayList<>());
    if (collection.isEmpty()) {
      broker.at(
          broker.now(),
          () -> {
            gathering.remove(owner);
            takeIn(collection);
          });
    }
    collection.add(job);
    if (collection.size() == collectionSize) {
      gathering.remove(owner);
    }
  }

  private void takeIn(List<Integer> request) {
    submitters.serve(
        submitTime.getAsLong() + upload + perJob * (request.size() - 1),
        () -> {
          List<Integer> accepted = alive(request);
          accepted.forEach(job -> broker.enter(job, JobState.WAITING));
          match(accepted, broker.now());
        });
  }

  private List<Integer> alive(List<Integer> jobs) {
    List<Integer> alive = new ArrayList<>(jobs);
    alive.removeIf(job -> broker.state(job).isOver());
    return alive;
  }

  /** The jobs that find no site go to the task queue together. */
  private void match(List<Integer> request, long since) {
    matchers.serve(
        matchTime.getAsLong(),
        () -> {
          List<Integer> jobs = alive(request);
          route.beginCycle(jobs);
          jobs.removeIf(this::place);
          if (broker.now() - since >= expiry) {
            jobs.forEach(job -> broker.abort(job, "no site matched before its request expired"));
          } else if (!jobs.isEmpty()) {
            broker.at(broker.now() + retryAfter, () -> match(jobs, since));
          }
        });
  }

  private boolean place(int job) {
    if (!route.isReady(job)) {
      return false;
    }
    Candidates best = retries.match(broker, route, job);
    if (best.size() == 0) {
      return false;
    }
    int site = best.site((int) (ties.nextDouble() * best.size()));
    if (!route.confirm(job, site)) {
      return false;
    }
    broker.match(job, site);
    broker.at(
        broker.now()
            + transferTime.getAsLong()
            + Math.round(sandbox / broker.sites().get(site).bandwidth()),
        () -> handOver(job, site));
    return true;
  }

  private void handOver(int job, int site) {
    if (broker.state(job).isOver()) {
      return;
    }
    if (shallowChance > 0 && failures.nextDouble() < shallowChance) {
      broker.enter(job, JobState.FAILED);
      returned(job, site, Broker.Ending.SHALLOW_FAILURE);
    } else {
      broker.send(
          job, deepChance > 0 && failures.nextDouble() < deepChance ? failures.nextDouble() : 1);
    }
  }

  @Override
  public void returned(int job, int site, Broker.Ending ending) {
    if (ending == Broker.Ending.DONE) {
      retries.forget(job);
      broker.at(broker.now() + clearTime.getAsLong(), () -> broker.enter(job, JobState.CLEARED));
    } else if (!broker.state(job).isOver() && retries.allow(job, site, ending)) {
      broker.enter(job, JobState.WAITING);
      match(List.of(job), broker.now());
    } else {
      retries.forget(job);
      broker.abort(job, "it failed, with no retry left");
    }
  }
}
