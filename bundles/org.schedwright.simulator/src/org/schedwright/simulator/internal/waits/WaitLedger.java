package org.schedwright.simulator.internal.waits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.schedwright.model.Durations;
import org.schedwright.model.internal.waits.WaitCause;
import org.schedwright.model.internal.waits.WaitSplit;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.internal.site.Cluster;
import org.schedwright.simulator.internal.site.Observer;

/** Splits every job's wait by cause. */
public final class WaitLedger extends Observer {
  private final Map<WaitCause, int[]> seconds = new EnumMap<>(WaitCause.class);
  private int jobs;

  @Override
  public void brokered(int job, long from, long to) {
    charge(job, WaitCause.BROKER, to - from);
  }

  @Override
  public void attach(Cluster site, JobTable workload) {
    jobs = workload.size();
    site.onPass(new Clerk(site));
  }

  private void charge(int job, WaitCause cause, long millis) {
    if (job != Jobs.NONE && millis > 0) {
      int[] column = seconds.computeIfAbsent(cause, unseen -> new int[jobs]);
      if (job >= column.length) {
        column = Arrays.copyOf(column, ColumnBuilder.capacity(job));
        seconds.put(cause, column);
      }
      column[job] += (int) (millis / Durations.SECOND);
    }
  }

  /** Books, at each pass of one site, the verdicts of the pass before. */
  private final class Clerk implements Runnable {
    private final Cluster site;
    private final WaitJudge judge;
    private final List<WaitCause> causes = new ArrayList<>();
    private int[] waiting = {};
    private long since;

    Clerk(Cluster site) {
      this.site = site;
      judge = new WaitJudge(site);
    }

    @Override
    public void run() {
      for (int i = 0; i < causes.size(); i++) {
        charge(waiting[i], causes.get(i), site.now() - since);
      }
      causes.clear();
      since = site.now();
      waiting = waiting.length < site.queue().size() ? new int[2 * site.queue().size()] : waiting;
      judge.judge(
          (job, cause) -> {
            waiting[causes.size()] = site.origin(job);
            return causes.add(cause);
          });
    }
  }

  public WaitSplit split() {
    return new WaitSplit(seconds);
  }
}
