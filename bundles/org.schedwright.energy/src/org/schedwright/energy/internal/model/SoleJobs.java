package org.schedwright.energy.internal.model;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TextColumn;

/** Which jobs had their nodes alone, so that a node's meter measured them and nobody else. */
final class SoleJobs {
  /** So many nodes of one group. On a pool, so many cores. */
  record Place(NodeGroup group, int nodes) {}

  private final JobTable log;
  private final Machine machine;
  private final TextColumn lists;
  private final List<List<String>> hosts;
  private final Map<String, NodeGroup> groups = new HashMap<>();
  private final BitSet shared = new BitSet();

  SoleJobs(JobTable log, Machine machine) {
    this.log = log;
    this.machine = machine;
    lists = log.texts(JobFields.HOSTS);
    hosts = lists.names().stream().map(HostList::expand).toList();
    machine.groups().forEach(group -> group.hostNames().forEach(host -> groups.put(host, group)));
    LongColumn starts = log.longs(JobFields.START);
    LongColumn runs = log.longs(JobFields.RUN);
    IntToLongFunction end = job -> starts.get(job) + runs.get(job);
    Map<String, Integer> lastToEnd = new HashMap<>();
    for (int job :
        Sorting.sorted(
            Rows.where(
                Rows.all(log.size()),
                row -> !lists.isMissing(row) && !starts.isMissing(row) && runs.get(row) > 0),
            starts::get)) {
      for (String host : hosts.get(lists.code(job))) {
        lastToEnd.merge(
            host,
            job,
            (other, own) -> {
              if (end.applyAsLong(other) > starts.get(own)) {
                shared.set(other);
                shared.set(own);
              }
              return end.applyAsLong(other) > end.applyAsLong(own) ? other : own;
            });
      }
    }
  }

  /** Where the log names no nodes, a job must have had all the cores of its own. */
  Optional<Place> of(int job) {
    long cores = log.recordedCores().get(job);
    List<String> names = lists.isMissing(job) ? List.of() : hosts.get(lists.code(job));
    if (shared.get(job) || cores <= 0) {
      return Optional.empty();
    }
    if (machine.groups().isEmpty()) {
      return names.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new Place(new NodeGroup("", 1, 1, 0, 0, "", Set.of(), 1, false), (int) cores));
    }
    List<NodeGroup> own =
        names.stream().flatMap(host -> Stream.ofNullable(groups.get(host))).toList();
    if (own.isEmpty()) {
      long nodes = log.longs(JobFields.NODES).get(job);
      return machine.groups().stream()
          .filter(
              group ->
                  group.cores() * nodes == cores
                      && group.gpus() > 0 == log.longs(JobFields.GPUS).get(job) > 0)
          .findFirst()
          .map(group -> new Place(group, (int) nodes));
    }
    return Optional.of(new Place(own.get(0), names.size()))
        .filter(
            place ->
                own.size() == names.size()
                    && own.stream()
                        .allMatch(
                            group ->
                                group.cores() == place.group.cores()
                                    && group.gpus() == place.group.gpus()));
  }
}
