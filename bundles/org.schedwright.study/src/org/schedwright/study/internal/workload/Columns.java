package org.schedwright.study.internal.workload;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;

/** Edits that several transforms share. */
public final class Columns {
  private Columns() {}

  /** Gives each row its {@link Schedule#KEY}. The same origin gives the same keys. */
  public static JobTable keyed(JobTable jobs, String origin) {
    // Never negative, so that no key is the missing value.
    long log = (long) (origin.hashCode() & Integer.MAX_VALUE) << Integer.SIZE;
    return jobs.with(LongColumn.of(JobFields.KEY, jobs.size(), row -> log | row));
  }

  /** Replaces each value that is not missing. */
  static JobTable map(JobTable jobs, Field field, IntToLongFunction value) {
    LongColumn old = jobs.longs(field);
    return jobs.has(field)
        ? jobs.with(
            LongColumn.of(
                field,
                jobs.size(),
                row -> old.isMissing(row) ? LongColumn.MISSING : value.applyAsLong(row)))
        : jobs;
  }

  /**
   * Before limits are tightened: notes how long each job would have run under those of {@code
   * loose}.
   */
  static JobTable withDue(JobTable jobs, JobTable loose) {
    LongColumn run = loose.longs(JobFields.RUN);
    LongColumn limit = loose.longs(loose.has(JobFields.DUE) ? JobFields.DUE : JobFields.LIMIT);
    return jobs.with(
        LongColumn.of(
            JobFields.DUE,
            jobs.size(),
            row -> limit.isMissing(row) ? run.get(row) : Math.min(run.get(row), limit.get(row))));
  }

  static JobTable keep(JobTable jobs, IntPredicate test) {
    int[] rows = Rows.where(Rows.all(jobs.size()), test);
    return rows.length == jobs.size() ? jobs : jobs.select(rows);
  }
}
