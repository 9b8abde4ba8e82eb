package org.schedwright.study.internal.workload;

import java.util.Arrays;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.study.Transform;

/** Keeps an earlier or a later part of the jobs, as for tuning on one and testing on the other. */
public final class Part extends AbstractPlugin implements Transform {
  private static final Setting<Double> FROM =
      Setting.number("from", "From", 0, 0, 100)
          .unit("%")
          .help("So many of the first jobs are dropped.");
  private static final Setting<Double> TO =
      Setting.number("to", "Until", 100, 0, 100)
          .unit("%")
          .help("The jobs after so many are dropped.");

  public Part() {
    super(
        "part",
        "Part of the jobs",
        "Keeps a stretch of the jobs, in the order of their submission. The machine is empty when it begins.",
        FROM,
        TO);
  }

  @Override
  public boolean keepsRecord() {
    return true;
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    int[] order = Sorting.sorted(Rows.all(jobs.size()), jobs.longs(JobFields.SUBMIT)::get);
    int from = (int) (order.length * settings.get(FROM) / 100);
    int to = (int) (order.length * settings.get(TO) / 100);
    if (to < from) {
      throw new InputException("The part of the jobs ends before it begins.");
    }
    return jobs.select(Arrays.stream(order, from, to).sorted().toArray());
  }
}
