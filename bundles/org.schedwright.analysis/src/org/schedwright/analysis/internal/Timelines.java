package org.schedwright.analysis.internal;

import org.schedwright.model.internal.StepFunction;
import org.schedwright.model.internal.result.Attempts;

/** Cores in use and jobs waiting, over time. */
public record Timelines(StepFunction used, StepFunction waiting) {
  /** Of the given attempts, all of which started. */
  static Timelines of(Attempts attempts, int[] rows) {
    return new Timelines(
        used(attempts, rows),
        StepFunction.of(
            Rows.where(rows, row -> attempts.waited(row) > 0),
            row -> attempts.arrival()[row],
            row -> attempts.start()[row],
            row -> 1));
  }

  static StepFunction used(Attempts attempts, int[] rows) {
    return StepFunction.of(
        rows,
        row -> attempts.start()[row],
        row -> attempts.end()[row],
        row -> attempts.cores()[row]);
  }
}
