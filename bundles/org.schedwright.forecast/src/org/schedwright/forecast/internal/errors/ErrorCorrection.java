package org.schedwright.forecast.internal.errors;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.schedwright.forecast.internal.futures.FutureWaits;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.simulator.RandomStreams;

/**
 * Corrects forecasts by the errors of earlier ones. The later half of those is forecast in stages,
 * each from what came before it, and the misses set the interval's width.
 */
public final class ErrorCorrection {
  private static final int STAGES = 4;
  private static final int FEWEST_TRIALS = 50;

  /** How far the tails may be moved. */
  private static final double LEAST_TAIL = 0.02;

  private static final double MOST_TAIL = 0.2;

  private final Optional<Errors> errors;
  private final List<Backtest.Trial> trials = new ArrayList<>();
  private final Band parts;

  /** The samples are in the order of their moments. */
  public ErrorCorrection(List<Sample> samples, Past past, long now) {
    List<Long> moments = samples.stream().map(Sample::moment).distinct().toList();
    Map<Sample, Errors> judged = new LinkedHashMap<>();
    for (int stage = STAGES; stage < 2 * STAGES && !moments.isEmpty(); stage++) {
      List<Long> own =
          moments.subList(
              moments.size() * stage / (2 * STAGES), moments.size() * (stage + 1) / (2 * STAGES));
      Optional<Errors> then =
          own.stream().findFirst().flatMap(first -> Errors.of(samples, past, first));
      Band width = then.map(found -> parts(judged, past, own.get(0))).orElse(Band.NONE);
      then.ifPresent(
          found ->
              samples.stream()
                  .filter(sample -> own.contains(sample.moment()))
                  .forEach(
                      sample -> {
                        judged.put(sample, found);
                        if (sample.hasStarted(past, now)) {
                          trials.add(
                              new Backtest.Trial(
                                  sample,
                                  found.band(sample, width.earliest(), width.latest()),
                                  sample.waited(past, now)));
                        }
                      }));
    }
    errors = Errors.of(samples, past, now);
    parts = parts(judged, past, now);
  }

  /**
   * The parts of the forecast distributions between which 80% of the outcomes fell. A job that
   * still waits counts in the middle of what is left.
   */
  private static Band parts(Map<Sample, Errors> judged, Past past, long now) {
    double[] places =
        judged.entrySet().stream()
            .mapToDouble(
                one -> {
                  double below = one.getValue().below(one.getKey(), one.getKey().waited(past, now));
                  return one.getKey().hasStarted(past, now)
                      ? below
                      : below
                          + (1 - below)
                              * RandomStreams.uniform(
                                  one.getKey().moment(), past.submit[one.getKey().job()]);
                })
            .sorted()
            .toArray();
    DoubleUnaryOperator tail =
        seen -> Math.max(LEAST_TAIL, Math.min(MOST_TAIL, (seen + Band.TAIL) / 2));
    return places.length < FEWEST_TRIALS
        ? new Band(Band.TAIL, 0.5, 1 - Band.TAIL)
        : new Band(
            tail.applyAsDouble(FutureWaits.quantile(places, Band.TAIL)),
            0.5,
            1 - tail.applyAsDouble(1 - FutureWaits.quantile(places, 1 - Band.TAIL)));
  }

  /** False if the past has too few waits to learn from. */
  public boolean corrects() {
    return errors.isPresent();
  }

  public Band band(Sample sample) {
    return errors
        .map(found -> found.band(sample, parts.earliest(), parts.latest()))
        .orElse(sample.raw());
  }

  /** Of the stages. */
  public Backtest backtest() {
    return new Backtest(List.copyOf(trials));
  }
}
