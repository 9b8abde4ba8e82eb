package org.schedwright.analysis.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.schedwright.analysis.internal.grid.Lives;
import org.schedwright.analysis.internal.sla.Verdicts;
import org.schedwright.model.internal.result.Attempts;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;

/** A schedule with what is costly to derive from it. Each part is worked out when first needed. */
public final class IndexedSchedule {
  private final Schedule schedule;
  private final LongColumn keys;
  private final Lazy<int[]> started;
  private final Lazy<Timelines> timelines;
  private final Lazy<DataTable> table;
  private final Lazy<Lanes> lanes;
  private final Lazy<Span> span;

  private final Explainer explainer;
  private final Lazy<Lives> lives;
  private final Lazy<Verdicts> verdicts;

  /** For a schedule that cannot be run again, such as the record. */
  public IndexedSchedule(Schedule schedule) {
    this(schedule, Explainer.NONE);
  }

  public IndexedSchedule(Schedule schedule, Explainer explainer) {
    this.schedule = schedule;
    this.explainer = explainer;
    JobTable jobs = schedule.jobs();
    Attempts attempts = schedule.attempts();
    keys =
        jobs.has(Schedule.KEY)
            ? jobs.longs(Schedule.KEY)
            : LongColumn.of(Schedule.KEY, jobs.size(), row -> row);
    started = new Lazy<>(attempts::startedRows);
    timelines = new Lazy<>(() -> new Timelines(attempts, started()));
    verdicts = new Lazy<>(() -> new Verdicts(schedule, span().to()));
    lives = new Lazy<>(() -> new Lives(schedule));
    table = new Lazy<>(() -> JobColumns.table(schedule, furtherColumns()));
    lanes = new Lazy<>(() -> Lanes.of(attempts, started(), schedule.capacity()));
    span = new Lazy<>(() -> spanOf(started()));
  }

  public Schedule schedule() {
    return schedule;
  }

  /** Identifies the job of an attempt in every scenario on the same log. It may be missing. */
  public long key(int row) {
    return keys.get(schedule.attempts().job(row));
  }

  /** The last attempt of the job with this key. */
  public OptionalInt find(long key) {
    return IntStream.range(0, keys.size()).filter(row -> keys.get(row) == key).findFirst();
  }

  /** The attempts that started. Nobody may change the array. */
  public int[] started() {
    return started.get();
  }

  public Timelines timelines() {
    return timelines.get();
  }

  /** A row per attempt, with the results and the job's attributes. */
  public DataTable table() {
    return table.get();
  }

  public Verdicts verdicts() {
    return verdicts.get();
  }

  /** Only for a grid. */
  public Lives lives() {
    return lives.get();
  }

  private List<Column> furtherColumns() {
    List<Column> columns =
        new ArrayList<>(schedule.agreements().exist() ? verdicts().columns() : List.of());
    schedule.grid().ifPresent(history -> columns.addAll(lives().columns()));
    return columns;
  }

  public Lanes lanes() {
    return lanes.get();
  }

  public Explainer explainer() {
    return explainer;
  }

  /** From the first arrival to the last end. */
  public Span span() {
    return span.get();
  }

  Span spanOf(int[] rows) {
    Attempts attempts = schedule.attempts();
    long from = rows.length == 0 ? schedule.jobs().firstSubmit() : Long.MAX_VALUE;
    long to = rows.length == 0 ? from : Long.MIN_VALUE;
    for (int row : rows) {
      from = Math.min(from, attempts.arrival()[row]);
      to = Math.max(to, attempts.end()[row]);
    }
    return new Span(from, to);
  }
}
