package org.schedwright.learning.internal.study;

import java.util.Map;
import java.util.Optional;
import org.schedwright.learning.internal.search.Lesson;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.PartKind;

/** How near the learned site came to its record: what a what-if is measured from. */
public final class FitPart extends AbstractPlugin implements PartKind {
  static final String ID = "learned-fit";
  static final Setting<Long> JOBS =
      Setting.large("jobs", "Jobs", 0, 0, JobTable.MAX_JOBS)
          .help("In the log that was learned from.");
  static final Setting<Long> BY_RULES =
      Setting.duration("byRules", "Mean wait by the rules", 0, 0, Durations.MAX)
          .help("As learned.");
  static final Setting<Long> WITH_HOLDS =
      Setting.duration("withHolds", "Mean wait with holds", 0, 0, Durations.MAX)
          .help("As learned.");
  static final Setting<Double> UNSEEN =
      Setting.number("unseenError", "Error on unseen weeks", 0, 0, 1e12)
          .usually(0, 1)
          .help("The weekly error of the rules, on the weeks that no standing rule was fitted to.");

  public FitPart() {
    super(
        ID,
        "Learned fit",
        "Records how near the learned site came to its log.",
        JOBS,
        BY_RULES,
        WITH_HOLDS,
        UNSEEN);
  }

  @Override
  public Paths paths() {
    return Paths.NONE;
  }

  @Override
  public boolean onlyDescribes() {
    return true;
  }

  static PartConfig of(Lesson lesson, int jobs) {
    return new PartConfig(
        "as learned",
        new PluginConfig(
            ID,
            Map.of(
                JOBS.key(),
                Integer.toString(jobs),
                BY_RULES.key(),
                BY_RULES.spell(lesson.learned().meanWait()),
                WITH_HOLDS.key(),
                WITH_HOLDS.spell(lesson.calibrated().meanWait()),
                UNSEEN.key(),
                UNSEEN.spell(Math.min(1e12, Math.round(1e4 * lesson.unseenError()) / 1e4)))));
  }

  public static Optional<PartConfig> in(Schedule schedule) {
    return schedule.use().machine().parts(ID).stream().findFirst();
  }
}
