package org.schedwright.usage.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Metric;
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

    Kind(String id, String label, String unit, String definition, Field source) {
      this.source = source;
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
  }

  private final Attempts attempts;
  private final Holdings holdings;
  private final Map<Field, LongColumn> columns = new HashMap<>();
  private final TextColumn states;
  final List<Kind> kinds;

  Waste(Schedule schedule) {
    attempts = schedule.attempts();
    holdings = new Holdings(schedule);
    JobTable jobs = schedule.jobs();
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
      double part = use.applyAsDouble(row);
      if (Double.isFinite(part) && (part > 0 || kind != Kind.TIME)) {
        double hours = hours(kind, row) / (kind == Kind.TIME ? part : 1);
        held += hours;
        used += hours * part;
        unused += hours * Math.max(0, 1 - part);
      }
    }
    return new Sums(held, used, unused);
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
    int code = states.names().indexOf(state);
    return code < 0
        ? 0
        : StatUtils.sum(
            Rows.values(
                rows, row -> states.code(attempts.job(row)) == code ? attempts.coreHours(row) : 0));
  }
}
