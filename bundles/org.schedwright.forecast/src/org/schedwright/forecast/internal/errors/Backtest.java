package org.schedwright.forecast.internal.errors;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/**
 * Forecasts that were made in the past, with what came of them. Only jobs that were waiting count.
 */
public record Backtest(List<Trial> trials) {
  /** The wait is the true one from the forecast's moment. */
  public record Trial(Sample sample, Band band, double waited) {}

  public static final Field ERROR =
      new Field(
          "medianError",
          "Forecast",
          Unit.DURATION,
          "The median distance of the forecast start from the true one.");
  public static final Field BY_REQUESTS =
      new Field(
          "byRequestsError",
          "By requests",
          Unit.DURATION,
          "The same for the replay that believes the time limits.");
  public static final Field COVERAGE =
      new Field(
          "coverage",
          "Within the interval",
          Unit.FRACTION,
          "The part of the starts within the 80% interval.");
  public static final Field BOUND_ERROR =
      new Field(
          "boundError",
          "Binomial bound",
          Unit.DURATION,
          "The same for the bound that the job got on its arrival.");
  private static final Field BOUND_COVERAGE =
      new Field(
          "boundCoverage",
          "Within the bound",
          Unit.FRACTION,
          "The part of the starts within that bound.");
  private static final long[] CLASSES = {
    0, 10 * Durations.MINUTE, Durations.HOUR, 6 * Durations.HOUR, Durations.DAY, Long.MAX_VALUE
  };

  private double median(ToDoubleFunction<Trial> guess) {
    return StatUtils.percentile(
        trials.stream()
            .mapToDouble(trial -> Math.abs(guess.applyAsDouble(trial) - trial.waited))
            .filter(Double::isFinite)
            .toArray(),
        50);
  }

  public double error() {
    return median(trial -> trial.band.median());
  }

  public double errorByRequests() {
    return median(trial -> trial.sample.byRequests());
  }

  public double coverage() {
    return trials.stream()
        .mapToInt(trial -> trial.band.covers(trial.waited) ? 1 : 0)
        .average()
        .orElse(Double.NaN);
  }

  public int moments() {
    return (int) trials.stream().map(trial -> trial.sample.moment()).distinct().count();
  }

  public String statement() {
    return trials.isEmpty()
        ? "The log has too few past waits to tell how far to believe it."
        : "At "
            + Unit.count(moments(), "past moment")
            + " of this log, "
            + Unit.count(trials.size(), "such forecast", "was", "were")
            + " off by "
            + Durations.format(error())
            + " in the median, against "
            + Durations.format(errorByRequests())
            + " by the time limits, and "
            + Math.round(100 * coverage())
            + "% of the starts fell within the interval.";
  }

  /** A row for all, then one for each length of the true wait. The bounds are by job. */
  public DataTable table(Past past, double[] bounds) {
    Map<String, Backtest> rows = new LinkedHashMap<>(Map.of("all", this));
    IntStream.range(1, CLASSES.length)
        .forEach(
            i ->
                rows.put(
                    i == CLASSES.length - 1 ? "over 1 d" : "up to " + Durations.format(CLASSES[i]),
                    new Backtest(
                        trials.stream()
                            .filter(
                                trial ->
                                    trial.waited > CLASSES[i - 1] && trial.waited <= CLASSES[i])
                            .toList())));
    ToDoubleFunction<Trial> bound =
        trial ->
            Math.max(
                0,
                past.arrival[trial.sample.job()]
                    + bounds[trial.sample.job()]
                    - trial.sample.moment());
    return new TableOf<>(
            rows.entrySet().stream().filter(row -> !row.getValue().trials.isEmpty()).toList())
        .text(
            new Field("wait", "True wait", Unit.TEXT, "From the forecast to the start."),
            Map.Entry::getKey)
        .number(ERROR, row -> row.getValue().error())
        .number(BY_REQUESTS, row -> row.getValue().errorByRequests())
        .number(BOUND_ERROR, row -> row.getValue().median(bound))
        .number(COVERAGE, row -> row.getValue().coverage())
        .number(
            BOUND_COVERAGE,
            row ->
                row.getValue().trials.stream()
                    .filter(trial -> !Double.isNaN(bound.applyAsDouble(trial)))
                    .mapToInt(trial -> trial.waited <= bound.applyAsDouble(trial) ? 1 : 0)
                    .average()
                    .orElse(Double.NaN))
        .number(
            new Field("jobs", "Forecasts", Unit.COUNT, "One for each waiting job and moment."),
            row -> row.getValue().trials.size())
        .build("Error of start forecasts", LogClock.UNDATED);
  }
}
