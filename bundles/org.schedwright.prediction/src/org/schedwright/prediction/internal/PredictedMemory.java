package org.schedwright.prediction.internal;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.prediction.internal.accuracy.Hindcast;
import org.schedwright.prediction.internal.cbr.CaseBased;
import org.schedwright.study.Transform;

/**
 * Has each job ask for the memory that similar jobs have used, by the same cases as predict run
 * times.
 */
public final class PredictedMemory extends AbstractPlugin implements Transform {
  static final String ID = "predict-memory";
  static final Setting<Boolean> ON =
      Setting.flag("on", "Predict memory", false)
          .help("From the peak use of the jobs that had ended by the record.");
  static final Setting<Double> MARGIN =
      Setting.number("margin", "Margin", 25, 0, 1000)
          .usually(0, 100)
          .unit("%")
          .help("On top of what nine in ten similar jobs stayed within. No request grows.");
  static final Field SHORT =
      new Field(
          "outOfMemory",
          "Out of memory",
          Unit.FLAG,
          "Its predicted request was less than it used, so it would be killed.");
  private static final double MIB = 1 << 20;

  public PredictedMemory() {
    super(
        ID,
        "Predicted memory",
        "Has jobs ask for the memory that similar jobs have used. One that would be killed is marked, and keeps its own request.",
        ON,
        MARGIN);
  }

  static boolean isPossible(JobTable jobs) {
    return jobs.has(JobFields.MEMORY)
        && jobs.has(JobFields.USED_MEMORY)
        && jobs.has(JobFields.USER);
  }

  /** The reasoner knows only times, so a MiB goes in as a second. */
  private static LongColumn asTime(JobTable jobs, Field memory, Field time) {
    LongColumn bytes = jobs.longs(memory);
    return LongColumn.of(
        time,
        jobs.size(),
        job ->
            bytes.get(job) > 0
                ? (long) Math.ceil(bytes.number(job) / MIB) * Durations.SECOND
                : LongColumn.MISSING);
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    if (!settings.get(ON) || !isPossible(jobs)) {
      return jobs;
    }
    JobTable standIn =
        jobs.with(asTime(jobs, JobFields.USED_MEMORY, JobFields.RUN))
            .with(asTime(jobs, JobFields.MEMORY, JobFields.LIMIT));
    Column guesses =
        new Hindcast(
                new Plugins(List.of(new CaseBased())),
                standIn,
                jobs.longs(JobFields.RUN),
                Progress.NONE)
            .predict(PluginConfig.of("cbr").with("quantile", "0.9"))
            .predicted();
    LongColumn asked = jobs.longs(JobFields.MEMORY);
    LongColumn used = jobs.longs(JobFields.USED_MEMORY);
    IntToDoubleFunction request =
        job ->
            Math.ceil(
                guesses.number(job) / Durations.SECOND * MIB * (1 + settings.get(MARGIN) / 100));
    IntPredicate isLess = job -> request.applyAsDouble(job) < asked.number(job);
    IntPredicate isShort = isLess.and(job -> request.applyAsDouble(job) < used.number(job));
    return jobs.with(
            LongColumn.of(
                JobFields.MEMORY,
                jobs.size(),
                job ->
                    isLess.test(job) && !isShort.test(job)
                        ? (long) request.applyAsDouble(job)
                        : asked.get(job)))
        .with(LongColumn.of(SHORT, jobs.size(), job -> isShort.test(job) ? 1 : 0));
  }
}
