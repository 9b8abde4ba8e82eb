package org.schedwright.energy.internal.series;

import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;

/**
 * A value over time. Each holds until the next; the first also before it, and the last for good.
 */
public final class HourlySeries {
  private final long[] times;
  private final double[] values;

  /** From the first time to each, in value × milliseconds. */
  private final double[] sums;

  /** The times rise. It takes the arrays over. */
  public HourlySeries(long[] times, double[] values) {
    this.times = times;
    this.values = values;
    sums = new double[times.length];
    for (int i = 1; i < times.length; i++) {
      sums[i] = sums[i - 1] + values[i - 1] * (times[i] - times[i - 1]);
    }
  }

  public static HourlySeries constant(double value) {
    return new HourlySeries(new long[] {0}, new double[] {value});
  }

  /** Hourly, lowest at 5:00 and highest at 17:00. */
  static HourlySeries daily(double low, double high, Span span, LogClock clock) {
    long from = clock.local(span.from()).truncatedTo(ChronoUnit.DAYS).toInstant().toEpochMilli();
    long[] times =
        LongStream.iterate(from, time -> time <= span.to(), time -> time + Durations.HOUR)
            .toArray();
    return new HourlySeries(
        times,
        Arrays.stream(times)
            .mapToDouble(
                time ->
                    low
                        + (high - low)
                            * (1 - StrictMath.cos((clock.local(time).getHour() - 5) * Math.PI / 12))
                            / 2)
            .toArray());
  }

  public int size() {
    return times.length;
  }

  public DoubleSummaryStatistics statistics() {
    return Arrays.stream(values).summaryStatistics();
  }

  /** Most series are even, so a guess comes before the search. */
  private int place(long time) {
    int last = times.length - 1;
    if (time >= times[last] || time <= times[0]) {
      return time >= times[last] ? last : 0;
    }
    int guess =
        (int) Math.min(last - 1, (double) (time - times[0]) / (times[last] - times[0]) * last);
    if (times[guess] <= time && time < times[guess + 1]) {
      return guess;
    }
    int found = Arrays.binarySearch(times, time);
    return found >= 0 ? found : -found - 2;
  }

  public double at(long time) {
    return values[place(time)];
  }

  /** The first change after a time, or {@link Long#MAX_VALUE}. */
  public long next(long time) {
    int place = place(time) + 1;
    return place < times.length ? times[place] : Long.MAX_VALUE;
  }

  /** In value × milliseconds. */
  public double integral(long from, long to) {
    int first = place(from);
    int last = place(to);
    return first == last
        ? values[first] * (to - from)
        : sums[last]
            - sums[first + 1]
            + values[first] * (times[first + 1] - from)
            + values[last] * (to - times[last]);
  }

  public double mean(Span span) {
    return integral(span.from(), span.to()) / span.length();
  }

  /** The usual time from one value to the next. */
  long step() {
    return (long)
        StatUtils.percentile(
            IntStream.range(1, times.length).mapToDouble(i -> times[i] - times[i - 1]).toArray(),
            50);
  }

  /** The last value counts for one step. */
  Span span() {
    return new Span(times[0], times[times.length - 1] + step());
  }

  boolean covers(Span other) {
    return span().from() <= other.from() && other.to() <= span().to();
  }

  /** For a series whose times were the ends of its periods. */
  HourlySeries earlierByOneStep() {
    long step = step();
    return new HourlySeries(Arrays.stream(times).map(time -> time - step).toArray(), values);
  }

  /** The stretches within a span that have no value of their own. */
  List<Span> gaps(Span within) {
    long step = step();
    return IntStream.range(1, times.length)
        .filter(
            i ->
                times[i] - times[i - 1] > 1.5 * step
                    && times[i] - times[i - 1]
                        > Durations.HOUR * (step < Durations.HOUR && isEven(i) ? 1 : 0))
        .mapToObj(i -> new Span(times[i - 1] + step, times[i]))
        .filter(gap -> gap.intersect(within).length() > 0)
        .toList();
  }

  /** True where the series has only changed its step, as markets did from hours to quarters. */
  private boolean isEven(int i) {
    long length = times[i] - times[i - 1];
    return i > 1 && times[i - 1] - times[i - 2] == length
        || i + 1 < times.length && times[i + 1] - times[i] == length;
  }

  /** Twelve months of it, on the same days of every year that a span touches. */
  HourlySeries byCalendar(Span year, Span span) {
    LongFunction<ZonedDateTime> date = LogClock.UNDATED::local;
    SortedMap<Long, Double> moved = new TreeMap<>();
    for (int shift = date.apply(span.from()).getYear() - date.apply(year.to()).getYear() - 1;
        shift <= date.apply(span.to()).getYear() - date.apply(year.from()).getYear();
        shift++) {
      for (int i = place(year.from()); i < times.length && times[i] < year.to(); i++) {
        moved.putIfAbsent(
            date.apply(times[i]).plusYears(shift).toInstant().toEpochMilli(), values[i]);
      }
    }
    return new HourlySeries(
        moved.keySet().stream().mapToLong(time -> time).toArray(),
        moved.values().stream().mapToDouble(value -> value).toArray());
  }
}
