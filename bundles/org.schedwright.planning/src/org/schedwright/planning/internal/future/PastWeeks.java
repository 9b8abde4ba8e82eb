package org.schedwright.planning.internal.future;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.table.Gaps;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;

/**
 * The last half year of a log, in whole weeks that are counted back from its end. Futures are drawn
 * from it.
 */
public final class PastWeeks {
  public static final double YEAR = 365.25 * Durations.DAY;
  private static final int MOST = 26;

  /**
   * Before any log is seen, demand grows or falls by about this part in a year. A few noisy months
   * say little more.
   */
  private static final double USUAL_GROWTH = 0.25;

  /** The yearly growth of the work, as the logarithm of a factor, with its standard error. */
  public record Trend(double rate, double error) {}

  public final JobTable log;
  public final long end;

  /** The start of each, the latest last. Those with a gap are left out. */
  final long[] starts;

  /** By week, the jobs that ran. */
  final List<int[]> rows;

  public PastWeeks(JobTable log, long until) {
    this.log = log;
    end = Math.min(until, Durations.floorToSecond(log.lastSubmit()) + Durations.SECOND);
    List<Span> gaps = Gaps.of(log);
    long first = log.coveredFrom().orElse(log.firstSubmit()) - Durations.DAY;
    starts =
        IntStream.range(0, MOST)
            .mapToLong(back -> end - (MOST - back) * Durations.WEEK)
            .filter(
                start ->
                    start >= first
                        && gaps.stream()
                            .noneMatch(
                                gap ->
                                    gap.intersect(new Span(start, start + Durations.WEEK)).length()
                                        > 0))
            .toArray();
    LongColumn arrivals = log.arrivals();
    LongColumn runs = log.longs(JobFields.RUN);
    LongColumn cores = log.longs(JobFields.CORES);
    rows =
        Rows.byClass(
            IntStream.range(0, log.size())
                .map(
                    job ->
                        runs.get(job) < Durations.SECOND
                                || cores.get(job) < 1
                                || arrivals.isMissing(job)
                            ? -1
                            : Arrays.binarySearch(
                                starts,
                                end
                                    + Math.floorDiv(arrivals.get(job) - end, Durations.WEEK)
                                        * Durations.WEEK))
                .toArray(),
            starts.length);
  }

  public int count() {
    return starts.length;
  }

  public int jobs() {
    return rows.stream().mapToInt(week -> week.length).sum();
  }

  /** By week, the sum of a value over its jobs of one resource. */
  public double[] sums(Resource resource, IntToDoubleFunction value) {
    IntFunction<Resource> resources = Resource.of(log);
    return rows.stream()
        .mapToDouble(
            week ->
                StatUtils.sum(
                    Rows.values(Rows.where(week, job -> resources.apply(job) == resource), value)))
        .toArray();
  }

  /** From the middle of these weeks to their end, in years. */
  double lag() {
    return (end - Arrays.stream(starts).average().orElse(end) - Durations.WEEK / 2.0) / YEAR;
  }

  /** By a line through the weekly work, drawn towards no growth as far as it is unsure. */
  public Trend trend(Resource resource) {
    double[] work = sums(resource, Resource.work(log));
    double mean = StatUtils.mean(work);
    var line = new SimpleRegression();
    IntStream.range(0, work.length)
        .forEach(week -> line.addData((starts[week] - end) / YEAR, work[week] / mean));
    // Neighbouring weeks are alike, so they count for about half as many.
    double variance = 2 * Math.pow(line.getSlopeStdErr(), 2);
    double weight = USUAL_GROWTH * USUAL_GROWTH / (USUAL_GROWTH * USUAL_GROWTH + variance);
    return Double.isNaN(weight)
        ? new Trend(0, USUAL_GROWTH)
        : new Trend(weight * line.getSlope(), Math.sqrt(weight * variance));
  }

  /** The standard error of the mean weekly work, as a part of it. */
  public double levelError(Resource resource) {
    double[] work = sums(resource, Resource.work(log));
    return Math.min(0.1, Math.sqrt(StatUtils.variance(work) / work.length) / StatUtils.mean(work));
  }
}
