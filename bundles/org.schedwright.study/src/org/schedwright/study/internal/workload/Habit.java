package org.schedwright.study.internal.workload;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import org.schedwright.model.Durations;

/**
 * A kind of job that a generated user keeps submitting.
 *
 * @param typicalRun the median run time, in milliseconds
 */
record Habit(String program, int cores, double typicalRun, long limit) {
  private static final long[] ROUND_MINUTES = {10, 30, 60, 120, 240, 480, 720, 1440, 2880};
  private static final double CRASH_RATE = 0.08;

  /** One to four habits. Sizes are powers of two, mostly small, and up to half the machine. */
  static List<Habit> of(int user, int machine, RandomGenerator random) {
    int doublings = Math.max(1, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(machine));
    return IntStream.rangeClosed(1, 1 + random.nextInt(4))
        .mapToObj(
            number -> {
              int cores = 1 << (int) (doublings * StrictMath.pow(random.nextDouble(), 1.3));
              double typical =
                  Math.min(
                      Durations.DAY,
                      25 * Durations.MINUTE * StrictMath.exp(1.5 * random.nextGaussian()));
              return new Habit(
                  "app" + (user + 1) + "." + number,
                  cores,
                  typical,
                  roughLimit(typical * (1.5 + 5 * random.nextDouble())));
            })
        .toList();
  }

  private static long roughLimit(double millis) {
    return Durations.MINUTE
        * Arrays.stream(ROUND_MINUTES)
            .filter(minutes -> minutes * Durations.MINUTE >= millis)
            .findFirst()
            .orElse(ROUND_MINUTES[ROUND_MINUTES.length - 1]);
  }

  /** Log-normal about the typical time and cut off at the limit, unless the job crashes early. */
  long drawRunTime(RandomGenerator random) {
    double run = typicalRun * StrictMath.exp(0.45 * random.nextGaussian());
    return Durations.runTime(
        Math.min(
            limit,
            random.nextDouble() < CRASH_RATE
                ? Math.min(run, random.nextDouble() * 2 * Durations.MINUTE)
                : run));
  }

  String queue() {
    if (limit <= Durations.HOUR) {
      return "short";
    }
    return limit <= 8 * Durations.HOUR ? "normal" : "long";
  }
}
