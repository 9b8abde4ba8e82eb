package org.schedwright.export.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.platform.Association;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeFailures;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Partition;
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
      if (column instanceof TextColumn text
          && !column.field().equals(JobFields.STATE)
          && !column.field().equals(JobFields.DEPENDENCY)) {
        String kind = column.field().id();
        disguised =
            disguised.with(
                text.renamed(text.names().stream().map(name -> alias(kind, name)).toList()));
      }
    }
    return jobs.has(JobFields.DEPENDENCY) ? disguised.with(dependencies(jobs)) : disguised;
  }

  /** They name jobs and arrays, which must still be found. */
  private TextColumn dependencies(JobTable jobs) {
    TextColumn texts = jobs.texts(JobFields.DEPENDENCY);
    UnaryOperator<String> renamed =
        id ->
            Stream.of(JobFields.ID, JobFields.ARRAY)
                .flatMap(
                    field -> Stream.ofNullable(aliases.getOrDefault(field.id(), Map.of()).get(id)))
                .findFirst()
                .orElse(id.replaceAll("\\D", ""));
    Pattern ids = Pattern.compile("(?<=:)[^:,?]+");
    return TextColumn.of(
        JobFields.DEPENDENCY,
        jobs.size(),
        row -> ids.matcher(texts.get(row)).replaceAll(id -> renamed.apply(id.group())));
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

  /** The machine's hardware and its tree of shares, under the names that the jobs get. */
  private Machine accountsOnly(Machine machine, JobTable jobs) {
    String account = (jobs.has(JobFields.ACCOUNT) ? JobFields.ACCOUNT : JobFields.GROUP).id();
    List<NodeGroup> groups =
        machine.groups().stream()
            .map(
                group ->
                    new NodeGroup(
                        alias("nodes", group.name()),
                        group.nodes(),
                        group.cores(),
                        group.memory(),
                        group.gpus(),
                        "",
                        Set.of(),
                        group.speed(),
                        group.whole(),
                        group.shards(),
                        ""))
            .toList();
    List<Partition> partitions = machine.partitions().stream().map(this::of).toList();
    return new Machine(
        machine.cores(),
        groups,
        partitions,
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
                            : alias(JobFields.PARTITION.id(), entry.partition()),
                        entry.sharesParent(),
                        entry.caps()))
            .toList(),
        List.of());
  }

  private Partition of(Partition one) {
    return new Partition(
        alias(JobFields.PARTITION.id(), one.name()),
        one.groups().stream().map(name -> alias("nodes", name)).collect(Collectors.toSet()),
        one.maxTime(),
        one.maxCores(),
        one.maxNodes(),
        one.priority(),
        one.tier(),
        one.whole(),
        one.isDefault(),
        one.victims(),
        "",
        one.grace(),
        one.billing());
  }

  private String alias(String kind, String name) {
    Map<String, String> known = aliases.computeIfAbsent(kind, unseen -> new HashMap<>());
    return known.computeIfAbsent(name, unseen -> kind + "-" + (known.size() + 1));
  }
}
