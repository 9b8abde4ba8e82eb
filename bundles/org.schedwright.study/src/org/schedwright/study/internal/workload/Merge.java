package org.schedwright.study.internal.workload;

import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;

/** Adds the jobs of another workload. */
public final class Merge extends AbstractPlugin implements ContentTransform {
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
  public JobTable apply(
      JobTable jobs,
      Settings settings,
      TransformSpec content,
      Function<WorkloadSpec, JobTable> workloads) {
    return content
        .other()
        .map(workloads)
        .map(other -> jobs.append(fitted(other, jobs, settings)))
        .orElse(jobs);
  }

  private static JobTable fitted(JobTable other, JobTable jobs, Settings settings) {
    long shift = settings.get(ALIGN) ? jobs.firstSubmit() - other.firstSubmit() : 0;
    // Only one window can open.
    JobTable moved =
        Columns.map(
            Columns.map(other.shifted(row -> shift), JobFields.COVERED, row -> LongColumn.MISSING),
            JobFields.CARRIED,
            row -> LongColumn.MISSING);
    if (settings.get(APART)) {
      TextColumn users = other.texts(JobFields.USER);
      moved = moved.with(users.renamed(users.names().stream().map(name -> name + "′").toList()));
    }
    // New keys, since a log may be merged with itself, and more than once.
    LongColumn keys = other.longs(JobFields.KEY);
    LongColumn own = jobs.longs(JobFields.KEY);
    Set<Long> taken =
        IntStream.range(0, own.size())
            .mapToLong(row -> own.get(row) >> Integer.SIZE)
            .distinct()
            .boxed()
            .collect(Collectors.toSet());
    long salt = taken.size() * 0x9E3779B1L & Integer.MAX_VALUE;
    return Columns.map(moved, JobFields.KEY, row -> keys.get(row) ^ salt << Integer.SIZE);
  }
}
