package org.schedwright.prediction.internal.accuracy;

import java.util.List;
import java.util.function.Function;
import org.schedwright.model.result.PluginResults;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/**
 * A predictor's answers for the jobs of a workload, and what came of them. A job that was not
 * predicted is missing in every column.
 *
 * @param low missing throughout, as is {@code high}, unless the predictor gives intervals
 * @param tables whatever else it reports, such as what it has learnt
 */
public record Predictions(
    String predictor,
    Column actual,
    Column predicted,
    Column low,
    Column high,
    List<DataTable> tables) {
  public static final Field ACTUAL =
      new Field(
          "actualRun", "Actual run time", Unit.DURATION, "By the log, and at most the time limit.");

  public static Predictions of(
      String predictor, double[] actual, Column predicted, PluginResults results) {
    Function<Field, Column> column =
        field ->
            results.columns().stream()
                .filter(one -> one.field().equals(field))
                .findFirst()
                .orElse(DoubleColumn.computed(field, actual.length, row -> Double.NaN));
    return new Predictions(
        predictor,
        DoubleColumn.of(ACTUAL, actual),
        predicted,
        column.apply(Estimates.LOW),
        column.apply(Estimates.HIGH),
        results.tables());
  }

  public boolean has(int job) {
    return job < actual.size() && !actual.isMissing(job);
  }

  /** Above 0 if the prediction was too long. */
  public double error(int job) {
    return predicted.number(job) - actual.number(job);
  }

  /** 1 if the interval holds the run time, 0 if not, and NaN without one. */
  public double covers(int job) {
    if (low.isMissing(job)) {
      return Double.NaN;
    }
    return low.number(job) <= actual.number(job) && actual.number(job) <= high.number(job) ? 1 : 0;
  }
}
