package org.schedwright.analysis;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.schedwright.analysis.internal.filter.Memo;
import org.schedwright.model.Lazy;
import org.schedwright.model.Period;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Gaps;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;

/** A schedule with what is costly to derive from it. Each part is worked out when first needed. */
public final class IndexedSchedule {
  private final Schedule schedule;
  private final Plugins plugins;
  private final LongColumn keys;
  private final Lazy<int[]> started;
  private final Lazy<Span> span;
  private final Memo memo = new Memo();

  /** The plug-ins add their columns and metrics to it. */
  public IndexedSchedule(Schedule schedule, Plugins plugins) {
    this.schedule = schedule;
    this.plugins = plugins;
    JobTable jobs = schedule.jobs();
    keys =
        jobs.has(JobFields.KEY)
            ? jobs.longs(JobFields.KEY)
            : LongColumn.of(JobFields.KEY, jobs.size(), row -> row);
    started = new Lazy<>(schedule.attempts()::startedRows);
    span = new Lazy<>(() -> spanOf(started()));
  }

  public Schedule schedule() {
    return schedule;
  }

  public Plugins plugins() {
    return plugins;
  }

  /** Works something out once for this schedule. Its kind and the key tell it from others. */
  public <T> T cached(Class<T> kind, Object key, Supplier<T> maker) {
    return memo.get(kind, key, maker);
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
    return cached(Timelines.class, "", () -> new Timelines(schedule.attempts(), started()));
  }

  /** From the first arrival to the last end. */
  public Span span() {
    return span.get();
  }

  /** From the last submission to the last end. */
  long drain() {
    return cached(Long.class, "drain", () -> span().to() - schedule.jobs().lastSubmit());
  }

  public Span spanOf(int[] rows) {
    Attempts attempts = schedule.attempts();
    long from = rows.length == 0 ? schedule.jobs().firstSubmit() : Long.MAX_VALUE;
    long to = rows.length == 0 ? from : Long.MIN_VALUE;
    for (int row : rows) {
      from = Math.min(from, attempts.arrival()[row]);
      to = Math.max(to, attempts.end()[row]);
    }
    return new Span(from, to);
  }

  /** Those of its log. */
  public List<Span> gaps() {
    return cached(Period.class, "", () -> new Period(Span.ALWAYS, Gaps.of(schedule().jobs())))
        .gaps();
  }
}
