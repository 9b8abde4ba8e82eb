package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TextColumn;

/** Puts a log's jobs on the nodes that it names, so that the record is measured as a replay is. */
public final class RecordedNodes {
  private RecordedNodes() {}

  /**
   * The record stays as it is unless the machine has nine in ten of its jobs' nodes. A job is
   * spread evenly over its nodes.
   */
  public static Schedule place(Schedule record) {
    Machine machine = record.use().machine();
    Map<String, Integer> numbers = machine.hosts();
    TextColumn hosts = record.jobs().texts(JobFields.HOSTS);
    if (numbers.isEmpty()) {
      return record;
    }
    List<int[]> lists = hosts.names().stream().map(list -> nodes(list, numbers)).toList();
    Attempts attempts = record.attempts();
    int[] rows =
        Rows.where(
            attempts.startedRows(),
            row -> !hosts.isMissing(row) && lists.get(hosts.code(row)).length > 0);
    if (rows.length == 0 || rows.length < 0.9 * attempts.startedRows().length) {
      return record;
    }
    int parts =
        NodeLayout.gpuParts(machine, record.jobs().columns().stream().map(Column::field).toList());
    List<NodeGroup> kinds = NodeLayout.of(machine, parts).kinds();
    var holdings = new Holdings(record);
    IntFunction<Allocation> place =
        row -> {
          int[] nodes = lists.get(hosts.code(row));
          int[] memory = spread(holdings.memory(row) / (1 << 20), nodes.length);
          Arrays.setAll(memory, i -> Math.min(memory[i], kinds.get(nodes[i]).memory()));
          return new Allocation(
              nodes,
              spread(attempts.cores()[row], nodes.length),
              memory,
              spread(holdings.gpus(row) * parts, nodes.length));
        };
    var meters = new ResourceMeters(machine, kinds);
    var log = new PlacementLog();
    // Ends are the odd events, and come first within an instant.
    for (int event :
        Sorting.sorted(
            Rows.all(2 * rows.length),
            event ->
                event % 2 == 0
                    ? 2 * attempts.start()[rows[event / 2]] + 1
                    : 2 * attempts.end()[rows[event / 2]])) {
      int row = rows[event / 2];
      boolean starts = event % 2 == 0;
      meters.add(
          (starts ? attempts.start() : attempts.end())[row], place.apply(row), starts ? 1 : -1);
    }
    Arrays.stream(rows).forEach(row -> log.add(row, place.apply(row)));
    return new Schedule(
            record.jobs(),
            new MachineUse(
                machine, record.use().absent(), record.use().closed(), meters.resources()),
            true,
            attempts,
            record.results(),
            record.attachments())
        .with(log.build(attempts));
  }

  private static int[] spread(double total, int nodes) {
    int[] shares = new int[nodes];
    Arrays.setAll(shares, i -> (int) ((Math.round(total) + nodes - 1 - i) / nodes));
    return shares;
  }

  /** None if the list is damaged, or the machine lacks one. */
  private static int[] nodes(String list, Map<String, Integer> numbers) {
    try {
      List<String> names = HostList.expand(list);
      return numbers.keySet().containsAll(names)
          ? names.stream().mapToInt(name -> numbers.getOrDefault(name, 0)).toArray()
          : new int[0];
    } catch (InputException clipped) {
      return new int[0];
    }
  }
}
