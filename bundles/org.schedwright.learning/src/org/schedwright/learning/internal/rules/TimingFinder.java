package org.schedwright.learning.internal.rules;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Holders;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.audit.Sightings;
import org.schedwright.learning.internal.audit.WeeklyHours;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;

/**
 * Finds when the site lets jobs start and end: the hours of a class, the scheduler's cycle, and a
 * grace time.
 */
public final class TimingFinder {
  private static final int HOURS = WeeklyHours.HOURS;
  private static final double LEAST = 0.005;

  /** A closed hour has at most this part of the starts of a mean hour. */
  private static final double QUIET = 0.35;

  private static final int[] PERIODS = {3600, 1800, 900, 600, 300, 180, 120, 60, 30, 20, 15, 10};
  private static final long LONGEST_GRACE = Durations.HOUR;

  private final History history;

  public TimingFinder(History history) {
    this.history = history;
  }

  /**
   * For each queue and each class of long jobs, the hours in which it waits with room and hardly
   * ever starts.
   */
  public List<Rule> hours(Sightings evidence) {
    LogClock clock = history.jobs.clock();
    int[] starts = history.byStart;
    int[] kept = Rows.all(evidence.size());
    var cells = new WeeklyHours(clock, "none", "none");
    int[] startCells = Arrays.stream(starts).map(job -> cells.cell(history.start[job])).toArray();
    int[] keptCells = Arrays.stream(kept).map(i -> cells.cell(evidence.times()[i])).toArray();
    Stream<Holders> queues =
        Stream.of(JobFields.QUEUE, JobFields.PARTITION)
            .flatMap(
                field ->
                    history.jobs.texts(field).names().stream()
                        .limit(40)
                        .map(name -> new Holders(field.id(), name, 0)));
    return Stream.concat(
            queues, CeilingFinder.kinds(history).stream().filter(kind -> kind.longer() > 0))
        .flatMap(
            who -> {
              int[] members = who.codes(history.jobs);
              double[] gains = new double[2 * HOURS];
              int[] begun = new int[gains.length];
              IntStream.range(0, starts.length)
                  .filter(i -> members[starts[i]] >= 0)
                  .forEach(i -> begun[startCells[i]]++);
              IntStream.range(0, kept.length)
                  .filter(i -> members[evidence.jobs()[kept[i]]] >= 0)
                  .forEach(i -> gains[keptCells[i]] += evidence.weight());
              double daily = Arrays.stream(begun).sum() / 7.0;
              for (int cell = 0; cell < gains.length; cell++) {
                // A start in a closed hour would have been put off by some hours.
                boolean busy = begun[cell] / (cell < HOURS ? 5.0 : 2.0) > QUIET * daily / HOURS;
                gains[cell] =
                    busy
                        ? Double.NEGATIVE_INFINITY
                        : gains[cell] - 8.0 * Durations.HOUR * begun[cell];
              }
              return hours(who, gains)
                  .filter(rule -> occasions(rule, members, evidence).standOut(1))
                  .stream();
            })
        .toList();
  }

  private Occasions occasions(Rule rule, int[] members, Sightings evidence) {
    PluginConfig config = rule.premises().get(0);
    var hours =
        new WeeklyHours(
            history.jobs.clock(),
            Premises.text(config, "weekdays"),
            Premises.text(config, "weekends"));
    var occasions = new Occasions(history);
    Arrays.stream(history.byStart)
        .filter(job -> members[job] >= 0)
        .forEach(
            job -> occasions.started(!hours.isOpen(history.start[job]), 0, history.start[job]));
    IntStream.range(0, evidence.size())
        .filter(i -> members[evidence.jobs()[i]] >= 0)
        .forEach(
            i ->
                occasions.waited(
                    !hours.isOpen(evidence.times()[i]), 0, evidence.times()[i], evidence.weight()));
    return occasions;
  }

  private record Closed(int from, int length, double gain) {
    String open() {
      return length == 0 ? "0-24" : length == HOURS ? "none" : (from + length) % HOURS + "-" + from;
    }

    String words() {
      return length == 0
          ? "at any hour"
          : length == HOURS ? "never" : "from " + open().replace("-", ":00 to ") + ":00";
    }
  }

  private Optional<Rule> hours(Holders who, double[] gains) {
    Closed weekdays = closed(gains, 0);
    Closed weekends = closed(gains, HOURS);
    double evidence = (weekdays.gain + weekends.gain) / history.totalWait;
    return evidence < LEAST || weekdays.length + weekends.length > 2 * HOURS - 2
        ? Optional.empty()
        : Optional.of(
            Rule.fact(
                "hours",
                "hours " + who,
                "On weekdays, "
                    + (who.longer() > 0 ? "" : "the jobs of ")
                    + who.describe()
                    + " start "
                    + weekdays.words()
                    + ", and at weekends "
                    + weekends.words()
                    + ".",
                List.of(
                    who.config("hours")
                        .with("weekdays", weekdays.open())
                        .with("weekends", weekends.open())),
                evidence));
  }

  private static Closed closed(double[] gains, int offset) {
    var best = new Closed(0, 0, 0);
    for (int from = 0; from < HOURS; from++) {
      double gain = 0;
      for (int length = 1; length <= HOURS; length++) {
        gain += gains[offset + (from + length - 1) % HOURS];
        best = gain > best.gain ? new Closed(from, length, gain) : best;
      }
    }
    return best;
  }

  /** The longest period on whose ticks nearly all starts fall, while submissions do not. */
  public Optional<Rule> cycle() {
    int[] jobs = history.byStart;
    for (int period : PERIODS) {
      int[] starts = phases(jobs, history.start, period);
      int phase =
          IntStream.range(0, period).reduce((a, b) -> starts[b] > starts[a] ? b : a).orElseThrow();
      if (starts[phase] > 0.8 * jobs.length
          && phases(jobs, history.arrival, period)[phase] < 0.5 * jobs.length) {
        return Optional.of(cycle(period, phase));
      }
    }
    // With no fixed ticks, the quickest starts show half a cycle or so.
    long quick =
        Arrays.stream(jobs)
                .mapToLong(history::waited)
                .sorted()
                .skip(jobs.length / 10)
                .findFirst()
                .orElse(0)
            / Durations.SECOND;
    return quick < 3 || quick > 300
        ? Optional.empty()
        : Optional.of(cycle((int) (4 * quick), 0).asGuess(true));
  }

  private static int[] phases(int[] jobs, long[] times, int period) {
    int[] counts = new int[period];
    Arrays.stream(jobs)
        .forEach(job -> counts[Math.floorMod(times[job] / Durations.SECOND, period)]++);
    return counts;
  }

  private Rule cycle(int period, int phase) {
    return Rule.fact(
        "cycle",
        "cycle",
        "The scheduler looks at the queue every "
            + Durations.format(period * Durations.SECOND)
            + ".",
        List.of(PluginConfig.of("cycle").with("period", period + " s").with("phase", phase + " s")),
        period * Durations.SECOND / 2.0 * history.byStart.length / history.totalWait);
  }

  public Optional<Rule> grace() {
    long[] over =
        Arrays.stream(history.byStart)
            .mapToLong(job -> history.end[job] - history.start[job] - history.limit[job])
            .filter(time -> time > 0 && time <= LONGEST_GRACE)
            .sorted()
            .toArray();
    if (over.length < Math.max(10, history.byStart.length / 200)) {
      return Optional.empty();
    }
    long minutes = (over[over.length * 9 / 10] + Durations.MINUTE - 1) / Durations.MINUTE;
    return Optional.of(
        Rule.fact(
            "grace",
            "grace",
            "Jobs may run " + minutes + " min past their time limit.",
            List.of(PluginConfig.of("grace").with("grace", minutes + " min")),
            LEAST));
  }
}
