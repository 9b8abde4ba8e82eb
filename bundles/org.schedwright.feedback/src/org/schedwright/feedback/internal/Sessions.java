package org.schedwright.feedback.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.schedwright.model.Durations;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TextColumn;

/**
 * A log's jobs in their users' sessions, numbered user by user in the order of time.
 *
 * <p>A session follows those of its user that had ended, by the record, before it began. Only the
 * last of them count: one that had itself ended before another of them began is followed through
 * that.
 */
final class Sessions {
  /** By job, or -1 for one that is not replayed. */
  final int[] of;

  /** By session, as recorded. */
  final long[] begin;

  final long[] end;
  final int[] jobs;
  final List<int[]> follows = new ArrayList<>();

  Sessions(JobTable log, int cores, long gap) {
    LongColumn arrivals = log.arrivals();
    LongColumn starts = log.longs(JobFields.START);
    LongColumn runs = log.longs(JobFields.RUN);
    LongColumn sizes = log.longs(JobFields.CORES);
    LongColumn limits = log.longs(JobFields.LIMIT);
    TextColumn users = log.texts(JobFields.USER);
    int[] order =
        Sorting.sorted(
            Sorting.sorted(
                Rows.where(
                    Rows.all(log.size()),
                    job ->
                        !users.isMissing(job)
                            && !arrivals.isMissing(job)
                            && runs.get(job) >= Durations.SECOND
                            && sizes.get(job) > 0
                            && sizes.get(job) <= cores),
                arrivals::get),
            users::code);
    of = new int[log.size()];
    Arrays.fill(of, -1);
    begin = new long[order.length];
    end = new long[order.length];
    jobs = new int[order.length];
    List<Integer> open = new ArrayList<>();
    for (int i = 0, session = -1; i < order.length; i++) {
      int job = order[i];
      boolean newUser = i == 0 || users.code(job) != users.code(order[i - 1]);
      if (newUser || arrivals.get(job) - arrivals.get(order[i - 1]) > gap) {
        open.subList(0, newUser ? open.size() : 0).clear();
        begin[++session] = Durations.floorToSecond(arrivals.get(job));
        end[session] = begin[session];
        follows.add(predecessors(open, begin[session]));
        open.add(session);
      }
      of[job] = session;
      jobs[session]++;
      end[session] =
          Math.max(
              end[session],
              Durations.floorToSecond(Math.max(arrivals.get(job), starts.get(job)))
                  + Durations.floorToSecond(run(runs.get(job), limits.get(job))));
    }
  }

  /** A replay kills a job at its limit, which its user should not take for haste. */
  private static long run(long recorded, long limit) {
    return limit >= Durations.SECOND ? Math.min(recorded, limit) : recorded;
  }

  /** It drops from the open sessions those that no later one can follow directly. */
  private int[] predecessors(List<Integer> open, long now) {
    long latest = Long.MIN_VALUE;
    for (int other : open) {
      latest = end[other] <= now ? Math.max(latest, begin[other]) : latest;
    }
    long last = latest;
    open.removeIf(other -> end[other] <= last);
    return open.stream().mapToInt(other -> other).filter(other -> end[other] <= now).toArray();
  }

  int count() {
    return follows.size();
  }
}
