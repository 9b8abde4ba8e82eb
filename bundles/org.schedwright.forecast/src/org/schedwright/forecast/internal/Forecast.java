package org.schedwright.forecast.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Trust;
import org.schedwright.forecast.internal.errors.Backtest;
import org.schedwright.forecast.internal.errors.Band;
import org.schedwright.forecast.internal.errors.ErrorCorrection;
import org.schedwright.forecast.internal.errors.Sample;
import org.schedwright.forecast.internal.futures.ForecastSite;
import org.schedwright.forecast.internal.futures.FutureWaits;
import org.schedwright.forecast.internal.futures.Moment;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.Words;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/** When each waiting job should start. Waits are milliseconds from now. */
public final class Forecast {
  static final Field JOB = new Field("job", "Job", Unit.TEXT, "Its id in the log.");
  static final Field STARTS_IN =
      new Field("startsIn", "Starts in", Unit.DURATION, "The median wait from now.");

  static final Metric START = new Metric(STARTS_IN, Metric.Better.LOWER);

  static final Field EARLIEST =
      new Field("earliest", "Earliest", Unit.DURATION, "One job in ten starts sooner.");
  static final Field LATEST =
      new Field("latest", "Latest", Unit.DURATION, "One job in ten starts later.");
  static final Field BY_REQUESTS =
      new Field(
          "byRequests",
          "By requests",
          Unit.DURATION,
          "In one replay that believes the time limits.");
  static final Field REASON =
      new Field("reason", "Why not sooner", Unit.TEXT, "What it is waiting for now.");

  /** One that is held, or can never run, has no figures. The public reason names nobody. */
  public record Entry(int job, Band band, double byRequests, String reason, String publicReason) {
    boolean isDated() {
      return !Double.isNaN(band.median());
    }
  }

  final Moment moment;
  final FutureWaits futureWaits;
  private final ErrorCorrection correction;
  private final List<Entry> entries = new ArrayList<>();

  /** The correction is for this moment, or was made for the same site without a planned stop. */
  public Forecast(
      ForecastSite model, long now, int futures, ErrorCorrection correction, Progress progress) {
    this.correction = correction;
    moment = new Moment(model, now);
    futureWaits = FutureWaits.of(moment, futures, Parallel.cores(), progress);
    var reasons = new Reasons(moment, true);
    var unnamed = new Reasons(moment, false);
    Iterator<Sample> samples = Sample.of(futureWaits, futureWaits.runnable()).iterator();
    for (int place = 0; place < moment.waiting.length; place++) {
      int job = moment.waiting[place];
      double believed = futureWaits.byRequests()[place];
      entries.add(
          new Entry(
              job,
              Double.isNaN(believed)
                  ? Band.NONE
                  : correction.band(samples.next()).map(wait -> possible(job, wait)),
              believed,
              reasons.of(place),
              unnamed.of(place)));
    }
    Arrays.stream(moment.held)
        .forEach(
            job ->
                entries.add(
                    new Entry(
                        job, Band.NONE, Double.NaN, reasons.ofHeld(job), unnamed.ofHeld(job))));
    entries.sort(Comparator.comparingDouble(entry -> entry.band.median()));
  }

  /**
   * A correction must not put a start before the job's own time, or where its limit reaches into a
   * stop of the whole machine.
   */
  private double possible(int job, double wait) {
    long start =
        Math.max(
            moment.now + Math.round(wait / Durations.SECOND) * Durations.SECOND,
            moment.arrival(job));
    for (Closure stop :
        moment.machine.closures().stream()
            .filter(
                one ->
                    one.kind() == Closure.Kind.MAINTENANCE
                        && one.count() == 0
                        && one.group().isEmpty())
            .sorted(Comparator.comparingLong(Closure::from))
            .toList()) {
      start = start + past().limit[job] > stop.from() && start < stop.to() ? stop.to() : start;
    }
    return start - moment.now;
  }

  Past past() {
    return moment.model.past();
  }

  /** The soonest first. */
  public List<Entry> entries() {
    return entries;
  }

  List<Entry> dated() {
    return entries.stream().filter(Entry::isDated).toList();
  }

  public Backtest backtest() {
    return correction.backtest();
  }

  String trust() {
    if (!past().hasHistory()) {
      return "There is no history of ended jobs, so these times rest on the time limits alone, and are likely too late.";
    }
    return (correction.corrects() ? "" : "The intervals are those of the futures alone. ")
        + backtest().statement();
  }

  /** Only intervals that past errors have corrected are vouched for. */
  Trust vouched() {
    if (!past().hasHistory()) {
      return Trust.NONE;
    }
    return correction.corrects() || dated().isEmpty() ? Trust.SIZE : Trust.DIRECTION;
  }

  /** The job, or the tasks of the array. It fails, and says why, if none of them waits. */
  List<Entry> find(String id) {
    JobTable jobs = past().jobs;
    List<Entry> found =
        entries.stream()
            .filter(
                entry -> jobs.id(entry.job).equals(id) || jobs.id(entry.job).startsWith(id + "_"))
            .toList();
    if (found.isEmpty()) {
      int job =
          IntStream.range(0, jobs.size())
              .filter(row -> jobs.id(row).equals(id) && past().submit[row] <= moment.now)
              .max()
              .orElseThrow(
                  () ->
                      new InputException(
                          "There is no job \"" + id + "\" in the log by " + date(0) + "."));
      throw new InputException(
          "Job "
              + id
              + " is not waiting at "
              + date(0)
              + ": "
              + (past().start[job] <= moment.now
                  ? "it started at " + jobs.clock().format(past().start[job])
                  : "it has left the queue")
              + ".");
    }
    return found;
  }

  String date(double wait) {
    return past().jobs.clock().format(moment.now + (long) wait);
  }

  /** Until the last of the jobs that wait now has started. */
  Band drained() {
    Band raw = Band.of(futureWaits.drained());
    ToDoubleFunction<ToDoubleFunction<Band>> last =
        part ->
            Math.max(
                part.applyAsDouble(raw),
                dated().stream().map(Entry::band).mapToDouble(part).max().orElse(0));
    return new Band(
        last.applyAsDouble(Band::earliest),
        last.applyAsDouble(Band::median),
        last.applyAsDouble(Band::latest));
  }

  String summary() {
    List<Entry> dated = dated();
    String state =
        "At "
            + date(0)
            + ", "
            + Unit.count(moment.running.length, "job", "runs", "run")
            + " and "
            + Unit.count(entries.size())
            + Words.agreeing(entries.size(), " waits", " wait")
            + (dated.size() < entries.size()
                ? ", of which "
                    + Unit.count(entries.size() - dated.size())
                    + Words.agreeing(entries.size() - dated.size(), " is", " are")
                    + " held or can never run."
                : ".");
    return dated.isEmpty()
        ? state
        : state
            + " Half should start within "
            + Durations.format(dated.get(dated.size() / 2).band.median())
            + ", and the last in "
            + drained().format()
            + ".";
  }

  DataTable table(List<Entry> rows) {
    JobTable jobs = past().jobs;
    return new TableOf<>(rows)
        .text(JOB, entry -> jobs.id(entry.job))
        .text(JobFields.USER, entry -> jobs.texts(JobFields.USER).get(entry.job))
        .number(STARTS_IN, entry -> entry.band.median())
        .number(EARLIEST, entry -> entry.band.earliest())
        .number(LATEST, entry -> entry.band.latest())
        .number(BY_REQUESTS, Entry::byRequests)
        .text(REASON, Entry::reason)
        .build("Waiting jobs", jobs.clock());
  }

  /** What a stop does, against the same forecast without it. */
  String against(Forecast without) {
    Map<Integer, Double> before =
        without.dated().stream()
            .collect(Collectors.toMap(Entry::job, entry -> entry.band.median()));
    double[] delays =
        dated().stream()
            .mapToDouble(entry -> entry.band.median() - before.getOrDefault(entry.job, Double.NaN))
            .filter(delay -> delay > Durations.MINUTE)
            .toArray();
    return delays.length == 0
        ? "The stop delays none of them."
        : "The stop delays "
            + Unit.count(delays.length)
            + " of them, by "
            + Durations.format(StatUtils.percentile(delays, 50))
            + " in the median; without it the last starts in "
            + Durations.format(without.drained().median())
            + ".";
  }
}
