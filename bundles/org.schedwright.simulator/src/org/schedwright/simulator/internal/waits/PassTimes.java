package org.schedwright.simulator.internal.waits;

import java.util.stream.LongStream;
import org.schedwright.model.InputException;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Step;
import org.schedwright.simulator.internal.site.Cluster;
import org.schedwright.simulator.internal.site.Observer;

/** Notes the instant of every pass in which a job waits. */
public final class PassTimes extends Observer {
  private final LongStream.Builder times = LongStream.builder();
  private long last = Long.MIN_VALUE;
  private int sites;

  @Override
  public void attach(Cluster site, JobTable workload) {
    if (++sites > 1) {
      throw new InputException(
          "The debugger follows one cluster, and this scenario has several. For a job on a grid, see its life line in the Grid view.");
    }
    site.beforeEachStep(
        step -> {
          if (site.now() > last
              && site.queue().size() > 0
              && step.stage().compareTo(Step.Stage.PREEMPT) >= 0) {
            last = site.now();
            times.add(last);
          }
        });
  }

  /** Once, after the run. */
  public long[] times() {
    return times.build().toArray();
  }
}
