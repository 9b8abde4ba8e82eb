package org.schedwright.learning.internal.audit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.Jobs;

/**
 * Goes through the record from its end to its beginning, and says at each moment what each waiting
 * job was waiting for. Backwards, a job that is known to be held can be left out of all earlier
 * moments.
 */
public final class Walk {
  /** A deep queue is looked at less often, so that a walk costs about so many verdicts at most. */
  private static final int VERDICTS = 10_000_000;

  static final String DRAINING = "draining for a stop";
  static final String MISSING = "part of the machine was missing";

  /** A real scheduler may take this long to act. */
  private static final long LATENCY = 2 * Durations.MINUTE;

  /** Hears of a verdict that holds from {@link Walk#now} to {@link Walk#until}. */
  @FunctionalInterface
  public interface Visitor {
    void visit(Walk walk, int job, WaitCause cause);
  }

  private record Hours(PluginConfig source, int[] holders, WeeklyHours hours) {}

  public final History history;
  public long now;
  public long until;

  /** For the present verdict: the premise behind it, if any, and a few words. */
  private @Nullable PluginConfig premise;

  private String detail = "";
  private @Nullable Ceiling ceiling;

  private final Premises premises;
  private final RecordedPool[] pools;
  private final RecordedPool[] poolOf;
  private final Ceiling[] ceilings;
  private final Hours[] hours;
  private final DailyTimes[] drains;
  private final @Nullable PluginConfig drainSource;
  private final Stops stops;
  private final NodeRoom nodes;
  private final int[] parents;
  private final long[] lengths;
  private final long latency;
  private final boolean strict;
  private final boolean greedy;
  private final SortedJobs waiting;
  private long nextStart = Long.MAX_VALUE;
  private boolean acted;
  private long bookedAt = Long.MIN_VALUE;
  private long booked;

  public Walk(History history, Premises premises) {
    this.history = history;
    this.premises = premises;
    long grace =
        premises.of("grace").stream().mapToLong(config -> Premises.duration(config, "grace")).sum();
    lengths = Arrays.stream(history.limit).map(limit -> limit + grace).toArray();
    long[] ends = new long[lengths.length];
    Arrays.setAll(ends, row -> history.start[row] + lengths[row]);
    List<PluginConfig> configs = premises.of(Premises.POOL);
    pools =
        configs.stream()
            .map(config -> new RecordedPool(history, config, ends))
            .toArray(RecordedPool[]::new);
    TextColumn partitions =
        history.jobs.texts(
            history.jobs.has(JobFields.PARTITION) ? JobFields.PARTITION : JobFields.QUEUE);
    Map<String, Integer> places = new HashMap<>();
    for (int pool = configs.size() - 1; pool >= 0; pool--) {
      for (String name : Setting.names(Premises.text(configs.get(pool), "partitions"))) {
        places.put(name, pool);
      }
    }
    int[] byCode =
        partitions.names().stream()
            .mapToInt(name -> places.getOrDefault(name.split(",")[0], 0))
            .toArray();
    poolOf =
        IntStream.range(0, ends.length)
            .mapToObj(row -> pools[partitions.isMissing(row) ? 0 : byCode[partitions.code(row)]])
            .toArray(RecordedPool[]::new);
    ceilings = Ceiling.of(history, premises);
    Function<PluginConfig, WeeklyHours> open =
        config ->
            new WeeklyHours(
                history.jobs.clock(),
                Premises.text(config, "weekdays"),
                Premises.text(config, "weekends"));
    hours =
        premises.of("hours").stream()
            .map(
                config ->
                    new Hours(config, Holders.of(config).codes(history.jobs), open.apply(config)))
            .toArray(Hours[]::new);
    drains = DailyTimes.of(premises, history.jobs).toArray(DailyTimes[]::new);
    drainSource = drains.length == 0 ? null : premises.of(DailyTimes.ID).get(0);
    nodes = new NodeRoom(history);
    stops = new Stops(premises.closures(history.jobs));
    latency =
        Math.max(
            LATENCY,
            premises.of("cycle").stream()
                .mapToLong(config -> Premises.duration(config, "period"))
                .sum());
    parents = premises.has(Premises.CHAINS) ? Chains.parents(history, premises) : new int[0];
    strict = premises.has(Premises.STRICT);
    greedy = premises.has(Premises.GREEDY);
    waiting = new SortedJobs(ranks());
  }

  private long[] ranks() {
    long[] ranks = history.arrival.clone();
    TextColumn queues =
        history.jobs.texts(
            history.jobs.has(JobFields.QUEUE) ? JobFields.QUEUE : JobFields.PARTITION);
    for (PluginConfig rank : premises.of(HeadStarts.ID)) {
      var starts =
          new HeadStarts(
              HeadStarts.PER_CORE.read(rank.settings()),
              HeadStarts.PER_LIMIT.read(rank.settings()),
              HeadStarts.QUEUES.read(rank.settings()),
              queues.names());
      Arrays.setAll(
          ranks,
          row ->
              ranks[row]
                  - starts.headStart(history.cores(row), history.limit[row], queues.code(row)));
    }
    return ranks;
  }

  /** It can be run once. */
  public void run(Visitor visitor, Progress progress) {
    int[] arrived = {history.byArrival.length};
    int[] started = arrived.clone();
    int[] ended = arrived.clone();
    long credit = 0;
    until = history.span.to();
    for (now = until;
        arrived[0] > 0;
        now =
            Math.max(
                Math.max(
                    latest(history.byArrival, arrived, history.arrival),
                    latest(history.byStart, started, history.start)),
                Math.max(latest(history.byEnd, ended, history.end), boundaryBefore(now)))) {
      acted = latest(history.byStart, started, history.start) == now;
      credit += 4 + VERDICTS / (3 * history.byStart.length);
      if (credit >= waiting.size() || until - now > Durations.HOUR) {
        credit = 0;
        look(visitor);
        until = now;
      }
      nextStart = acted ? now : nextStart;
      undo(history.byEnd, ended, history.end, job -> count(job, 1));
      undo(
          history.byStart,
          started,
          history.start,
          job -> {
            count(job, -1);
            waiting.add(job);
          });
      undo(history.byArrival, arrived, history.arrival, waiting::remove);
      if (arrived[0] % 1024 == 0) {
        progress.report(1 - (double) arrived[0] / history.byArrival.length);
      }
    }
  }

  private long boundaryBefore(long time) {
    long drained =
        drains.length == 0 || waiting.size() == 0
            ? Long.MIN_VALUE
            : drains[0].around(time - 1).from();
    return Math.max(
        Math.max(drained, stops.changeBefore(time)),
        hours.length == 0 || waiting.size() == 0
            ? Long.MIN_VALUE
            : hours[0].hours.nextHour(time - 1) - Durations.HOUR);
  }

  private static long latest(int[] order, int[] count, long[] times) {
    return count[0] == 0 ? Long.MIN_VALUE : times[order[count[0] - 1]];
  }

  private void undo(int[] order, int[] count, long[] times, IntConsumer action) {
    while (latest(order, count, times) == now) {
      action.accept(order[--count[0]]);
    }
  }

  private void count(int job, int sign) {
    poolOf[job].add(job, sign);
    nodes.add(job, sign);
    for (Ceiling one : ceilings) {
      one.add(job, sign);
    }
  }

  private void look(Visitor visitor) {
    stops.moveTo(now);
    for (RecordedPool pool : pools) {
      pool.begin(pool == pools[0] ? stops.closedCores() : 0);
    }
    for (int place = 0; place < waiting.size(); ) {
      int job = waiting.get(place);
      int size = waiting.size();
      premise = null;
      detail = "";
      ceiling = null;
      visitor.visit(this, job, verdict(job));
      place += size == waiting.size() ? 1 : 0;
    }
  }

  private WaitCause verdict(int job) {
    if (stops.isStopped() || poolOf[job].isTooSmallFor(job)) {
      detail = stops.isStopped() ? "a stop" : MISSING;
      return WaitCause.OUTAGE;
    }
    if (isLimited(job)) {
      return WaitCause.LIMIT;
    }
    if (parents.length > 0 && parents[job] != Jobs.NONE && history.end[parents[job]] > now) {
      return WaitCause.FOLLOWING;
    }
    return ofRoom(job, poolOf[job]);
  }

  private boolean isLimited(int job) {
    for (Ceiling one : ceilings) {
      if (one.blocks(job, now)) {
        ceiling = one;
        premise = one.source;

        return true;
      }
    }
    for (Hours one : hours) {
      if (one.holders[job] >= 0 && !one.hours.isOpen(now)) {
        premise = one.source;
        detail = "outside its hours";
        return true;
      }
    }
    for (DailyTimes one : drains) {
      if (one.bars(now, history.limit[job])
          && bookedThrough(one) + history.cores(job) > one.spare) {
        premise = drainSource;
        detail = "the daily drain";
        return true;
      }
    }
    return false;
  }

  /** The cores of the running jobs that are due after the next drain. */
  private long bookedThrough(DailyTimes drain) {
    if (bookedAt != now) {
      long next = drain.around(now).to();
      bookedAt = now;
      booked =
          running()
              .filter(other -> history.start[other] + history.limit[other] > next)
              .mapToLong(history::cores)
              .sum();
    }
    return booked;
  }

  private IntStream running() {
    return Stream.of(pools)
        .flatMapToInt(one -> IntStream.range(0, one.running.size()).map(one.running::get));
  }

  private WaitCause ofRoom(int job, RecordedPool pool) {

    boolean fits = pool.fits(job) && nodes.fits(job);
    if (!fits || now + lengths[job] > stops.next()) {
      pool.head = pool.head == Jobs.NONE ? job : pool.head;
      return lack(job, pool, fits);
    }
    if (yields(job, pool)) {
      return strict ? WaitCause.PRIORITY : WaitCause.GAP;
    }
    return isPrompt(job) ? WaitCause.CYCLE : WaitCause.UNEXPLAINED;
  }

  private boolean yields(int job, RecordedPool pool) {
    return pool.head != Jobs.NONE
        && (strict || !greedy && pool.delaysHead(job, now, lengths, stops.next()));
  }

  /** True if the job starts about now, or the scheduler has yet to act on what has changed. */
  private boolean isPrompt(int job) {
    return history.start[job] - now <= latency || !acted && nextStart - now <= latency;
  }

  private WaitCause lack(int job, RecordedPool pool, boolean fits) {
    if (fits || pool.fitsWithClosed(job)) {
      detail = fits ? DRAINING : MISSING;
      return WaitCause.OUTAGE;
    }
    return WaitCause.RESOURCES;
  }

  /** The id of the kind of premise behind the present verdict, or that premise itself. */
  public Object ground(WaitCause cause) {
    return switch (cause) {
      case LIMIT -> Objects.requireNonNullElse(premise, "");
      case OUTAGE ->
          detail.equals(MISSING)
              ? "capacity"
              : detail.equals(DRAINING) || stops.isAnnounced() ? "stop" : "outage";
      case FOLLOWING -> "chain";
      case CYCLE -> "cycle";
      default -> "";
    };
  }

  /** Of the present verdict. */
  public String detail(int job, WaitCause cause) {
    return switch (cause) {
      case RESOURCES ->
          poolOf[job].fits(job)
              ? "what was free was scattered over nodes"
              : poolOf[job].lacking(job);
      case FOLLOWING -> "job " + history.jobs.id(parents[job]);
      default -> detail;
    };
  }

  /** The limit behind the present verdict, if it is one. */
  public Optional<BindingLimit> limit() {
    Ceiling binding = ceiling;
    return binding == null ? Optional.empty() : Optional.of(binding.limit);
  }

  /**
   * The jobs behind the present verdict: those that held what it lacked, or the one that it gave
   * way to.
   */
  public IntStream inTheWay(int job, WaitCause cause) {
    RecordedPool pool = poolOf[job];
    Ceiling binding = ceiling;
    return switch (cause) {
      case RESOURCES -> IntStream.range(0, pool.running.size()).map(pool.running::get);
      case LIMIT -> running().filter(other -> binding != null && binding.areFellows(job, other));
      case FOLLOWING -> IntStream.of(parents[job]);
      case GAP, PRIORITY -> IntStream.of(pool.head);
      default -> IntStream.empty();
    };
  }

  /** True for the first job that lacks room, if jobs behind it have just started at its cost. */
  boolean wasOvertaken(int job) {
    RecordedPool pool = poolOf[job];
    return acted
        && !greedy
        && pool.head == job
        && now + lengths[job] <= stops.next()
        && pool.shadow(now, other -> history.start[other] == now && waiting.precedes(job, other))
                + latency
            < pool.shadow(now, other -> false);
  }

  /** Leaves the present job out of all earlier moments. */
  void forget(int job) {
    waiting.remove(job);
    if (poolOf[job].head == job) {
      poolOf[job].head = Jobs.NONE;
    }
  }

  long length(int job) {
    return lengths[job];
  }
}
