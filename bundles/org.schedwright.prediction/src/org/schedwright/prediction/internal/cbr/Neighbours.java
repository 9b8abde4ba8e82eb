package org.schedwright.prediction.internal.cbr;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.KthSelector;

/**
 * The cases retrieved for one job, by rising adapted run time.
 *
 * @param shares each one's similarity over the sum of all
 */
record Neighbours(Case[] cases, double[] runs, double[] shares) {
  /** A figure in the high bits of a long and a place in these low ones sort together. */
  private static final int PLACE_BITS = 16;

  private static final int PLACE_MASK = (1 << PLACE_BITS) - 1;
  private static final KthSelector SELECTOR = new KthSelector();

  /** The candidates at the smallest distances. Of equal ones, the first. */
  static Neighbours nearest(
      Case[] candidates, double[] distances, int most, ToDoubleFunction<Case> adaptation) {
    int size = Math.min(most, candidates.length);
    double farthest =
        size == candidates.length
            ? Double.MAX_VALUE
            : SELECTOR.select(distances.clone(), null, size - 1);
    long[] order = new long[size];
    double least = Double.MAX_VALUE;
    int room = size;
    for (double distance : distances) {
      least = distance < least ? distance : least;
      room -= distance < farthest ? 1 : 0;
    }
    for (int i = 0, taken = 0; taken < size; i++) {
      if (distances[i] < farthest || distances[i] == farthest && room-- > 0) {
        order[taken++] = (long) adaptation.applyAsDouble(candidates[i]) << PLACE_BITS | i;
      }
    }
    Arrays.sort(order);
    return weighted(order, candidates, distances, least);
  }

  private static Neighbours weighted(
      long[] order, Case[] candidates, double[] distances, double least) {
    var found =
        new Neighbours(new Case[order.length], new double[order.length], new double[order.length]);
    double total = 0;
    for (int i = 0; i < order.length; i++) {
      int place = (int) (order[i] & PLACE_MASK);
      found.cases[i] = candidates[place];
      found.runs[i] = order[i] >> PLACE_BITS;
      found.shares[i] = FastMath.exp(least - distances[place]);
      total += found.shares[i];
    }
    for (int i = 0; i < order.length; i++) {
      found.shares[i] /= total;
    }
    return found;
  }

  boolean isEmpty() {
    return cases.length == 0;
  }

  double quantile(double part) {
    int i = 0;
    for (double below = shares[0]; below < part && i + 1 < runs.length; below += shares[i]) {
      i++;
    }
    return runs[i];
  }

  /**
   * How much each case worsened the forecast, by its continuous ranked probability score. That is
   * taken on the square roots of run times, so that a few long jobs do not decide everything.
   */
  double[] regrets(double outcome) {
    double[] roots = Arrays.stream(runs).map(Math::sqrt).toArray();
    double mean = IntStream.range(0, roots.length).mapToDouble(i -> shares[i] * roots[i]).sum();
    double[] costs = new double[roots.length];
    double meanCost = 0;
    double sharesBelow = 0;
    double sumBelow = 0;
    for (int i = 0; i < roots.length; i++) {
      double fromOthers = roots[i] * (2 * sharesBelow - 1) + mean - 2 * sumBelow;
      costs[i] = Math.abs(Math.sqrt(outcome) - roots[i]) - fromOthers;
      meanCost += shares[i] * costs[i];
      sharesBelow += shares[i];
      sumBelow += shares[i] * roots[i];
    }
    for (int i = 0; i < costs.length; i++) {
      costs[i] = shares[i] * (costs[i] - meanCost);
    }
    return costs;
  }
}
