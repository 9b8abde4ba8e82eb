package org.schedwright.model.table;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;

/**
 * Stretches of time that a log lacks, as when a month's export is missing. They count for no rate.
 */
public final class Gaps {
  /** So many jobs must show how often jobs usually come. */
  private static final int FEWEST_JOBS = 30;

  /** Longer than a long weekend. */
  private static final long SHORTEST = 3 * Durations.DAY;

  /** Against the silence that one submission in a hundred follows. */
  private static final int RARITY = 5;

  private Gaps() {}

  /**
   * Marks the stretches of a log that has gaps. A gap is a silence far longer than the log's
   * others, of a week or a tenth of the log, in whose later half no job starts. Real stops are
   * mostly shorter, and the queue goes on through them.
   */
  public static JobTable mark(JobTable log) {
    LongColumn submits = log.longs(JobFields.SUBMIT);
    long first = log.firstSubmit();
    long least = Math.max(SHORTEST, Math.min(Durations.WEEK, (log.lastSubmit() - first) / 10));
    if (log.size() < FEWEST_JOBS || !mayHaveGap(log, first, least)) {
      return log;
    }
    long[] times =
        IntStream.range(0, log.size())
            .filter(row -> !submits.isMissing(row))
            .mapToLong(submits::get)
            .sorted()
            .toArray();
    long[] silences =
        IntStream.range(1, times.length)
            .mapToLong(i -> times[i] - times[i - 1])
            .filter(silence -> silence > 0)
            .sorted()
            .toArray();
    if (silences.length < FEWEST_JOBS) {
      return log;
    }
    long rare = RARITY * silences[silences.length - 3 - silences.length / 100];
    long[] ends =
        IntStream.range(1, times.length)
            .mapToObj(i -> new Span(times[i - 1], times[i]))
            .filter(gap -> gap.length() > Math.max(least, rare) && isDeserted(log, gap))
            .mapToLong(Span::to)
            .toArray();
    return ends.length == 0
        ? log
        : log.with(
            LongColumn.of(
                JobFields.STRETCH,
                log.size(),
                row ->
                    submits.isMissing(row)
                        ? LongColumn.MISSING
                        : Arrays.stream(ends).filter(end -> end <= submits.get(row)).count()));
  }

  /** It spares most logs a sort: nothing is submitted on all but one of a gap's days. */
  private static boolean mayHaveGap(JobTable log, long first, long least) {
    LongColumn submits = log.longs(JobFields.SUBMIT);
    var days = new BitSet();
    for (int row = 0; row < log.size(); row++) {
      if (!submits.isMissing(row)) {
        days.set((int) ((submits.get(row) - first) / Durations.DAY));
      }
    }
    return days.stream().anyMatch(day -> days.nextSetBit(day + 1) - day >= least / Durations.DAY);
  }

  private static boolean isDeserted(JobTable log, Span gap) {
    var laterHalf = new Span(gap.from() + gap.length() / 2, gap.to());
    LongColumn starts = log.longs(JobFields.START);
    return IntStream.range(0, log.size()).noneMatch(row -> laterHalf.contains(starts.get(row)));
  }

  /**
   * From the last submission of each stretch to the first of the next. Transforms move jobs, so it
   * is the jobs that tell.
   */
  public static List<Span> of(JobTable jobs) {
    if (!jobs.has(JobFields.STRETCH)) {
      return List.of();
    }
    LongColumn stretches = jobs.longs(JobFields.STRETCH);
    LongColumn submits = jobs.longs(JobFields.SUBMIT);
    SortedMap<Long, LongSummaryStatistics> times = new TreeMap<>();
    IntStream.range(0, jobs.size())
        .filter(row -> !stretches.isMissing(row))
        .forEach(
            row ->
                times
                    .computeIfAbsent(stretches.get(row), unseen -> new LongSummaryStatistics())
                    .accept(submits.get(row)));
    List<LongSummaryStatistics> all = List.copyOf(times.values());
    return IntStream.range(1, all.size())
        .mapToObj(i -> new Span(all.get(i - 1).getMax(), all.get(i).getMin()))
        .filter(gap -> gap.length() > 0)
        .toList();
  }

  /** What a reader must be told of one. */
  public static String describe(Span gap, LogClock clock) {
    return "The log has a gap of "
        + Durations.format(gap.length())
        + ", from "
        + gap.format(clock)
        + ", in which no job was submitted. That time is left out of every rate and choice.";
  }
}
