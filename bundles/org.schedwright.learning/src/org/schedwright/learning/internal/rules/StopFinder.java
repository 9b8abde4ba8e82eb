package org.schedwright.learning.internal.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.learning.internal.audit.DailyTimes;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** Finds the times in which no job started, though several users' jobs could have. */
public final class StopFinder {
  private static final long SHORTEST = 15 * Durations.MINUTE;

  /** When a stop is over, the jobs that waited for it start within this time. */
  private static final long BURST = 5 * Durations.MINUTE;

  /** With jobs still running, a pause must be this long, and concern more users. */
  private static final long SHORTEST_PAUSE = Durations.HOUR;

  private static final int MOST = 400;

  /**
   * @param likely when it probably began; its time begins as early as it can have
   */
  private record Stop(Span time, long likely, boolean announced, boolean empty, double waited) {}

  /** A shorter stop that ends this near a daily drain is that drain. */
  private static final long DRAIN = 2 * Durations.HOUR;

  private static final long NEAR = 20 * Durations.MINUTE;

  private final History history;
  private final StepFunction used;
  private final int cores;
  private final TextColumn users;

  public StopFinder(History history, int cores) {
    this.history = history;
    this.cores = cores;
    used = history.inUse(History.CORES);
    users = history.jobs.texts(JobFields.USER);
  }

  /** Announced stops, sudden outages, and pauses of the scheduler: those of which there are any. */
  public List<Rule> rules(Premises known) {
    List<DailyTimes> drains = DailyTimes.of(known, history.jobs);
    Predicate<Stop> isDrain =
        stop ->
            stop.time.length() < DRAIN
                && drains.stream()
                    .anyMatch(
                        times -> times.around(stop.time.to() - NEAR).to() <= stop.time.to() + NEAR);
    List<Stop> stops = new ArrayList<>();
    int[] order = history.byStart;
    long lastEnd = Long.MIN_VALUE;

    for (int i = 1; i < order.length && history.start[order[i - 1]] <= history.lastArrival; i++) {
      lastEnd = Math.max(lastEnd, history.end[order[i - 1]]);
      if (history.start[order[i]] - history.start[order[i - 1]] >= SHORTEST) {
        within(i, lastEnd).filter(isDrain.negate()).ifPresent(stops::add);
      }
    }
    List<Stop> kept =
        stops.stream()
            .sorted(Comparator.comparingDouble(stop -> -stop.waited))
            .limit(MOST)
            .sorted(Comparator.comparingLong(stop -> stop.time.from()))
            .toList();
    return Stream.of(
            rule(
                "stop",
                "announced stop",
                "The machine was drained for ",
                kept.stream().filter(Stop::announced)),
            rule(
                "outage",
                "outage",
                "The machine stood empty while jobs waited, with no sign of draining, in ",
                kept.stream().filter(stop -> stop.empty && !stop.announced)),
            rule(
                "outage",
                "pause",
                "Jobs ran on, and none started though there was room, in ",
                kept.stream().filter(stop -> !stop.empty)))
        .flatMap(Optional::stream)
        .toList();
  }

  /** True for stops and outages, in which the machine stood empty. In a pause, jobs ran on. */
  public static boolean closesMachine(Rule rule) {
    return rule.key().matches("announced stop|outage");
  }

  /** In the gap before the start at this place. */
  private Optional<Stop> within(int place, long lastEnd) {
    long gap = history.start[history.byStart[place - 1]];
    long to = history.start[history.byStart[place]];
    boolean empty = to - lastEnd >= SHORTEST;
    int[] released =
        IntStream.range(place, history.byStart.length)
            .map(i -> history.byStart[i])
            .takeWhile(job -> history.start[job] <= to + BURST)
            .filter(job -> history.arrival[job] <= to - SHORTEST)
            .toArray();
    if (empty) {
      boolean shared =
          owners(released) > 1
              || released.length > 0 && history.waiting.peak(to - 1, to) > released.length + 1;
      return shared ? Optional.of(ofEmpty(place, lastEnd, to)) : Optional.empty();
    }
    int free = cores - used.peak(to - SHORTEST_PAUSE, to);
    int[] couldHave =
        Rows.where(
            released,
            job -> history.cores(job) <= free && history.arrival[job] <= to - SHORTEST_PAUSE / 2);
    long earlier = to - SHORTEST_PAUSE;
    return gap < earlier && owners(couldHave) > 2 && isUnprompted(to)
        ? Optional.of(
            new Stop(
                new Span(gap + Durations.SECOND, to),
                gap + Durations.SECOND,
                false,
                false,
                (double) couldHave.length * (to - gap)))
        : Optional.empty();
  }

  /** Starts that follow an end at once are those of a scheduler at work. */
  private boolean isUnprompted(long time) {
    return used.peak(time - Durations.MINUTE, time - Durations.MINUTE + 1)
            <= used.peak(time - 1, time)
        && !history.endsAt(time);
  }

  private long owners(int[] jobs) {
    return Arrays.stream(jobs)
        .map(job -> users.isMissing(job) ? -1 - job : users.code(job))
        .distinct()
        .count();
  }

  /** It was announced if hardly a job of the days before had a limit that reached through it. */
  private Stop ofEmpty(int place, long lastEnd, long to) {
    long from = lastEnd;
    double crossing = 0;
    double work = 0;
    for (int i = place - 1;
        i >= 0 && history.start[history.byStart[i]] > lastEnd - Durations.WEEK;
        i--) {
      int job = history.byStart[i];
      long due = history.start[job] + history.limit[job];
      if (due >= lastEnd - Durations.HOUR && history.end[job] > lastEnd - Durations.DAY) {
        work += history.cores(job);
        if (due > to - SHORTEST || isCutShort(job, lastEnd)) {
          crossing += history.cores(job);
        } else {
          from = Math.max(from, due);
        }
      }
    }
    boolean announced = crossing <= 0.1 * work;
    return new Stop(
        new Span(announced ? from : lastEnd, to),
        announced ? beginning(place, from, lastEnd, to) : lastEnd,
        announced,
        true,
        history.waiting.mean(lastEnd, to) * (to - lastEnd));
  }

  /**
   * It began after the last limit ran out, and before that of a job which had room and was kept
   * back would have. Of those times, a whole hour is likeliest.
   */
  private long beginning(int place, long earliest, long lastEnd, long to) {
    long latest = to - SHORTEST;
    for (int i = place;
        i < history.byStart.length && history.start[history.byStart[i]] < to + Durations.DAY;
        i++) {
      int job = history.byStart[i];
      long arrival = history.arrival[job];
      boolean hadRoom =
          arrival + history.limit[job] > earliest
              && used.peak(arrival, arrival + 1) + history.cores(job) <= cores;
      long due =
          (hadRoom ? arrival : Math.max(arrival, lastEnd)) + history.limit[job] - Durations.SECOND;
      latest = due >= earliest ? Math.min(latest, due) : latest;
    }
    long middle = Durations.floorToSecond((earliest + latest) / 2);
    long hour = Math.round((double) middle / Durations.HOUR) * Durations.HOUR;
    return hour >= earliest && hour <= latest ? hour : Math.max(earliest, middle);
  }

  private boolean isCutShort(int job, long lastEnd) {
    return history.end[job] == lastEnd
        && history.start[job] + history.limit[job] > lastEnd
        && used.peak(lastEnd - 1, lastEnd) > history.cores(job);
  }

  private Optional<Rule> rule(String kind, String noun, String opening, Stream<Stop> found) {
    List<Stop> stops = found.toList();
    if (stops.isEmpty()) {
      return Optional.empty();
    }
    Stop longest = Collections.max(stops, Comparator.comparingLong(stop -> stop.time.length()));
    String days =
        stops.stream().map(stop -> history.day(stop.likely)).collect(Collectors.joining(", "));
    String when =
        stops.size() > 4 ? ". The longest began on " + history.day(longest.likely) : ", on " + days;
    String total =
        Durations.format(stops.stream().mapToLong(stop -> stop.time.to() - stop.likely).sum());
    String statement =
        opening + Unit.count(stops.size(), noun) + " of about " + total + " in all" + when + ".";
    double evidence = stops.stream().mapToDouble(Stop::waited).sum() / history.totalWait;
    List<PluginConfig> earliest = stops.stream().map(stop -> part(stop, stop.time.from())).toList();
    List<PluginConfig> likely = stops.stream().map(stop -> part(stop, stop.likely)).toList();
    Rule likelier = Rule.fact(kind, noun, statement, likely, evidence);
    return Optional.of(
        Rule.fact(kind, noun, statement, earliest, evidence).likelierAs(Optional.of(likelier)));
  }

  private PluginConfig part(Stop stop, long from) {
    return stop.announced
        ? new PluginConfig(
            "maintenance",
            Map.of("from", history.date(from), "length", Durations.exact(stop.time.to() - from)))
        : new PluginConfig(
            "outage",
            Map.of(
                "from",
                history.date(from),
                "until",
                history.date(stop.time.to()),
                "drains",
                "true"));
  }
}
