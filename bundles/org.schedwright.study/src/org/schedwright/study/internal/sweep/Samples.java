package org.schedwright.study.internal.sweep;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.SobolSequenceGenerator;
import org.apache.commons.math3.util.MathArrays;
import org.schedwright.simulator.RandomStreams;

/** Spreads a few points over many axes. The same sizes give the same sample. */
final class Samples {
  private Samples() {}

  /** For each axis, the value of each point. */
  static List<List<String>> of(SweepOptions.Method method, int count, List<List<String>> axes) {
    double[][] places =
        method == SweepOptions.Method.LATIN ? latin(count, axes.size()) : sobol(count, axes.size());
    return IntStream.range(0, axes.size())
        .mapToObj(
            axis ->
                Stream.of(places)
                    .map(point -> axes.get(axis).get((int) (point[axis] * axes.get(axis).size())))
                    .toList())
        .toList();
  }

  /** On each axis, each of so many equal slices has one point. */
  private static double[][] latin(int count, int axes) {
    double[][] places = new double[count][axes];
    for (int axis = 0; axis < axes; axis++) {
      int[] slices = MathArrays.natural(count);
      MathArrays.shuffle(slices, RandomStreams.of(axis, "Latin hypercube"));
      for (int point = 0; point < count; point++) {
        places[point][axis] = (slices[point] + 0.5) / count;
      }
    }
    return places;
  }

  private static double[][] sobol(int count, int axes) {
    return Stream.generate(new SobolSequenceGenerator(axes)::nextVector)
        .limit(count)
        .toArray(double[][]::new);
  }
}
