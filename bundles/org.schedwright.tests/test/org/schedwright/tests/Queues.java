package org.schedwright.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Workloads and formulas of queueing theory. Times are seconds. */
public final class Queues {
  private static final int BATCHES = 20;

  private Queues() {}

  /** One-core jobs with exponential gaps and run times. */
  public static List<Fixtures.Job> poisson(
      Random random, int count, double meanGap, double meanRun) {
    List<Fixtures.Job> jobs = new ArrayList<>();
    double time = 0;
    for (int i = 0; i < count; i++) {
      time += meanGap * random.nextExponential();
      jobs.add(
          Fixtures.job(
              Math.round(time), Math.max(1, Math.round(meanRun * random.nextExponential())), 1));
    }
    return jobs;
  }

  /** The chance of waiting in an M/M/c queue, by way of Erlang's B recursion. */
  public static double erlangC(int servers, double load) {
    double blocking = 1;
    for (int n = 1; n <= servers; n++) {
      blocking = load * servers * blocking / (n + load * servers * blocking);
    }
    return blocking / (1 - load * (1 - blocking));
  }

  /**
   * The 95% interval by batch means holds the expected mean, and is narrow enough to mean
   * something.
   */
  public static void assertMean(double[] series, double expected) {
    var batches = new SummaryStatistics();
    int size = series.length / BATCHES;
    IntStream.range(0, BATCHES)
        .forEach(batch -> batches.addValue(StatUtils.mean(series, batch * size, size)));
    double half =
        new TDistribution(BATCHES - 1).inverseCumulativeProbability(0.975)
            * batches.getStandardDeviation()
            / Math.sqrt(BATCHES);
    assertThat(batches.getMean()).isCloseTo(expected, within(half));
    assertThat(half).isLessThan(0.1 * expected);
  }
}
