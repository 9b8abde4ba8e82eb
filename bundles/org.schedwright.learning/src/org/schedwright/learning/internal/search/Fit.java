package org.schedwright.learning.internal.search;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;

/**
 * How near a replay comes to the recorded waits. Each error is a sum of absolute differences over
 * the recorded total: between weeks, days and single jobs.
 */
public final class Fit {
  /** Of a replay whose queue ran away. */
  static final Fit HOPELESS = new Fit();

  /** For the even weeks, and for the odd. */
  private final double[] weekly = new double[2];

  private final double[] surplus = new double[2];
  private final double[] daily = new double[2];
  private final double[] single = new double[2];
  private final double[] recorded = {1, 1};
  private double simulated;
  private int count;
  private long first;

  /** The simulated less the recorded wait, by day of arrival. */
  private double[] days = {};

  private int[] arrived = {};

  private Fit() {
    Stream.of(weekly, daily, single)
        .forEach(errors -> Arrays.fill(errors, Double.POSITIVE_INFINITY));
  }

  /**
   * Over the given rows that have a recorded start. Weeks count from the log's first submission.
   */
  public Fit(Schedule schedule, int[] rows) {
    JobTable jobs = schedule.jobs();
    Attempts attempts = schedule.attempts();
    LongColumn starts = jobs.longs(JobFields.START);
    LongColumn arrivals = jobs.arrivals();
    int[] both = Rows.where(rows, row -> row < jobs.size() && !starts.isMissing(row));
    first = Arrays.stream(both).mapToLong(arrivals::get).min().orElse(0);
    days =
        new double
            [7
                * (2
                    + (int)
                        ((Arrays.stream(both).mapToLong(arrivals::get).max().orElse(0) - first)
                            / Durations.WEEK))];
    arrived = new int[days.length];
    for (int row : both) {
      int day = (int) ((arrivals.get(row) - first) / Durations.DAY);
      long waited = Math.max(0, starts.get(row) - arrivals.get(row));
      days[day] += attempts.waited(row) - waited;
      recorded[day / 7 % 2] += waited;
      single[day / 7 % 2] += Math.abs(attempts.waited(row) - waited);
      simulated += attempts.waited(row);
      arrived[day]++;
      count++;
    }
    for (int day = 0; day < days.length; day++) {
      daily[day / 7 % 2] += Math.abs(days[day]);
      surplus[day / 7 % 2] += day % 7 == 0 ? Math.max(0, StatUtils.sum(days, day, 7)) : 0;
      weekly[day / 7 % 2] += day % 7 == 0 ? Math.abs(StatUtils.sum(days, day, 7)) : 0;
    }
  }

  public static Fit of(Schedule schedule) {
    return new Fit(schedule, schedule.attempts().startedRows());
  }

  /** The simulated less the recorded wait of the week that begins about then. */
  double excess(long from) {
    long day = 7 * Math.round((double) (from - first) / Durations.WEEK);
    return day < 0 || day >= days.length ? 0 : StatUtils.sum(days, (int) day, 7);
  }

  private double total() {
    return recorded[0] + recorded[1];
  }

  public double weeklyError() {
    return (weekly[0] + weekly[1]) / total();
  }

  /** By days, once the same time is added to every wait so that the mean is the recorded one. */
  double dailyErrorAtRecordedMean() {
    double each = (total() - simulated) / count;
    return count == 0
        ? Double.POSITIVE_INFINITY
        : IntStream.range(0, days.length)
                .mapToDouble(day -> Math.abs(days[day] + each * arrived[day]))
                .sum()
            / total();
  }

  /** Of single jobs. */
  double singleError() {
    return (single[0] + single[1]) / total();
  }

  public double meanWait() {
    return simulated / count;
  }

  public double ratio() {
    return simulated / total();
  }

  /** False if the record has no wait to measure against. */
  public boolean hasWaits() {
    return total() > 2;
  }

  /**
   * Weeks alone can agree by luck, so days and jobs have a say. Waits that never were count more,
   * since no hold can take them back.
   */
  private double loss(int half) {
    return 0.6 * weekly[half] + 0.3 * surplus[half] + 0.25 * daily[half] + 0.15 * single[half];
  }

  double loss() {
    return (loss(0) + loss(1)) / total();
  }

  /** True if it is nearer than another both in the even weeks and in the odd. */
  boolean alwaysBeats(Fit other) {
    return loss(0) < other.loss(0) && loss(1) < other.loss(1);
  }
}
