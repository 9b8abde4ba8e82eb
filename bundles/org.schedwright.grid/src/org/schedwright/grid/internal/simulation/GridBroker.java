package org.schedwright.grid.internal.simulation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.Candidates;
import org.schedwright.simulator.Federation;
import org.schedwright.simulator.GridSite;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Results;
import org.schedwright.simulator.Route;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Step;

/** A broker with its sites: it takes each job from its submission to its last state. */
public final class GridBroker implements Broker, Federation.Coordinator {
  private static final Fate NO_QUEUE =
      new Fate(Outcome.REJECTED, "no queue of the broker takes it");
  private static final String CANCELLED = "cancelled by its user";
  private static final int NOWHERE = GridHistory.NO_SITE;

  private record Entrance(IntPredicate takes, Dispatcher dispatcher, Route route) {}

  private final Federation federation;
  private final List<IntConsumer> overHooks = new ArrayList<>();
  private final GridLayout layout;
  private final LongColumn withdrawals;
  private final Jobs jobs;
  private final Background background;
  private final InformationService information;
  private final GridHistory history = new GridHistory();
  private final long opening;
  private final HomeSites homes;
  private final List<GridSite> published;
  private final boolean anyLocal;
  private final List<Entrance> entrances = new ArrayList<>();
  private final Map<Integer, List<Closure>> reservations = new HashMap<>();
  private final Map<Integer, int[]> largeEnough = new HashMap<>();

  /** By job: its state, its site and its entrance. */
  private final JobState[] states;

  private final int[] siteOf;
  private final int[] entranceOf;

  /** The jobs whose present attempt will fail. */
  private final Map<Integer, Ending> doomed = new HashMap<>();

  /** The jobs that count as waiting in their site's report. */
  private final BitSet booked = new BitSet();

  private long lastChange;

  /** The policy's broker steps act here, and its others at each site that has none of its own. */
  public GridBroker(Federation federation, GridLayout layout, Simulation run) {
    this.federation = federation;
    this.layout = layout;
    withdrawals = run.workload().longs(JobFields.WITHDRAWN);
    jobs = federation.jobs();
    opening = federation.opening();
    background = new Background(layout, run.workload(), run.seed(), opening);
    homes = new HomeSites(layout, run.workload(), run.seed());
    List<SiteReport> reports =
        IntStream.range(0, layout.sites().size())
            .mapToObj(
                site ->
                    new SiteReport(
                        layout.sites().get(site),
                        () -> now() - opening,
                        job -> homes.hasData(site, job)))
            .toList();
    published = List.copyOf(reports);
    information = new InformationService(reports, federation, background);
    anyLocal = layout.sites().stream().anyMatch(site -> site.local() > 0);
    states = new JobState[jobs.count()]; // No job waits for one that is not replayed.
    Arrays.setAll(states, job -> federation.hasEnded(job) ? JobState.DONE : JobState.SUBMITTED);
    siteOf = new int[jobs.count()];
    entranceOf = new int[jobs.count()];
    Stream.of(siteOf, entranceOf).forEach(column -> Arrays.fill(column, NOWHERE));
    install(run.policy().steps());
  }

  /** The sites open once the broker's steps have made their reservations. */
  private void install(List<PluginConfig> steps) {
    for (PluginConfig config : steps) {
      if (plugins().get(Step.class, config.id()) instanceof BrokerStep step) {
        federation.declare(step);
        step.installIn(this, new Settings(step, config.settings()));
      }
    }
    List<Federation.Member> members = new ArrayList<>();
    for (GridLayout.Member site : layout.sites()) {
      members.add(
          new Federation.Member(
              site.name(),
              site.machine().withClosures(reservations.getOrDefault(members.size(), List.of())),
              site.steps().orElse(steps)));
    }
    federation.open(members);
  }

  @Override
  public long lastChange() {
    return lastChange;
  }

  @Override
  public void advance(long now) {
    information.catchUp(now);
  }

  @Override
  public void passed(int site) {
    information.changed(site);
  }

  @Override
  public void submitted(int job) {
    note(job, JobState.SUBMITTED);
    if (!withdrawals.isMissing(job)) {
      at(withdrawals.get(job), () -> giveUp(job, JobState.CANCELLED, CANCELLED));
    }
    int home = anyLocal || entrances.isEmpty() ? homes.of(job, sitesFor(job)) : NOWHERE;
    if (entrances.isEmpty() || home != NOWHERE && homes.isLocal(job, home)) {
      siteOf[job] = home;
      deliver(job, 1);
    } else {
      enterQueue(job);
    }
  }

  private void enterQueue(int job) {
    for (int entrance = 0; entrance < entrances.size(); entrance++) {
      if (entrances.get(entrance).takes.test(job)) {
        entranceOf[job] = entrance;
        entrances.get(entrance).dispatcher.submitted(job);
        return;
      }
    }
    federation.end(job, NO_QUEUE);
    note(job, JobState.ABORTED);
  }

  @Override
  public void onOver(IntConsumer hook) {
    overHooks.add(hook);
  }

  private void note(int job, JobState state) {
    boolean leaves = state.isOver() && !states[job].isOver();
    states[job] = state;
    lastChange = now();
    history.add(job, state, now(), siteOf[job]);
    if (leaves) {
      federation.release(job);
      overHooks.forEach(hook -> hook.accept(job));
    }
  }

  private void deliver(int job, double lasts) {
    long swallows =
        entranceOf[job] != NOWHERE || entrances.isEmpty()
            ? layout.sites().get(siteOf[job]).swallows()
            : 0;
    if (swallows == 0 && lasts >= 1) {
      federation.send(job, siteOf[job]);
      return;
    }
    doomed.put(job, swallows > 0 ? Ending.SHALLOW_FAILURE : Ending.DEEP_FAILURE);
    federation.sendCutShort(
        job, siteOf[job], full -> swallows > 0 ? Math.min(full, swallows) : (long) (lasts * full));
  }

  @Override
  public void queued(int job, int site) {
    book(job);
    note(job, JobState.SCHEDULED);
    information.changed(site);
  }

  @Override
  public void started(int job, int site) {
    unbook(job);
    note(job, JobState.RUNNING);
    information.reports.get(site).running(1, jobs.cores(job), expectedEnd(job, site));
    double speed = layout.sites().get(site).speed();
    if (speed != 1 || background.affects(site)) {
      federation.pace(job, work -> background.duration(site, job, now(), work / speed));
    }
  }

  private long expectedEnd(int job, int site) {
    return jobs.start(job)
        + Math.round(jobs.expected(job) / layout.sites().get(site).speed())
        - opening;
  }

  @Override
  public void stopped(int job, int site, long ran) {
    information.reports.get(site).running(-1, jobs.cores(job), expectedEnd(job, site));
    information.reports.get(site).ran(ran);
  }

  @Override
  public void left(int job, int site, Fate fate, boolean started) {
    Optional<Ending> doom = Optional.ofNullable(doomed.remove(job));
    if (!started) {
      returned(job, fate, Ending.SHALLOW_FAILURE);
    } else if (fate.outcome() == Outcome.FAILED || doom.isPresent()) {
      returned(
          job,
          doom.map(kind -> new Fate(Outcome.FAILED, "failed at its site")).orElse(fate),
          doom.orElse(Ending.DEEP_FAILURE));
    } else {
      returned(job, fate, Ending.DONE);
    }
  }

  private void book(int job) {
    if (!booked.get(job)) {
      booked.set(job);
      information.reports.get(siteOf[job]).waiting(1, jobs.cores(job), jobs.expected(job));
    }
  }

  private void unbook(int job) {
    if (booked.get(job)) {
      booked.clear(job);
      information.reports.get(siteOf[job]).waiting(-1, jobs.cores(job), jobs.expected(job));
    }
  }

  /** The job has left its site. */
  private void returned(int job, Fate fate, Ending ending) {
    int site = siteOf[job];
    unbook(job);
    information.changed(site);
    if (states[job].isOver()) {
      return;
    }
    federation.end(job, fate);
    note(job, ending == Ending.DONE ? JobState.DONE : JobState.FAILED);
    if (ending == Ending.DONE) {
      federation.learn(job);
    }
    if (entranceOf[job] != NOWHERE && !federation.isRefused(job)) {
      at(now(), () -> entrances.get(entranceOf[job]).dispatcher.returned(job, site, ending));
    } else if (ending != Ending.DONE) {
      note(job, JobState.ABORTED);
    }
  }

  /** A site hears of it at the next whole second. */
  private void giveUp(int job, JobState last, String reason) {
    boolean atSite = states[job] == JobState.SCHEDULED || states[job] == JobState.RUNNING;
    if (atSite && now() % Durations.SECOND != 0) {
      at(Durations.ceilToSecond(now()), () -> giveUp(job, last, reason));
      return;
    }
    if (states[job].isOver()) {
      return;
    }
    note(job, last);
    unbook(job);
    if (atSite) {
      federation.recall(job, reason);
    }
    Outcome aborted = jobs.start(job) == LongColumn.MISSING ? Outcome.REJECTED : Outcome.FAILED;
    federation.end(job, new Fate(last == JobState.CANCELLED ? Outcome.KILLED : aborted, reason));
  }

  @Override
  public void finish() {
    for (int job = 0; job < states.length; job++) {
      if (!federation.hasEnded(job)) {
        federation.end(job, new Fate(Outcome.REJECTED, "the policy never started it"));
        note(job, JobState.ABORTED);
      }
    }
    results()
        .attach(
            history.at(
                IntStream.range(0, published.size())
                    .mapToObj(
                        number -> {
                          GridSite site = published.get(number);
                          return new GridHistory.Site(
                              site.name(),
                              site.cores(),
                              site.speed(),
                              site.speed() * background.meanPace(number, lastChange));
                        })
                    .toList()));
  }

  private int[] sitesFor(int job) {
    return largeEnough.computeIfAbsent(
        jobs.cores(job),
        cores ->
            IntStream.range(0, published.size())
                .filter(site -> published.get(site).cores() >= cores)
                .toArray());
  }

  @Override
  public void abort(int job, String reason) {
    giveUp(job, JobState.ABORTED, reason);
  }

  @Override
  public void enter(int job, JobState state) {
    if (state == JobState.WAITING) {
      federation.retry(job);

      siteOf[job] = NOWHERE;
    } else if (state == JobState.FAILED) {
      unbook(job);
    } else if (state != JobState.CLEARED) {
      throw new IllegalArgumentException("A step cannot make a job " + state.label());
    }
    note(job, state);
  }

  @Override
  public Candidates candidates(int job) {
    return new Candidates(sitesFor(job).clone());
  }

  @Override
  public void match(int job, int site) {
    siteOf[job] = site;
    note(job, JobState.READY);
    if (information.countsOwn()) {
      book(job);
      information.reports.get(site).expect(jobs.cores(job), jobs.expected(job));
    }
  }

  @Override
  public void send(int job, double lasts) {
    long arrival = Durations.ceilToSecond(now() + homes.transfer(job, siteOf[job]));
    if (arrival == now()) {
      deliver(job, lasts);
    } else {
      at(
          arrival,
          () -> {
            if (!states[job].isOver()) {
              deliver(job, lasts);
            }
          });
    }
  }

  @Override
  public Route open(IntPredicate takes, Function<Route, Dispatcher> dispatcher) {
    var route = new Route();
    entrances.add(new Entrance(takes, dispatcher.apply(route), route));
    return route;
  }

  @Override
  public Route route() {
    if (entrances.isEmpty()) {
      throw new InputException("A step of the broker has no WMS or queue above it.");
    }
    return entrances.get(entrances.size() - 1).route;
  }

  @Override
  public void reserve(int site, Closure reservation) {
    reservations.computeIfAbsent(site, unseen -> new ArrayList<>()).add(reservation);
  }

  @Override
  public void publishEvery(long period, boolean countsOwn) {
    information.every(period, countsOwn);
  }

  @Override
  public void at(long time, Runnable action) {
    federation.at(time, action);
  }

  @Override
  public JobState state(int job) {
    return states[job];
  }

  @Override
  public List<GridSite> sites() {
    return published;
  }

  @Override
  public long opening() {
    return opening;
  }

  @Override
  public long now() {
    return federation.now();
  }

  @Override
  public Jobs jobs() {
    return jobs;
  }

  @Override
  public RandomGenerator random(String purpose) {
    return federation.random(purpose);
  }

  @Override
  public Results results() {
    return federation.results();
  }

  @Override
  public Plugins plugins() {
    return federation.plugins();
  }
}
