package org.schedwright.study.internal.workload;

import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TextColumn;
import org.schedwright.study.Transform;

/** Replays each job from the time at which it became eligible by the log. */
public final class IgnoreDependencies extends AbstractPlugin implements Transform {
  private static final Setting<Boolean> FOLLOW =
      Setting.flag("follow", "Follow dependencies", true)
          .help(
              "A job waits for the simulated end of its predecessors. If not, it arrives when the log has it eligible.");

  public IgnoreDependencies() {
    super("dependencies", "Dependencies", "Whether jobs follow those that they depend on.", FOLLOW);
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    return settings.get(FOLLOW)
        ? jobs
        : jobs.with(TextColumn.of(JobFields.DEPENDENCY, jobs.size(), row -> ""));
  }
}
