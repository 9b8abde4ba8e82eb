package org.schedwright.simulator.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.schedwright.model.Durations;
import org.schedwright.model.internal.result.WaitCause;
import org.schedwright.model.internal.result.WaitSplit;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.JobTable;

/** Splits every job's wait by cause. */
public final class WaitLedger extends Observer {
  private final Map<WaitCause, int[]> seconds = new EnumMap<>(WaitCause.class);
  private final List<WaitCause> causes = new ArrayList<>();
  private int[] waiting = {};
  private int jobs;
  private long since;

  @Override
  void attach(Cluster site, JobTable workload) {
    var judge = new WaitJudge(site);
    site.onPass(
        () -> {
          jobs = site.jobs().count();
          charge((int) ((site.now() - since) / Durations.SECOND));
          since = site.now();
          waiting =
              waiting.length < site.queue().size() ? new int[2 * site.queue().size()] : waiting;
          judge.judge(
              (job, cause) -> {
                waiting[causes.size()] = job;
                return causes.add(cause);
              });
        });
  }

  private void charge(int elapsed) {
    for (int i = 0; i < causes.size(); i++) {
      int[] column = seconds.computeIfAbsent(causes.get(i), unseen -> new int[jobs]);
      if (waiting[i] >= column.length) {
        column = Arrays.copyOf(column, ColumnBuilder.capacity(jobs));
        seconds.put(causes.get(i), column);
      }
      column[waiting[i]] += elapsed;
    }
    causes.clear();
  }

  public WaitSplit split() {
    return new WaitSplit(seconds);
  }
}
