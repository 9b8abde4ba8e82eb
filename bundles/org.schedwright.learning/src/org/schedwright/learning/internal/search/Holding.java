package org.schedwright.learning.internal.search;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.schedwright.learning.internal.audit.Carry;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Holds;
import org.schedwright.model.Durations;

/** Raises the holds of each week until the replay's waits come to the recorded ones. */
final class Holding {
  private static final int ROUNDS = 5;

  /** A replay that is this near, in its mean and by weeks, carries nothing. */
  private static final double NEAR_MEAN = 0.05;

  private static final double NEAR_WEEKS = 0.1;

  Carry carry = Carry.NONE;
  Fit fit;

  Holding(History history, Replays replays, Model model, Fit learned) {
    fit = learned;
    if (distance(learned) <= 1) {
      return;
    }
    var holds = new Holds(history, model.premises(history.jobs), replays.progress());
    double[] proven = byWeek(history, holds.at(time -> 1));
    double[] possible = byWeek(history, holds.at(time -> Holds.FULL));
    double[] carried = new double[proven.length];
    double[] recorded =
        byWeek(
            history, IntStream.range(0, history.jobs.size()).mapToLong(history::waited).toArray());
    double shortfall = 0;
    Fit last = learned;
    for (int round = 0; round < ROUNDS && distance(fit) > 0.5; round++) {
      // A hold partly overlaps the wait that the job had anyway. Later steps are shorter, since the
      // schedule is chaotic.
      double step = round < 2 ? 1.1 : 0.6;
      // Where the rules overshoot some weeks, the others stay a little short, for the sake of the
      // mean.
      shortfall += round < 2 ? 0 : Math.max(0, last.ratio() - 1 - NEAR_MEAN);
      for (int week = 0; week < carried.length; week++) {
        double excess =
            last.excess(history.span.from() + week * Durations.WEEK) + shortfall * recorded[week];
        carried[week] = Math.max(0, Math.min(possible[week], carried[week] - step * excess));
      }
      var tried =
          new Carry(
              history.span.from(),
              IntStream.range(0, carried.length)
                  .mapToObj(week -> percent(carried[week], proven[week], possible[week]))
                  .toList());
      last = replays.of(model, holds.at(tried.strengths()));
      if (distance(last) < distance(fit)) {
        carry = tried;
        fit = last;
      }
    }
  }

  private static int percent(double carried, double proven, double possible) {
    return (int)
        Math.round(
            100
                * (carried <= proven
                    ? carried / Math.max(1, proven)
                    : 1 + (carried - proven) / (possible - proven)));
  }

  private static double[] byWeek(History history, long[] holds) {
    double[] sums =
        new double
            [history.week(history.arrival[history.byArrival[history.byArrival.length - 1]]) + 1];
    Arrays.stream(history.byArrival)
        .forEach(job -> sums[history.week(history.arrival[job])] += holds[job]);
    return sums;
  }

  private static double distance(Fit fit) {
    return Math.max(Math.abs(fit.ratio() - 1) / NEAR_MEAN, fit.weeklyError() / NEAR_WEEKS);
  }
}
