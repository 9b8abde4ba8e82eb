package org.schedwright.sla.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.sla.internal.contract.Assignment;
import org.schedwright.study.Transform;

/** Adds the jobs of a customer who works as some of the log's users do. */
public final class NewCustomer extends AbstractPlugin implements Transform {
  static final String ID = "customer";
  static final String NAME = "new customer";
  static final List<Field> GROUPS = List.of(JobFields.ACCOUNT, JobFields.GROUP, JobFields.USER);
  static final Setting<Double> HOURS =
      Setting.number("hours", "Core-hours a month", 0, 0, 1e12)
          .usually(0, 100_000)
          .help("The work that they expect to send.");
  static final Setting<String> LIKE =
      Setting.text("like", "Their jobs are like those of", "")
          .as(Setting.Form.NAME)
          .naming(Naming.listOf(JobFields.ACCOUNT, JobFields.GROUP, JobFields.USER))
          .help("An account, group or user of the log. Empty is all of its jobs.");
  static final Setting<String> CLASS =
      Setting.text("class", "The class that they want", "")
          .as(Setting.Form.NAME)
          .help("Of a contract that is in force.");
  private static final double MONTH = 30.44 * Durations.DAY;
  private static final int MOST_COPIES = 20;
  private static final List<Field> KEPT =
      List.of(
          JobFields.SUBMIT,
          JobFields.RUN,
          JobFields.LIMIT,
          JobFields.CORES,
          JobFields.NODES,
          JobFields.MEMORY,
          JobFields.GPUS,
          JobFields.GPU_TYPE,
          JobFields.FEATURES,
          JobFields.PARTITION,
          JobFields.QUEUE,
          JobFields.QOS,
          JobFields.ACCOUNT,
          JobFields.SITE);

  public NewCustomer() {
    super(
        ID,
        "A new customer",
        "Adds so much work, in jobs that are drawn from other weeks of the log.",
        HOURS,
        LIKE,
        CLASS);
  }

  /** In core-hours. */
  static double monthlyWork(JobTable jobs, int[] rows) {
    return StatUtils.sum(
            Rows.values(
                rows,
                job ->
                    jobs.longs(JobFields.CORES).number(job)
                        * jobs.longs(JobFields.RUN).number(job)))
        / Durations.HOUR
        * MONTH
        / Math.max(Durations.DAY, jobs.lastSubmit() - jobs.firstSubmit());
  }

  static int[] models(JobTable jobs, String like) {
    IntPredicate isLike =
        like.isEmpty()
            ? job -> true
            : GROUPS.stream()
                .map(jobs::texts)
                .filter(column -> column.names().contains(like))
                .findFirst()
                .<IntPredicate>map(column -> job -> column.get(job).equals(like))
                .orElse(job -> false);
    return Rows.where(
        Rows.all(jobs.size()),
        isLike.and(
            job ->
                jobs.longs(JobFields.RUN).get(job) > 0
                    && jobs.longs(JobFields.CORES).get(job) > 0
                    && !jobs.longs(JobFields.SUBMIT).isMissing(job)));
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    if (settings.get(HOURS) == 0) {
      return jobs;
    }
    int[] models = models(jobs, settings.get(LIKE));
    double copies = settings.get(HOURS) / monthlyWork(jobs, models);
    if (copies > MOST_COPIES) {
      throw new InputException(
          models.length == 0
              ? "The log has no jobs of \"" + settings.get(LIKE) + "\"."
              : "That is over "
                  + MOST_COPIES
                  + " times the work of the jobs that it is to be like. Choose a larger group.");
    }
    // Evenly spaced, so that the work comes out right. Each pass through the log is moved by other
    // weeks.
    int[] picks =
        IntStream.range(0, (int) Math.round(copies * models.length))
            .map(i -> (int) (i / copies * Math.ceil(copies)))
            .toArray();
    int[] rows = Arrays.stream(picks).map(pick -> models[pick % models.length]).toArray();
    long weeks = 1 + (jobs.lastSubmit() - jobs.firstSubmit()) / Durations.WEEK;
    long length =
        Math.min(
            weeks * Durations.WEEK,
            Math.max(Durations.DAY, jobs.lastSubmit() - jobs.firstSubmit() + Durations.SECOND));
    LongColumn submits = jobs.longs(JobFields.SUBMIT);
    long first = jobs.firstSubmit();
    JobTable added =
        jobs.keeping(KEPT)
            .select(rows)
            .with(
                LongColumn.of(
                    JobFields.SUBMIT,
                    rows.length,
                    i ->
                        first
                            + (submits.get(rows[i])
                                    - first
                                    + (1 + picks[i] / models.length)
                                        * Math.max(1, weeks * 3 / 8)
                                        * Durations.WEEK)
                                % length))
            .with(TextColumn.of(JobFields.USER, rows.length, i -> NAME))
            .with(TextColumn.of(Assignment.WANTED, rows.length, i -> settings.get(CLASS)));
    return jobs.append(added);
  }
}
