package org.schedwright.study.internal.workload;

import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Batches;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.study.Transform;

/** Moves each submission a little, to show how much of a result is chance. */
public final class Shake extends AbstractPlugin implements Transform {
  private static final Setting<Long> BY =
      Setting.duration("by", "Shake by", 0, 0, Durations.WEEK)
          .usually(0, Durations.HOUR)
          .help("Each job is submitted up to this much earlier or later. A batch moves as one.");
  private static final Setting<Integer> DRAW =
      Setting.integer("draw", "Draw", 1, 1, Integer.MAX_VALUE)
          .usually(1, 100)
          .help("The same draw moves the same job alike in every scenario.");

  public Shake() {
    super("shake", "Shake submit times", "Moves each submission a little, at random.", BY, DRAW);
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    long seconds = settings.get(BY) / Durations.SECOND;
    long stream = RandomStreams.of(settings.get(DRAW), id()).nextLong();
    LongColumn keys = jobs.longs(JobFields.KEY);
    int[] heads = Batches.heads(jobs);
    LongColumn carried = jobs.longs(JobFields.CARRIED);
    return seconds == 0
        ? jobs
        : jobs.shifted(
            row ->
                carried.isMissing(row)
                    ? ((long)
                                (RandomStreams.uniform(stream, (int) keys.get(heads[row]))
                                    * (2 * seconds + 1))
                            - seconds)
                        * Durations.SECOND
                    : 0);
  }
}
