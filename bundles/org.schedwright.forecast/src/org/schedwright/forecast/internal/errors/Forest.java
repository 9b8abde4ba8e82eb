package org.schedwright.forecast.internal.errors;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.random.RandomGenerator;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.RandomStreams;

/** Randomised regression trees. They only say which earlier cases are like a new one. */
final class Forest {
  private static final int TREES = 24;
  private static final int LEAF = 12;
  private static final int TRIES = 12;

  /** A leaf has its cases, and no branches. */
  private record Node(int feature, double threshold, List<Node> branches, int[] cases) {}

  private final double[][] features;
  private final double[] targets;
  private final RandomGenerator random = RandomStreams.of(1, "forest");
  private final List<Node> trees = new ArrayList<>();

  /** The cases of one group share their luck, so a tree gets all of them or none. */
  Forest(double[][] features, double[] targets, long[] groups) {
    this.features = features;
    this.targets = targets;
    for (int tree = 0; tree < TREES; tree++) {
      long stream = random.nextLong();
      trees.add(
          grow(
              Rows.where(
                  Rows.all(targets.length), i -> RandomStreams.uniform(stream, groups[i]) < 0.6)));
    }
  }

  private Node grow(int[] cases) {
    var best = new Node(0, 0, List.of(), cases);
    double most = 0;
    for (int attempt = 0; cases.length >= 2 * LEAF && attempt < TRIES; attempt++) {
      int feature = random.nextInt(features[0].length);
      double threshold = features[cases[random.nextInt(cases.length)]][feature];
      double gain = gain(cases, feature, threshold);
      if (gain > most) {
        most = gain;
        best = new Node(feature, threshold, List.of(), cases);
      }
    }
    Node split = best;
    return most == 0
        ? best
        : new Node(
            split.feature,
            split.threshold,
            List.of(
                grow(Rows.where(cases, i -> features[i][split.feature] <= split.threshold)),
                grow(Rows.where(cases, i -> features[i][split.feature] > split.threshold))),
            new int[0]);
  }

  /** The fall in the sum of squares. */
  private double gain(int[] cases, int feature, double threshold) {
    double below = 0;
    double all = 0;
    int count = 0;
    for (int i : cases) {
      all += targets[i];
      if (features[i][feature] <= threshold) {
        below += targets[i];
        count++;
      }
    }
    int rest = cases.length - count;
    return count < LEAF || rest < LEAF
        ? 0
        : Math.pow(below / count - (all - below) / rest, 2) * count * rest;
  }

  /** Each case's say. */
  double[] weights(double[] subject) {
    double[] weights = new double[targets.length];
    for (Node tree : trees) {
      Node node = tree;
      while (!node.branches.isEmpty()) {
        node = node.branches.get(subject[node.feature] <= node.threshold ? 0 : 1);
      }
      for (int i : node.cases) {
        weights[i] += 1.0 / node.cases.length;
      }
    }
    return weights;
  }
}
