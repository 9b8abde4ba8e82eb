package org.schedwright.usage.internal;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.study.Transform;

/** Cuts each job's requests to what it used. */
public final class RightSize extends AbstractPlugin implements Transform {
  static final Setting<Boolean> CORES =
      Setting.flag("cores", "Cores as used", false)
          .help(
              "By its mean CPU use. The job is taken to run no slower, which fails if its use came in bursts.");
  static final Setting<Boolean> MEMORY =
      Setting.flag("memory", "Memory as used", false).help("By its peak.");
  static final Setting<Boolean> GPUS =
      Setting.flag("gpus", "GPUs as used", false).help("By their mean use. It keeps one at least.");
  static final Setting<Boolean> LIMIT =
      Setting.flag("limit", "Time as used", false).help("In whole minutes.");
  static final Setting<Double> MARGIN =
      Setting.number("margin", "Margin", 20, 0, 1000)
          .usually(0, 100)
          .unit("%")
          .help("What people ask for beyond their use. No request grows.");

  public RightSize() {
    super(
        "rightsize",
        "Right-size requests",
        "Has people ask for what they use, where the log says what that is.",
        CORES,
        MEMORY,
        GPUS,
        LIMIT,
        MARGIN);
  }

  /** A value that is missing, or whose use is, stays as it is. */
  private static JobTable cut(JobTable jobs, Field field, IntToDoubleFunction needed) {
    LongColumn asked = jobs.longs(field);
    return !jobs.has(field)
        ? jobs
        : jobs.with(
            LongColumn.of(
                field,
                jobs.size(),
                row ->
                    needed.applyAsDouble(row) < asked.number(row)
                        ? Math.max(1, (long) Math.ceil(needed.applyAsDouble(row) - 1e-9))
                        : asked.get(row)));
  }

  /** What is given per core or per GPU is spread over those that are left. */
  private static JobTable spread(JobTable jobs, Field field, LongColumn before, LongColumn after) {
    LongColumn each = jobs.longs(field);
    return !jobs.has(field)
        ? jobs
        : jobs.with(
            LongColumn.of(
                field,
                jobs.size(),
                row ->
                    each.isMissing(row) || before.get(row) == after.get(row)
                        ? each.get(row)
                        : (long) (each.number(row) * before.get(row) / after.get(row))));
  }

  @Override
  public JobTable apply(JobTable log, Settings settings) {
    double slack = 1 + settings.get(MARGIN) / 100;
    LongColumn run = log.longs(JobFields.RUN);
    JobTable jobs =
        settings.get(MEMORY)
            ? cut(
                log, JobFields.MEMORY, row -> slack * log.longs(JobFields.USED_MEMORY).number(row))
            : log;
    if (settings.get(LIMIT)) {
      jobs =
          cut(
              jobs,
              JobFields.LIMIT,
              row ->
                  log.texts(JobFields.STATE).get(row).equals(JobFields.RUNNING)
                      ? Double.NaN
                      : Math.max(1, Math.ceil(slack * run.number(row) / Durations.MINUTE))
                          * Durations.MINUTE);
    }
    if (settings.get(GPUS)) {
      LongColumn gpus = log.longs(JobFields.GPUS);
      jobs =
          cut(
              jobs,
              JobFields.GPUS,
              row -> slack * gpus.number(row) * log.longs(JobFields.GPU_USE).number(row) / 100);
      jobs = spread(jobs, JobFields.GPU_USE, gpus, jobs.longs(JobFields.GPUS));
    }
    return settings.get(CORES) ? fewerCores(jobs, slack) : jobs;
  }

  /** A job keeps a core on each of its nodes, and its memory in all. */
  private static JobTable fewerCores(JobTable jobs, double slack) {
    LongColumn cores = jobs.longs(JobFields.CORES);
    JobTable fewer =
        cut(
            jobs,
            JobFields.CORES,
            row -> {
              long nodes = Math.max(1, jobs.longs(JobFields.NODES).get(row));
              return nodes
                  * Math.max(
                      1,
                      Math.ceil(
                          slack
                                  * cores.number(row)
                                  * jobs.longs(JobFields.CPU_TIME).number(row)
                                  / jobs.longs(JobFields.RUN).number(row)
                                  / nodes
                              - 1e-9));
            });
    for (Field field : List.of(JobFields.CPU_TIME, JobFields.MEMORY, JobFields.USED_MEMORY)) {
      fewer = spread(fewer, field, cores, fewer.longs(JobFields.CORES));
    }
    return fewer;
  }
}
