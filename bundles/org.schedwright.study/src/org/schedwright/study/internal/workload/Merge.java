package org.schedwright.study.internal.workload;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;

/** Adds the jobs of another workload. */
public final class Merge extends AbstractPlugin implements Transform {
  public static final String ID = "merge";
  private static final Setting<Boolean> ALIGN =
      Setting.flag("align", "Start together", true)
          .help("Shifts the other workload so that both begin at the same time.");
  private static final Setting<Boolean> APART =
      Setting.flag("apart", "Keep users apart", true)
          .help(
              "Adds ′ to the other workload's user names, so that equal names are not taken for one"
                  + " user.");

  public Merge() {
    super(ID, "Merge another log", "Adds the jobs of another workload of the study.", ALIGN, APART);
  }

  @Override
  public boolean worksBySettingsAlone() {
    return false;
  }

  @Override
  public JobTable apply(Input input) {
    JobTable jobs = input.jobs();
    return input
        .spec()
        .other()
        .map(input.workloads())
        .map(other -> jobs.append(prepare(other, input)))
        .orElse(jobs);
  }

  private static JobTable prepare(JobTable other, Input input) {
    long shift = input.settings().get(ALIGN) ? input.jobs().firstSubmit() - other.firstSubmit() : 0;
    // Only one window can open.
    JobTable moved =
        Columns.map(
            Columns.map(
                Columns.shift(other, row -> shift), Schedule.COVERED, row -> LongColumn.MISSING),
            Schedule.CARRIED,
            row -> LongColumn.MISSING);
    if (input.settings().get(APART)) {
      TextColumn users = other.texts(JobFields.USER);
      moved = moved.with(users.renamed(users.names().stream().map(name -> name + "′").toList()));
    }
    // New keys, since a log may be merged with itself, and more than once.
    LongColumn keys = other.longs(Schedule.KEY);
    LongColumn own = input.jobs().longs(Schedule.KEY);
    Set<Long> taken =
        IntStream.range(0, own.size())
            .mapToLong(row -> own.get(row) >> Integer.SIZE)
            .distinct()
            .boxed()
            .collect(Collectors.toSet());
    long salt = taken.size() * 0x9E3779B1L & Integer.MAX_VALUE;
    return Columns.map(moved, Schedule.KEY, row -> keys.get(row) ^ salt << Integer.SIZE);
  }
}
