package org.schedwright.model.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.model.Span;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/**
 * One scheduling pass: the queue in its order, and what became of each job.
 *
 * @param freeCores before the pass
 * @param waiting all jobs in the queue before it. The table may have fewer.
 * @param rows of the table's jobs, in the schedule's attempts
 * @param reservations the promised times, by such a row
 */
public record Pass(
    long time,
    int freeCores,
    int waiting,
    DataTable queue,
    List<Integer> rows,
    List<Integer> started,
    Map<Integer, Span> reservations) {
  public static final Field DECISION =
      new Field(
          "decision", "Decision", Unit.TEXT, "Which step started the job or held it, and why.");

  /** What became of a job, if it is in the table. */
  public Optional<String> decision(int row) {
    return queue
        .find(DECISION.id())
        .filter(column -> rows.contains(row))
        .map(column -> column.format(rows.indexOf(row), queue.clock()));
  }
}
