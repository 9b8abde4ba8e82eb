package org.schedwright.learning.internal.rules;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TextColumn;

/**
 * Each user's rank by recent usage, twice a day: 1 for the one who has used least. Usage halves in
 * a week, as in the policies' fair share.
 */
final class UsageRanks {
  private static final long PERIOD = Durations.DAY / 2;

  private final History history;
  private final TextColumn users;
  private final float[][] factors;

  UsageRanks(History history) {
    this.history = history;
    users = history.jobs.texts(JobFields.USER);
    int count = users.names().size() + 1;
    factors = new float[period(history.span.to()) + 2][count];
    for (int job : history.byStart) {
      for (int period = period(history.start[job]); period <= period(history.end[job]); period++) {
        long from = history.span.from() + period * PERIOD;
        factors[period + 1][users.code(job) + 1] +=
            history.cores(job)
                * (float)
                    new Span(from, from + PERIOD)
                        .intersect(new Span(history.start[job], history.end[job]))
                        .length();
      }
    }
    double[] usage = new double[count];
    double kept = StrictMath.pow(0.5, (double) PERIOD / Durations.WEEK);
    for (float[] period : factors) {
      Arrays.setAll(usage, user -> kept * usage[user] + period[user]);
      int[] order = Sorting.sorted(Rows.all(count), user -> Sorting.key(usage[user]));
      IntStream.range(0, count).forEach(rank -> period[order[rank]] = 1 - (float) rank / count);
    }
  }

  private int period(long time) {
    return (int) ((time - history.span.from()) / PERIOD);
  }

  double factor(int job, long time) {
    return factors[period(time)][users.code(job) + 1];
  }
}
