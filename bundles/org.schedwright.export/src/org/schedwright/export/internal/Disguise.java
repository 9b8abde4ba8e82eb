package org.schedwright.export.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.platform.Association;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeFailures;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.result.PluginResults;
import org.schedwright.model.result.Schedule;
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
        disguised =
            disguised.with(
                text.renamed(text.names().stream().map(name -> alias(kind, name)).toList()));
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
            accountsOnly(use.machine(), schedule.jobs()),
            use.absent(),
            use.closed(),
            use.resources());
    var index =
        new IndexedSchedule(
            new Schedule(
                of(schedule.jobs()),
                bare,
                schedule.recorded(),
                schedule.attempts(),
                results,
                schedule.attachments().stream()
                    .flatMap(
                        attachment ->
                            attachment.disguised((field, name) -> alias(field.id(), name)).stream())
                    .toList()),
            result.index().plugins());
    return new ScenarioResult(
        result.name(),
        result.colour(),
        index,
        result.measured(),
        result.assumptions(),
        result.recordedCores(),
        result.replaysLog(),
        result.origin());
  }

  /** The machine's size and its tree of shares, under the names that the jobs get. */
  private Machine accountsOnly(Machine machine, JobTable jobs) {
    String account = (jobs.has(JobFields.ACCOUNT) ? JobFields.ACCOUNT : JobFields.GROUP).id();
    return new Machine(
        machine.cores(),
        List.of(),
        List.of(),
        List.of(),
        NodeFailures.NONE,
        machine.associations().stream()
            .map(
                entry ->
                    new Association(
                        entry.isUser()
                            ? alias(JobFields.USER.id(), entry.name())
                            : alias(account, entry.name()),
                        entry.parent().matches("|root") ? "" : alias(account, entry.parent()),
                        entry.isUser(),
                        entry.shares(),
                        entry.usage(),
                        entry.limits(),
                        entry.maxJobs(),
                        entry.partition().isEmpty()
                            ? ""
                            : alias(JobFields.PARTITION.id(), entry.partition())))
            .toList(),
        List.of());
  }

  private String alias(String kind, String name) {
    Map<String, String> known = aliases.computeIfAbsent(kind, unseen -> new HashMap<>());
    return known.computeIfAbsent(name, unseen -> kind + "-" + (known.size() + 1));
  }
}
