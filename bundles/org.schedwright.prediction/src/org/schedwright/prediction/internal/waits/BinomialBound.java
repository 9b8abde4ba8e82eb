package org.schedwright.prediction.internal.waits;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.RunContext;
import org.schedwright.simulator.WaitPredictor;

/**
 * An upper bound on a quantile of waits that assumes no distribution, after Brevik, Nurmi and
 * Wolski. The rule for change points and the {@link Arrears} are ours.
 */
public final class BinomialBound extends AbstractPlugin implements WaitPredictor {
  private static final Setting<Double> QUANTILE =
      Setting.number("quantile", "Jobs within the bound", 0.95, 0.5, 0.995)
          .help("The part of the jobs that should start within their bound.");
  private static final Setting<Double> CONFIDENCE =
      Setting.number("confidence", "Confidence", 0.95, 0.5, 0.999)
          .help("How sure it is that the bound is at least that quantile.");
  private static final Setting<Integer> HISTORY =
      Setting.integer("history", "History", 2000, 10, 20_000)
          .usually(100, 5000)
          .unit("jobs")
          .help("The most waits kept for each class of size.");
  private static final Setting<Integer> MISSES =
      Setting.integer("misses", "Change point after", 3, 0, 1000)
          .usually(0, 20)
          .unit("misses")
          .help(
              "After so many waits in a row above the bound, all but the latest history is dropped;"
                  + " 0 for never.");

  public BinomialBound() {
    super(
        "binomial",
        "Wait bound",
        "Bounds a job's wait by an order statistic of the recent waits of jobs of its size.",
        QUANTILE,
        CONFIDENCE,
        HISTORY,
        MISSES);
  }

  @Override
  public double target(Settings settings) {
    return settings.get(QUANTILE);
  }

  /** Of n sorted waits, the bound is the k-th. A k above n means that they are too few. */
  static int rank(int n, double quantile, double confidence) {
    return new BinomialDistribution(null, n, quantile).inverseCumulativeProbability(confidence) + 1;
  }

  @Override
  public Learner start(RunContext context, Settings settings) {
    double quantile = settings.get(QUANTILE);
    double confidence = settings.get(CONFIDENCE);
    // With n waits, the largest is above the quantile with a probability of 1 - quantile^n.
    int least = (int) Math.ceil(StrictMath.log1p(-confidence) / StrictMath.log(quantile));
    int most = Math.max(least, settings.get(HISTORY));
    int patience = settings.get(MISSES);
    Map<Integer, Integer> ranks = new HashMap<>();
    Map<Integer, Waits> classes = new HashMap<>();
    // Sizes 1, 2 to 4, 5 to 16, and so on.
    IntFunction<Waits> waits =
        job ->
            classes.computeIfAbsent(
                (Integer.SIZE + 1 - Integer.numberOfLeadingZeros(context.jobs().cores(job) - 1))
                    / 2,
                unseen -> new Waits());
    return new Learner() {
      private final Arrears arrears = new Arrears(1 - quantile);

      @Override
      public long bound(int job) {
        long plain = orderStatistic(job);
        return plain == LongColumn.MISSING ? plain : arrears.widen(job, context.now(), plain);
      }

      private long orderStatistic(int job) {
        List<Long> sorted = waits.apply(job).sorted;
        int rank = ranks.computeIfAbsent(sorted.size(), n -> rank(n, quantile, confidence));
        return rank > sorted.size() ? LongColumn.MISSING : sorted.get(rank - 1);
      }

      @Override
      public void learn(int job, long waited) {
        Waits own = waits.apply(job);
        arrears.started(job, context.jobs().arrival(job) + waited);
        long bound = orderStatistic(job);
        own.misses = bound != LongColumn.MISSING && waited > bound ? own.misses + 1 : 0;
        own.add(waited, patience > 0 && own.misses >= patience ? least : most);
      }
    };
  }

  private static final class Waits {
    private final Deque<Long> inOrder = new ArrayDeque<>();
    private final List<Long> sorted = new ArrayList<>();
    private int misses;

    void add(long wait, int kept) {
      inOrder.add(wait);
      int place = Collections.binarySearch(sorted, wait);
      sorted.add(place < 0 ? -place - 1 : place, wait);
      while (inOrder.size() > kept) {
        sorted.remove(Collections.binarySearch(sorted, inOrder.remove()));
      }
    }
  }
}
