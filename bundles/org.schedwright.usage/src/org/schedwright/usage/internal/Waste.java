package org.schedwright.usage.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * What each attempt held and what it used of that, in hours. Both are 0 where the log does not say
 * what was used.
 */
final class Waste {
  /** What can be asked for and not used. */
  enum Kind {
    CORES("cpu", "CPU", "core", "CPU time used over core time held", JobFields.CPU_TIME),
    MEMORY(
        "memory",
        "Memory",
        "GiB",
        "Peak memory used over memory asked for, weighted by run time",
        JobFields.USED_MEMORY),
    GPUS("gpu", "GPU", "GPU", "How busy GPUs were while jobs held them", JobFields.GPU_USE),
    TIME(
        "limit",
        "Time limit",
        "booked core",
        "Run time over time limit, weighted by cores",
        JobFields.LIMIT);

    final Metric efficiency;
    final Field wasted;
    final Field source;

    /** What an amount of it is counted in, such as "core-hour". */
    final String hour;

    Kind(String id, String label, String unit, String definition, Field source) {
      this.source = source;
      hour = unit + "-hour";
      efficiency =
          new Metric(
              id + "Efficiency",
              label + " efficiency",
              Unit.FRACTION,
              Metric.Better.HIGHER,
              definition + ", for the jobs that report it.");
      wasted =
          new Field(
              id + "Wasted",
              "Unused " + unit + "-hours",
              Unit.NUMBER,
              "What jobs asked for and did not use.");
    }

    String noun() {
      return List.of("core time", "memory", "GPU time", "time").get(ordinal());
    }

    /** The request that holds it. */
    Field request() {
      return List.of(JobFields.CORES, JobFields.MEMORY, JobFields.GPUS, JobFields.LIMIT)
          .get(ordinal());
    }

    /** What cuts that request to the use. */
    Setting<Boolean> rightSize() {
      return List.of(RightSize.CORES, RightSize.MEMORY, RightSize.GPUS, RightSize.LIMIT)
          .get(ordinal());
    }
  }

  private final JobTable jobs;
  private final Attempts attempts;
  private final Holdings holdings;
  private final Map<Field, LongColumn> columns = new HashMap<>();
  private final TextColumn states;
  final List<Kind> kinds;

  Waste(Schedule schedule) {
    attempts = schedule.attempts();
    holdings = new Holdings(schedule);
    jobs = schedule.jobs();
    Stream.concat(
            Stream.of(JobFields.RUN, JobFields.MEMORY),
            Stream.of(Kind.values()).map(kind -> kind.source))
        .forEach(field -> columns.put(field, jobs.longs(field)));
    states = jobs.texts(JobFields.STATE);
    kinds =
        Stream.of(Kind.values())
            .filter(
                kind ->
                    jobs.has(kind.source) && (kind != Kind.MEMORY || jobs.has(JobFields.MEMORY)))
            .toList();
  }

  private LongColumn column(Field field) {
    return Objects.requireNonNull(columns.get(field));
  }

  /** The part that each row's job used by the log, or NaN. */
  private IntToDoubleFunction use(Kind kind) {
    LongColumn source = column(kind.source);
    LongColumn run = column(JobFields.RUN);
    LongColumn memory = column(JobFields.MEMORY);
    IntToDoubleFunction ofJob =
        switch (kind) {
          case CORES -> job -> source.number(job) / run.number(job);
          case MEMORY -> job -> source.number(job) / memory.number(job);
          case GPUS -> job -> source.number(job) / 100;
          case TIME ->
              job ->
                  states.get(job).equals(JobFields.RUNNING)
                      ? Double.NaN
                      : Math.min(1, run.number(job) / source.number(job));
        };
    return row -> ofJob.applyAsDouble(attempts.job(row));
  }

  /** What some rows held, and what they used. */
  record Sums(double held, double used, double unused) {
    double efficiency() {
      return used / held;
    }
  }

  Sums of(Kind kind, int[] rows) {
    IntToDoubleFunction use = use(kind);
    double held = 0;
    double used = 0;
    double unused = 0;
    for (int row : rows) {
      // A job that took more than it asked for has used all of that.
      double part = Math.min(1, use.applyAsDouble(row));
      if (Double.isFinite(use.applyAsDouble(row)) && (part > 0 || kind != Kind.TIME)) {
        double hours = hours(kind, row) / (kind == Kind.TIME ? part : 1);
        held += hours;
        used += hours * part;
        unused += hours * (1 - part);
      }
    }
    return new Sums(held, used, unused);
  }

  /**
   * By row, the hours that a job would give back if it asked for what it used, with the usual
   * margin.
   */
  IntToDoubleFunction recoverable(Kind kind) {
    var transform = new RightSize();
    LongColumn asked = jobs.longs(kind.request());
    LongColumn needed =
        transform
            .apply(jobs, new Settings(transform, Map.of(kind.rightSize().key(), "true")))
            .longs(kind.request());
    return row -> {
      int job = attempts.job(row);
      double held =
          kind == Kind.TIME
              ? attempts.cores()[row] * asked.number(job) / Durations.HOUR
              : hours(kind, row);
      return attempts.started(row) && needed.number(job) < asked.number(job)
          ? held * (1 - needed.number(job) / asked.number(job))
          : 0;
    };
  }

  private double hours(Kind kind, int row) {
    return switch (kind) {
      case CORES, TIME -> attempts.coreHours(row);
      case MEMORY -> holdings.memory(row) / (1 << 30) * holdings.hours(row, Span.ALWAYS);
      case GPUS -> holdings.gpus(row) * holdings.hours(row, Span.ALWAYS);
    };
  }

  boolean knowsStates() {
    return !states.names().isEmpty();
  }

  /**
   * True if the log has only the peak of this use, so that the efficiency is at most what it seems.
   */
  static boolean isUpperBound(Kind kind, JobTable jobs) {
    return kind == Kind.GPUS && jobs.has(JobFields.GPU_USE_IS_PEAK);
  }

  static final String PEAK_ONLY =
      "The GPUs' mean use is unknown, since Slurm records only each job's peak. GPU efficiency is therefore an upper bound, and more GPU-hours may be unused than are shown.";

  /** The core-hours of the jobs that the log has in a state. */
  double lost(String state, int[] rows) {
    return lost(state, rows, Kind.CORES);
  }

  /** The same in the hours of any kind. */
  double lost(String state, int[] rows, Kind kind) {
    int code = states.names().indexOf(state);
    return code < 0
        ? 0
        : StatUtils.sum(
            Rows.values(
                rows, row -> states.code(attempts.job(row)) == code ? hours(kind, row) : 0));
  }
}
