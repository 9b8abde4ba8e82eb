package org.schedwright.planning.internal.future;

import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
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
import org.schedwright.study.Generator;
import org.schedwright.study.Transform;

/** Replaces a log by the months that may follow it. */
public final class Future extends AbstractPlugin implements Transform {
  public static final String ID = "future";
  public static final long MONTH = Durations.floorToSecond((long) (PastWeeks.YEAR / 12));
  public static final Setting<Double> MONTHS =
      Setting.number("months", "Months", 0, 0, 120)
          .usually(0, 36)
          .help("How long jobs keep coming. At 0 the log stays as it is.");
  public static final Setting<String> FROM =
      Setting.text("from", "From", "")
          .naming(Naming.NONE)
          .help(
              "A later date at which to begin, on an empty machine. Empty goes on from the log's end, with the jobs that run and wait then.");
  public static final Setting<String> UNTIL =
      Setting.text("until", "As seen on", "")
          .naming(Naming.NONE)
          .help(
              "A date that counts as the log's end, to test a future against what came. Empty is its real end.");
  public static final Setting<Double> LEVEL =
      Setting.number("level", "Work without GPUs", 1, 0.001, 100)
          .usually(0.5, 2)
          .unit("×")
          .help("On top of the growth.");
  public static final Setting<Double> GPU_LEVEL =
      Setting.number("gpuLevel", "Work with GPUs", 1, 0.001, 100)
          .usually(0.5, 2)
          .unit("×")
          .help("On top of the growth.");

  /** What a new job has of the one that it is like. */
  private static final List<Field> KEPT =
      List.of(
          JobFields.NAME,
          JobFields.SUBMIT,
          JobFields.RUN,
          JobFields.LIMIT,
          JobFields.CORES,
          JobFields.CPU_TIME,
          JobFields.MEMORY,
          JobFields.USED_MEMORY,
          JobFields.STATE,
          JobFields.USER,
          JobFields.GROUP,
          JobFields.EXECUTABLE,
          JobFields.QUEUE,
          JobFields.PARTITION,
          JobFields.NODES,
          JobFields.LEAST_NODES,
          JobFields.GPUS,
          JobFields.GPU_TYPE,
          JobFields.FEATURES,
          JobFields.ACCOUNT,
          JobFields.QOS,
          JobFields.SITE,
          JobFields.ARRAY,
          JobFields.THROTTLE,
          JobFields.LICENCES,
          JobFields.SLICES,
          JobFields.SHARDS,
          JobFields.GPU_USE,
          JobFields.GPU_USE_IS_PEAK,
          JobFields.KEY);

  public Future() {
    super(
        ID,
        "The coming months",
        "Draws the log's users with their sessions anew, each at its time of the week, and lets their number grow.",
        Stream.of(
                List.of(MONTHS),
                Growth.SETTINGS,
                List.of(Generator.SEED, FROM, UNTIL, LEVEL, GPU_LEVEL))
            .<Setting<?>>flatMap(List::stream)
            .toArray(Setting<?>[]::new));
  }

  /** The other transforms work on what it makes. */
  @Override
  public int listPosition() {
    return 1;
  }

  @Override
  public JobTable apply(JobTable log, Settings settings) {
    if (settings.get(MONTHS) == 0) {
      return log;
    }
    var past = new PastWeeks(log, log.instant(settings.get(UNTIL), Long.MAX_VALUE));
    if (past.count() < 2 || past.jobs() == 0) {
      throw new InputException(
          "A future is drawn from the log's weeks, and the log has fewer than two.");
    }
    long from = Math.max(past.end, log.instant(settings.get(FROM), past.end));
    var span = new Span(from, from + (long) (settings.get(MONTHS) * MONTH));
    JobTable kept = log.keeping(KEPT);
    JobTable coming =
        new Draws(past, new Growth(past, settings), settings.get(Generator.SEED))
            .jobs(
                kept,
                span,
                Map.of(
                    Resource.CORES, settings.get(LEVEL), Resource.GPUS, settings.get(GPU_LEVEL)));
    JobTable all = from == past.end ? carried(log, kept, past.end).append(coming) : coming;
    return all.with(LongColumn.of(JobFields.NUMBER, all.size(), row -> row + 1L));
  }

  /**
   * The jobs that run or wait at the end. One whose end the log lacks gets half of what is left of
   * its limit.
   */
  private static JobTable carried(JobTable log, JobTable kept, long end) {
    LongColumn arrivals = log.arrivals();
    LongColumn starts = log.longs(JobFields.START);
    LongColumn runs = log.longs(JobFields.RUN);
    LongColumn limits = log.longs(JobFields.LIMIT);
    TextColumn states = log.texts(JobFields.STATE);
    IntPredicate isOpen =
        job ->
            states.get(job).equals(JobFields.RUNNING) || states.get(job).equals(JobFields.PENDING);
    int[] rows =
        Rows.where(
            Rows.all(log.size()),
            job ->
                arrivals.number(job) < end
                    && (isOpen.test(job) || starts.number(job) + runs.number(job) > end));
    IntToLongFunction run =
        job ->
            isOpen.test(job) && !limits.isMissing(job)
                ? Durations.runTime((Math.max(0, runs.get(job)) + limits.get(job)) / 2.0)
                : runs.get(job);
    return kept.select(rows)
        .with(LongColumn.of(JobFields.SUBMIT, rows.length, i -> arrivals.get(rows[i])))
        .with(LongColumn.of(JobFields.RUN, rows.length, i -> run.applyAsLong(rows[i])))
        .with(
            LongColumn.of(
                JobFields.START,
                rows.length,
                i -> starts.number(rows[i]) < end ? starts.get(rows[i]) : LongColumn.MISSING))
        .with(LongColumn.of(JobFields.CARRIED, rows.length, i -> end));
  }
}
