package org.schedwright.questions.internal;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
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
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Transform;

/**
 * Users who meet a new time limit ask for less where their job fits, and otherwise split it into a
 * chain.
 */
public final class AdaptToLimit extends AbstractPlugin implements Transform {
  static final String ID = "adapt";
  static final Setting<Long> LIMIT =
      Setting.duration("limit", "New time limit", 0, 0, Durations.MAX)
          .usually(0, Durations.WEEK)
          .help("The longest that a job may ask for; 0 for no change.");
  static final Setting<String> PARTITION =
      Setting.text("partition", "In partition", "")
          .as(Setting.Form.NAME)
          .naming(Naming.listOf(JobFields.PARTITION))
          .help("Or queue. Empty is all.");
  static final Setting<Long> RESTART =
      Setting.duration("restart", "Restart cost", 10 * Durations.MINUTE, 0, Durations.WEEK)
          .usually(0, Durations.HOUR)
          .help("The time that each further link of a chain spends before it does new work.");

  public AdaptToLimit() {
    super(
        ID,
        "Adapt to a time limit",
        "Users ask for less where their job fits, and otherwise split it into a chain.",
        LIMIT,
        PARTITION,
        RESTART);
  }

  static TextColumn partitions(JobTable jobs) {
    return jobs.texts(jobs.has(JobFields.PARTITION) ? JobFields.PARTITION : JobFields.QUEUE);
  }

  static IntPredicate within(JobTable jobs, String partition) {
    TextColumn names = partitions(jobs);
    if (!partition.isEmpty() && !names.names().contains(partition)) {
      throw new InputException(
          "No job is in \""
              + partition
              + "\". The log has: "
              + String.join(", ", names.names())
              + ".");
    }
    return job -> partition.isEmpty() || names.get(job).equals(partition);
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    long cap = Durations.floorToSecond(settings.get(LIMIT));
    long restart = Durations.floorToSecond(settings.get(RESTART));
    if (cap == 0) {
      return jobs;
    }
    if (restart >= cap) {
      throw new InputException("The restart cost must be less than the new time limit.");
    }
    IntPredicate bound = within(jobs, settings.get(PARTITION));
    LongColumn limits = jobs.longs(JobFields.LIMIT);
    LongColumn runs = jobs.longs(JobFields.RUN);
    IntToLongFunction work = work(limits, runs);
    long[] counts =
        links(jobs.size(), job -> bound.test(job) ? work.applyAsLong(job) : 0, cap, restart);
    int[] source =
        IntStream.range(0, counts.length)
            .flatMap(job -> IntStream.range(0, (int) counts[job]).map(link -> job))
            .toArray();
    int[] link =
        Arrays.stream(counts)
            .mapToInt(count -> (int) count)
            .flatMap(count -> IntStream.range(0, count))
            .toArray();
    JobTable split =
        jobs.select(source)
            .with(
                LongColumn.of(
                    JobFields.LIMIT,
                    source.length,
                    row ->
                        bound.test(source[row]) && !(limits.number(source[row]) <= cap)
                            ? cap
                            : limits.get(source[row])))
            .with(
                LongColumn.of(
                    JobFields.RUN,
                    source.length,
                    row ->
                        counts[source[row]] == 1
                            ? runs.get(source[row])
                            : Math.min(
                                cap, work.applyAsLong(source[row]) - link[row] * (cap - restart))));
    // A restart does no new work.
    IntToDoubleFunction share =
        row ->
            (split.longs(JobFields.RUN).number(row) - Math.min(1, link[row]) * restart)
                / runs.get(source[row]);
    IntPredicate isSplit = row -> counts[source[row]] > 1;
    return chained(sharingUse(split, isSplit, share), link, isSplit);
  }

  /** Each piece has used its share of what the whole job did. */
  private static JobTable sharingUse(
      JobTable pieces, IntPredicate isSplit, IntToDoubleFunction share) {
    JobTable shared = pieces;
    for (Field field : JobFields.CONSUMED.stream().filter(pieces::has).toList()) {
      LongColumn used = pieces.longs(field);
      shared =
          shared.with(
              LongColumn.of(
                  field,
                  pieces.size(),
                  row ->
                      used.isMissing(row) || !isSplit.test(row)
                          ? used.get(row)
                          : Math.round(used.get(row) * share.applyAsDouble(row))));
    }
    return shared;
  }

  /**
   * All links keep the job's id, so each follows the one before, and whatever followed the job
   * follows the last.
   */
  private static JobTable chained(JobTable jobs, int[] link, IntPredicate isSplit) {
    LongColumn keys = jobs.longs(JobFields.KEY);
    TextColumn follows = jobs.texts(JobFields.DEPENDENCY);
    LongColumn lags = jobs.longs(JobFields.LAG);
    LongColumn starts = jobs.longs(JobFields.START);
    return jobs.with(
            LongColumn.of(
                JobFields.PIECE,
                link.length,
                row -> isSplit.test(row) ? link[row] + 1 : LongColumn.MISSING))
        .with(
            LongColumn.of(
                JobFields.KEY, link.length, row -> keys.get(row) ^ (long) link[row] << 40))
        .with(
            LongColumn.of(
                JobFields.START,
                link.length,
                row -> link[row] == 0 ? starts.get(row) : LongColumn.MISSING))
        .with(LongColumn.of(JobFields.LAG, link.length, row -> link[row] == 0 ? lags.get(row) : 0))
        .with(
            TextColumn.of(
                JobFields.DEPENDENCY,
                link.length,
                row -> link[row] == 0 ? follows.get(row) : "afterany:" + jobs.id(row)));
  }

  private static IntToLongFunction work(LongColumn limits, LongColumn runs) {
    return job -> limits.isMissing(job) ? runs.get(job) : Math.min(runs.get(job), limits.get(job));
  }

  /** The first link does a full limit of work, and each further one that less the restart. */
  private static long[] links(int jobs, IntToLongFunction work, long cap, long restart) {
    long[] counts =
        IntStream.range(0, jobs)
            .mapToLong(work)
            .map(time -> time > cap ? 2 + (time - cap - 1) / (cap - restart) : 1)
            .toArray();
    if (Arrays.stream(counts).sum() > JobTable.MAX_JOBS) {
      throw new InputException(
          "So short a limit would make over " + Unit.count(JobTable.MAX_JOBS, "job") + ".");
    }
    return counts;
  }
}
