package org.schedwright.export.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.analysis.internal.IndexedSchedule;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.model.internal.result.MachineUse;
import org.schedwright.model.internal.result.PluginResults;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TextColumn;

/**
 * Replaces every name in job tables by a number, such as "user-3". One name gets one number in all
 * of them.
 */
public final class Disguise {
  private final Map<String, Map<String, String>> aliases = new HashMap<>();

  public JobTable of(JobTable jobs) {
    JobTable disguised = jobs;
    for (Column column : jobs.columns()) {
      if (column instanceof TextColumn text && !column.field().equals(JobFields.STATE)) {
        String kind = column.field().id();
        Map<String, String> known = aliases.computeIfAbsent(kind, unseen -> new HashMap<>());
        text.names().forEach(name -> known.putIfAbsent(name, kind + "-" + (known.size() + 1)));
        disguised = disguised.with(text.renamed(text.names().stream().map(known::get).toList()));
      }
    }
    return disguised;
  }

  /** Plug-ins' tables are dropped, since any of their text may be a name. */
  ScenarioResult of(ScenarioResult result) {
    Schedule schedule = result.schedule();
    var results =
        new PluginResults(schedule.results().columns(), schedule.results().metrics(), List.of());
    MachineUse use = schedule.use();
    var bare =
        new MachineUse(
            Machine.pool(schedule.capacity()), use.absent(), use.closed(), use.resources());
    var index =
        new IndexedSchedule(
            new Schedule(
                of(schedule.jobs()), bare, schedule.recorded(), schedule.attempts(), results));
    return new ScenarioResult(
        result.name(),
        result.colour(),
        index,
        result.measured(),
        result.assumptions(),
        result.replaysLog());
  }
}
