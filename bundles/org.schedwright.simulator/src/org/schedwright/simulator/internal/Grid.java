package org.schedwright.simulator.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.result.Fate;
import org.schedwright.model.internal.result.GridHistory;
import org.schedwright.model.internal.result.Outcome;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.Candidates;
import org.schedwright.simulator.GridSite;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Results;
import org.schedwright.simulator.Route;

/** A broker with its sites: it takes each job from its submission to its last state. */
final class Grid implements Broker {
  private static final Fate NO_QUEUE =
      new Fate(Outcome.REJECTED, "no queue of the broker takes it");
  private static final String CANCELLED = "cancelled by its user";
  private static final int NOWHERE = GridHistory.NO_SITE;

  private record Entrance(IntPredicate takes, Dispatcher dispatcher, Route route) {}

  final GridLayout layout;
  final JobTable workload;
  final JobStates jobs;
  final Services services;
  final Background background;
  final List<GridMember> members = new ArrayList<>();
  final GridClock clock = new GridClock(members);
  final Information information;
  final GridHistory history = new GridHistory();

  private final long opening;
  private final Homes homes;
  private final List<GridSite> published;
  private final boolean anyLocal;
  private final List<Entrance> entrances = new ArrayList<>();
  private final Map<Integer, List<Closure>> reservations = new HashMap<>();
  private final Map<Integer, int[]> largeEnough = new HashMap<>();

  /**
   * By job: its state and since when it has been away from any site's queue, its site, that site's
   * number for it, and its entrance.
   */
  private final JobState[] states;

  private final long[] awaySince;
  private final int[] siteOf;
  private final int[] localOf;
  private final int[] entranceOf;

  /** The jobs that count as waiting in their site's report. */
  private final BitSet booked = new BitSet();

  private IntConsumer learn = job -> {};
  private Optional<Observer> observer = Optional.empty();
  private long lastChange;

  Grid(GridLayout layout, JobTable workload, Services services, long seed) {
    this.layout = layout;
    this.workload = workload;
    this.services = services;
    jobs =
        new JobStates(
            workload,
            layout.sites().stream().mapToInt(site -> site.machine().cores()).max().orElse(0));
    jobs.allowPredictions();
    opening = jobs.firstArrival().orElse(0);
    background = new Background(layout, workload, seed, opening);
    homes = new Homes(layout, workload, seed);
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
    information = new Information(reports, members, background);
    anyLocal = layout.sites().stream().anyMatch(site -> site.local() > 0);
    states = new JobState[jobs.count()];
    // No job waits for one that is not replayed.
    Arrays.setAll(states, job -> jobs.fate[job] == null ? JobState.SUBMITTED : JobState.DONE);
    awaySince = jobs.arrival.clone();
    siteOf = new int[jobs.count()];
    localOf = new int[jobs.count()];
    entranceOf = new int[jobs.count()];
    Stream.of(siteOf, localOf, entranceOf).forEach(column -> Arrays.fill(column, NOWHERE));
  }

  /** Once the broker's steps have made their reservations. */
  void openSites() {
    for (GridLayout.Member site : layout.sites()) {
      int number = members.size();
      members.add(
          new GridMember(
              this,
              number,
              site.machine().withClosures(reservations.getOrDefault(number, List.of())),
              information.reports.get(number)));
    }
  }

  void learnFrom(IntConsumer hook) {
    learn = hook;
  }

  void showTo(Observer watcher) {
    observer = Optional.of(watcher);
  }

  long lastChange() {
    return lastChange;
  }

  void submit(int job) {
    note(job, JobState.SUBMITTED);
    long withdrawn = workload.longs(Schedule.WITHDRAWN).get(job);
    if (withdrawn != LongColumn.MISSING) {
      at(withdrawn, () -> giveUp(job, JobState.CANCELLED, CANCELLED));
    }
    int home = anyLocal || entrances.isEmpty() ? homes.of(job, sitesFor(job)) : NOWHERE;
    if (entrances.isEmpty() || home != NOWHERE && homes.isLocal(job, home)) {
      siteOf[job] = home;
      deliver(job, 1);
      return;
    }
    for (int entrance = 0; entrance < entrances.size(); entrance++) {
      if (entrances.get(entrance).takes.test(job)) {
        entranceOf[job] = entrance;
        entrances.get(entrance).dispatcher.submitted(job);
        return;
      }
    }
    jobs.fate[job] = NO_QUEUE;
    note(job, JobState.ABORTED);
  }

  void note(int job, JobState state) {
    states[job] = state;
    lastChange = now();
    history.add(job, state, now(), siteOf[job]);
  }

  private void deliver(int job, double lasts) {
    GridMember site = members.get(siteOf[job]);
    clock.wake(site);
    observer.ifPresent(watcher -> watcher.brokered(job, awaySince[job], now()));
    localOf[job] = site.receive(job, lasts, entranceOf[job] != NOWHERE || entrances.isEmpty());
    site.cluster.arrive(localOf[job]);
  }

  void queued(int job, int site) {
    book(job);
    note(job, JobState.SCHEDULED);
    information.changed(members.get(site));
  }

  private void book(int job) {
    if (!booked.get(job)) {
      booked.set(job);
      information.reports.get(siteOf[job]).waiting(1, jobs.cores[job], jobs.expected[job]);
    }
  }

  void unbook(int job) {
    if (booked.get(job)) {
      booked.clear(job);
      information.reports.get(siteOf[job]).waiting(-1, jobs.cores[job], jobs.expected[job]);
    }
  }

  /** The job has left its site. */
  void returned(int job, Fate fate, Ending ending) {
    int site = siteOf[job];
    unbook(job);
    awaySince[job] = now();
    information.changed(members.get(site));
    if (states[job].isOver()) {
      return;
    }
    jobs.fate[job] = fate;
    note(job, ending == Ending.DONE ? JobState.DONE : JobState.FAILED);
    if (ending == Ending.DONE) {
      learn.accept(job);
    }
    if (entranceOf[job] != NOWHERE && !services.grants.isRefused(job)) {
      at(now(), () -> entrances.get(entranceOf[job]).dispatcher.returned(job, site, ending));
    } else if (ending != Ending.DONE) {
      note(job, JobState.ABORTED);
    }
  }

  /** A site hears of it at the next whole second. */
  private void giveUp(int job, JobState last, String reason) {
    boolean atSite = states[job] == JobState.SCHEDULED || states[job] == JobState.RUNNING;
    if (atSite && now() % Durations.SECOND != 0) {
      at(JobStates.nextSecond(now()), () -> giveUp(job, last, reason));
      return;
    }
    if (states[job].isOver()) {
      return;
    }
    note(job, last);
    unbook(job);
    if (atSite) {
      clock.wake(members.get(siteOf[job]));
      members.get(siteOf[job]).recall(localOf[job], new Fate(Outcome.KILLED, reason));
    }
    Outcome aborted = jobs.start[job] == LongColumn.MISSING ? Outcome.REJECTED : Outcome.FAILED;
    jobs.fate[job] = new Fate(last == JobState.CANCELLED ? Outcome.KILLED : aborted, reason);
  }

  /** True if the site's attempt is the job's last. */
  boolean isLast(GridMember site, int local) {
    return siteOf[site.origin(local)] == site.number && localOf[site.origin(local)] == local;
  }

  /** For what is left when nothing more can happen. */
  void abandon(int job) {
    if (jobs.fate[job] == null) {
      jobs.fate[job] = new Fate(Outcome.REJECTED, "the policy never started it");
      note(job, JobState.ABORTED);
    }
  }

  private int[] sitesFor(int job) {
    return largeEnough.computeIfAbsent(
        jobs.cores[job],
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
      if (jobs.start[job] != LongColumn.MISSING) {
        jobs.waitAgain(job, Objects.requireNonNull(jobs.fate[job]));
      }
      jobs.fate[job] = null;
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
      information.reports.get(site).expect(jobs.cores[job], jobs.expected[job]);
    }
  }

  @Override
  public void send(int job, double lasts) {
    long arrival = JobStates.nextSecond(now() + homes.transfer(job, siteOf[job]));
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
    clock.at(time, action);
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
    return clock.now();
  }

  @Override
  public Jobs jobs() {
    return jobs;
  }

  @Override
  public RandomGenerator random(String purpose) {
    return services.random(purpose);
  }

  @Override
  public Results results() {
    return services.results;
  }

  @Override
  public Plugins plugins() {
    return services.plugins;
  }
}
