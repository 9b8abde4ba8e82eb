package org.schedwright.prediction.internal.cbr;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.FastMath;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.prediction.internal.predictors.Attribute;
import org.schedwright.simulator.JobFacts;

/**
 * Similarity is e to the power of minus a weighted sum of differences: in each attribute, in what
 * went before the job, and in age.
 */
final class Similarity {
  private static final List<String> CIRCUMSTANCES =
      List.of("Previous run time", "Time since the previous job");

  /** Learning moves a weight by a factor of e to this power at most. */
  private static final double FREEDOM = 3;

  private static final double RATE = 0.001;

  /** How much of the past slopes' scale is kept at each step. */
  private static final double MEMORY = 0.9999;

  /**
   * Two amounts that differ at all are this far apart, and further with each doubling between them.
   */
  private static final float UNEQUAL = 0.5f;

  private static final float PER_DOUBLING = 0.35f;
  private static final float MOST_DOUBLINGS = 6;

  final List<Attribute> attributes = new ArrayList<>();

  private final boolean[] amounts;
  private final double ageWeight;
  private final double[] given;
  private final double[] weights;
  private final double[] learnt;
  private final double[] squares;
  private double seen;

  Similarity(JobFacts jobs, Settings settings) {
    Map<String, Double> named = new LinkedHashMap<>();
    CaseBased.WEIGHTS.forEach(
        (field, weight) -> {
          if (jobs.fields().contains(field)) {
            named.put(field.id(), settings.get(weight));
          }
        });
    Setting.names(settings.get(CaseBased.MORE)).stream()
        .map(item -> item.split("\\s*=\\s*", 2))
        .forEach(
            pair ->
                named.put(
                    pair[0],
                    pair.length == 1
                        ? 1
                        : Setting.number("", "The weight of " + pair[0], 1, 0, 1000)
                            .parse(pair[1])));
    List<Double> found = new ArrayList<>();
    named.forEach(
        (name, weight) ->
            Attribute.named(jobs, name)
                .filter(attribute -> weight > 0)
                .ifPresent(
                    attribute -> {
                      attributes.add(attribute);
                      found.add(weight);
                    }));
    found.addAll(List.of(settings.get(CaseBased.CONTEXT), settings.get(CaseBased.CONTEXT) / 2));
    ageWeight = settings.get(CaseBased.AGE);
    amounts = new boolean[attributes.size()];
    IntStream.range(0, amounts.length).forEach(i -> amounts[i] = attributes.get(i).isAmount());
    given = found.stream().mapToDouble(weight -> weight).toArray();
    weights = given.clone();
    learnt = new double[given.length];
    squares = new double[given.length];
  }

  /** Amounts and durations are kept as logarithms, so that they are compared by their ratio. */
  float[] values(int job, double previousRun, long pause) {
    float[] values = new float[weights.length];
    for (int i = 0; i < amounts.length; i++) {
      double value = attributes.get(i).of(job);
      values[i] =
          (float) (amounts[i] ? Math.signum(value) * FastMath.log(2, 1 + Math.abs(value)) : value);
    }
    values[amounts.length] = roughLog2(1 + (float) previousRun / Durations.MINUTE);
    values[amounts.length + 1] = roughLog2(1 + (float) pause / Durations.SECOND);
    return values;
  }

  private float difference(int i, float[] one, float[] other) {
    float gap = Math.abs(one[i] - other[i]);
    if (gap == 0 || i >= amounts.length) {
      return gap;
    }
    return amounts[i] ? UNEQUAL + PER_DOUBLING * (gap < MOST_DOUBLINGS ? gap : MOST_DOUBLINGS) : 1;
  }

  /**
   * A case's age is a blend of the time since it arrived, the time since it ended, and its place
   * among the candidates.
   */
  double distance(Case problem, Case entry, int place) {
    double sum =
        ageWeight
            / 6
            * (3 * age(problem, entry.arrival())
                + 2 * age(problem, entry.end())
                + roughLog2(1 + place));
    for (int i = 0; i < weights.length; i++) {
      sum += weights[i] * difference(i, problem.values(), entry.values());
    }
    return sum;
  }

  private static float age(Case problem, long time) {
    return roughLog2(1 + Math.abs(problem.arrival() - time) * (1f / Durations.MINUTE));
  }

  /**
   * Exact at powers of 2 and straight between them, which is many times faster than a logarithm.
   */
  private static float roughLog2(float value) {
    return (Float.floatToRawIntBits(value) - Float.floatToRawIntBits(1)) * 0x1p-23f;
  }

  /**
   * Raises the weight of whatever set the worse cases apart: one step of descent, scaled by recent
   * slopes.
   */
  void revise(Case ended, Neighbours basis) {
    double[] regrets = basis.regrets(ended.run());
    seen = MEMORY * seen + 1;
    for (int i = 0; i < weights.length; i++) {
      double slope = 0;
      // Regrets add up to 0. Counting from one case keeps rounding from moving a weight that made
      // no difference.
      float first = difference(i, ended.values(), basis.cases()[0].values());
      for (int j = 0; j < regrets.length; j++) {
        slope -= regrets[j] * (difference(i, ended.values(), basis.cases()[j].values()) - first);
      }
      squares[i] = MEMORY * squares[i] + slope * slope;
      if (squares[i] > 0) {
        learnt[i] =
            Math.max(
                -FREEDOM,
                Math.min(FREEDOM, learnt[i] - RATE * slope / Math.sqrt(squares[i] / seen)));
        weights[i] = given[i] * FastMath.exp(learnt[i]);
      }
    }
  }

  DataTable table() {
    List<String> names =
        Stream.concat(
                attributes.stream().map(attribute -> attribute.field().label()),
                CIRCUMSTANCES.stream())
            .toList();
    return new DataTable(
        "Weights",
        LogClock.UNDATED,
        List.of(
            TextColumn.of(
                new Field("attribute", "Attribute", Unit.TEXT, "What cases are compared in."),
                names),
            DoubleColumn.of(
                new Field("given", "Given", Unit.NUMBER, "The weight in the settings."), given),
            DoubleColumn.of(
                new Field("learnt", "At the end", Unit.NUMBER, "The weight after the last job."),
                weights.clone())));
  }
}
