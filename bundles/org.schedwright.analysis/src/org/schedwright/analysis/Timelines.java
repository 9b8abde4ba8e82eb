package org.schedwright.analysis;

import org.schedwright.model.Lazy;
import org.schedwright.model.Span;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;

/** Cores in use and jobs waiting, over time. Each is worked out when first needed. */
public final class Timelines {
  private final Attempts attempts;
  private final int[] rows;
  private final Lazy<StepFunction> used;
  private final Lazy<StepFunction> waiting;

  /** Of the given attempts, all of which started. */
  public Timelines(Attempts attempts, int[] rows) {
    this.attempts = attempts;
    this.rows = rows;
    long[] start = attempts.start();
    used =
        new Lazy<>(
            () ->
                StepFunction.of(
                    rows,
                    row -> start[row],
                    row -> attempts.end()[row],
                    row -> attempts.cores()[row]));
    waiting =
        new Lazy<>(
            () ->
                StepFunction.of(
                    Rows.where(rows, row -> start[row] > attempts.arrival()[row]),
                    row -> attempts.arrival()[row],
                    row -> start[row],
                    row -> 1));
  }

  public StepFunction used() {
    return used.get();
  }

  public StepFunction waiting() {
    return waiting.get();
  }

  /** The mean of {@link #used}, without the sorting that it takes. */
  double meanUsed(Span span) {
    double area = 0;
    for (int row : rows) {
      long held =
          Math.min(attempts.end()[row], span.to()) - Math.max(attempts.start()[row], span.from());
      area += (double) attempts.cores()[row] * Math.max(0, held);
    }
    return span.length() == 0 ? Double.NaN : area / span.length();
  }
}
