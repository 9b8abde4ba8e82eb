package org.schedwright.prediction.internal.accuracy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/** Bounds on waits beside the waits themselves. */
public record BoundedWaits(Attempts attempts, WaitBounds given, int[] rows) {
  /** Of the rows, it keeps those that were given a bound. */
  public static BoundedWaits of(Attempts attempts, WaitBounds given, int[] rows) {
    int[] bounded =
        Rows.where(rows, row -> row < given.bounds().length && !Double.isNaN(given.bounds()[row]));
    if (bounded.length == 0) {
      throw new InputException("Too few jobs have started for a bound on the wait.");
    }
    return new BoundedWaits(attempts, given, bounded);
  }

  public double coverage() {
    return (double) Rows.where(rows, row -> attempts.waited(row) <= given.bounds()[row]).length
        / rows.length;
  }

  public double medianBound() {
    return new Median().evaluate(Rows.values(rows, row -> given.bounds()[row]));
  }

  public String statement() {
    return Unit.FRACTION.format(coverage(), LogClock.UNDATED)
        + " of "
        + Unit.count(rows.length, "job")
        + " started within their bound, for a target of "
        + Unit.FRACTION.format(given.target(), LogClock.UNDATED)
        + ". The median bound is "
        + Durations.format(medianBound())
        + "."
        + (coverage() < given.target() - 0.005
            ? " The bound falls short of its target here, so promise more time than it gives."
            : "");
  }

  /** The mean bound, and the wait that the target part of the jobs kept to, by arrival. */
  public DataTable overTime(FilteredResults results, TimeBins bins) {
    Map<Integer, List<Integer>> byBin =
        Arrays.stream(rows)
            .boxed()
            .collect(Collectors.groupingBy(row -> bins.indexOf(attempts.arrival()[row])));
    IntFunction<Stream<Integer>> jobs = bin -> byBin.getOrDefault(bin, List.of()).stream();
    var bound = new Field("bound", "Mean bound", Unit.DURATION, "As given on arrival.");
    String share = Unit.FRACTION.format(given.target(), LogClock.UNDATED);
    var wait =
        new Field(
            "wait",
            "Wait of " + share + " of jobs",
            Unit.DURATION,
            "What the bound should lie above.");
    IntToDoubleFunction mean =
        bin -> jobs.apply(bin).mapToDouble(row -> given.bounds()[row]).average().orElse(Double.NaN);
    IntToDoubleFunction most =
        bin ->
            new Percentile()
                .evaluate(
                    jobs.apply(bin).mapToDouble(attempts::waited).toArray(), 100 * given.target());
    return bins.table(
        "Wait bound",
        results.clock(),
        List.of(
            DoubleColumn.of(bound, bins.count(), mean), DoubleColumn.of(wait, bins.count(), most)));
  }
}
