package org.schedwright.forecast.internal.errors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;

/** The errors of earlier forecasts, as they were known at one moment. */
final class Errors {
  /** With fewer known outcomes, the futures stand as they are. */
  private static final int FEWEST = 30;

  /** A job that still waits is taken to wait so many times as long, where a figure is needed. */
  private static final double UNFINISHED = 2;

  /** A wait that an earlier error suggests, and the part of all suggestions that are no longer. */
  private record Step(double time, double part) {}

  /** Added to every wait, so that short ones do not have vast ratios. */
  private final double offset;

  private final List<Sample> samples;
  private final double[] waited;
  private final boolean[] known;
  private final Forest forest;

  private Errors(List<Sample> samples, Past past, long now) {
    this.samples = samples;
    waited = samples.stream().mapToDouble(sample -> sample.waited(past, now)).toArray();
    offset = Math.max(Durations.SECOND, StatUtils.percentile(waited, 50) / 20);
    known = new boolean[waited.length];
    IntStream.range(0, waited.length).forEach(i -> known[i] = samples.get(i).hasStarted(past, now));
    forest =
        new Forest(
            samples.stream().map(this::features).toArray(double[][]::new),
            IntStream.range(0, waited.length)
                .mapToDouble(
                    i -> Math.log(ratio(samples.get(i), waited[i] * (known[i] ? 1 : UNFINISHED))))
                .toArray(),
            samples.stream().mapToLong(Sample::moment).toArray());
  }

  /** Empty while too little is known. */
  static Optional<Errors> of(List<Sample> all, Past past, long now) {
    List<Sample> earlier = all.stream().filter(sample -> sample.moment() < now).toList();
    return earlier.stream().filter(sample -> sample.hasStarted(past, now)).count() < FEWEST
        ? Optional.empty()
        : Optional.of(new Errors(earlier, past, now));
  }

  /** To the futures' median. */
  private double ratio(Sample sample, double wait) {
    return (wait + offset) / (sample.raw().median() + offset);
  }

  private double[] features(Sample sample) {
    return Stream.of(
            Arrays.stream(sample.times()).skip(1).map(time -> ratio(sample, time)),
            DoubleStream.of(sample.times()[0], sample.times()[2]),
            Arrays.stream(sample.traits()))
        .flatMapToDouble(some -> some)
        .toArray();
  }

  /** An earlier error carries over as a ratio, but never adds more time than it did then. */
  private double suggested(Sample sample, int earlier) {
    double own = sample.raw().median();
    return Math.max(
        0,
        Math.min(
            (own + offset) * ratio(samples.get(earlier), waited[earlier]) - offset,
            own + Math.max(0, waited[earlier] - samples.get(earlier).raw().median())));
  }

  /**
   * By Kaplan and Meier, since some of the like jobs still wait. If most do, they are likely held
   * by one event, which may end at any time. The futures as they stand then get up to half of the
   * say.
   */
  private List<Step> distribution(Sample sample) {
    double[] weights = forest.weights(features(sample));
    double left = StatUtils.sum(weights);
    double unknown =
        IntStream.range(0, weights.length).filter(i -> !known[i]).mapToDouble(i -> weights[i]).sum()
            / left;
    double plain = unknown * unknown / 2;
    double beyond = 1;
    List<Step> steps = new ArrayList<>();
    for (int i :
        Sorting.sorted(
            Rows.where(Rows.all(weights.length), one -> weights[one] > 0),
            one -> (long) suggested(sample, one))) {
      double time = suggested(sample, i);
      if (time >= sample.raw().median()
          && (steps.isEmpty() || steps.get(steps.size() - 1).time < sample.raw().median())) {
        steps.add(new Step(sample.raw().median(), plain + (1 - plain) * (1 - beyond)));
      }
      beyond *= known[i] ? Math.max(0, 1 - weights[i] / left) : 1;
      left -= weights[i];
      steps.add(
          new Step(time, (time >= sample.raw().median() ? plain : 0) + (1 - plain) * (1 - beyond)));
    }
    return steps;
  }

  /**
   * Between two parts of that distribution. Where it does not reach one, the like jobs still wait.
   */
  Band band(Sample sample, double low, double high) {
    List<Step> steps = distribution(sample);
    return steps.isEmpty()
        ? sample.raw()
        : new Band(low, 0.5, high)
            .map(
                part ->
                    steps.stream()
                        .filter(step -> step.part >= part)
                        .mapToDouble(Step::time)
                        .findFirst()
                        .orElse(steps.get(steps.size() - 1).time * (part > 0.5 ? UNFINISHED : 1)));
  }

  /** The part of that distribution which lies below a wait. */
  double below(Sample sample, double wait) {
    return distribution(sample).stream()
        .filter(step -> step.time < wait)
        .mapToDouble(Step::part)
        .max()
        .orElse(0);
  }
}
