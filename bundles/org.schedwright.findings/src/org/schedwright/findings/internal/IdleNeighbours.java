package org.schedwright.findings.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Words;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.result.Placements;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;

/** A partition that queues while nodes that could serve it stand idle. */
public final class IdleNeighbours extends AbstractPlugin implements Remedy {
  /** The least part of all waiting that a partition must have. */
  private static final double QUEUES = 0.15;

  /** The most that other nodes may be used meanwhile. */
  private static final double IDLE = 0.5;

  public IdleNeighbours() {
    super("partition", "Idle neighbours", "Opens idle nodes to a partition that queues.");
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    var waiting = new Waiting(inquiry);
    return waiting.result.schedule().attachment(Placements.class).stream()
        .flatMap(
            placements -> {
              Map<NodeGroup, StepFunction> use = use(waiting, placements);
              return waiting.machine.partitions().stream()
                  .flatMap(partition -> symptom(waiting, partition, use).stream());
            })
        .toList();
  }

  /** The cores in use in each group. */
  private static Map<NodeGroup, StepFunction> use(Waiting waiting, Placements placements) {
    Map<NodeGroup, StepFunction> use = new LinkedHashMap<>();
    int first = 0;
    for (NodeGroup group : waiting.machine.groups()) {
      int from = first;
      IntUnaryOperator cores =
          row ->
              IntStream.range(
                      placements.first()[row], placements.first()[row] + placements.counts()[row])
                  .filter(
                      i ->
                          placements.nodes()[i] >= from
                              && placements.nodes()[i] < from + group.nodes())
                  .map(i -> placements.cores()[i])
                  .sum();
      use.put(
          group,
          StepFunction.of(
              Rows.where(waiting.rows, row -> cores.applyAsInt(row) > 0),
              row -> waiting.attempts.start()[row],
              row -> waiting.attempts.end()[row],
              cores));
      first += group.nodes();
    }
    return use;
  }

  private static Optional<Symptom> symptom(
      Waiting waiting, Partition partition, Map<NodeGroup, StepFunction> use) {
    var holdings = new Holdings(waiting.result.schedule());
    int[] own =
        Rows.where(
            waiting.rows, row -> holdings.partition(row).filter(partition::equals).isPresent());
    double share = waiting.sum(own) / waiting.total;
    boolean gpus =
        use.keySet().stream().filter(partition::includes).allMatch(group -> group.gpus() > 0);
    // Jobs without GPUs would strand those of other nodes.
    List<NodeGroup> idle =
        use.entrySet().stream()
            .filter(
                group ->
                    share >= QUEUES
                        && !partition.includes(group.getKey())
                        && group.getKey().gpus() > 0 == gpus)
            .filter(
                group ->
                    waiting.whileWaiting(own, group.getValue())
                        < IDLE * group.getKey().nodes() * group.getKey().cores())
            .map(Map.Entry::getKey)
            .toList();
    if (idle.isEmpty()) {
      return Optional.empty();
    }
    double used =
        idle.stream()
                .mapToDouble(
                    group -> waiting.whileWaiting(own, Objects.requireNonNull(use.get(group))))
                .sum()
            / idle.stream().mapToLong(group -> (long) group.nodes() * group.cores()).sum();
    String nodes = named(waiting, idle);
    String groups =
        Stream.concat(partition.groups().stream(), idle.stream().map(NodeGroup::name))
            .sorted()
            .collect(Collectors.joining(", "));
    return Optional.of(
        new Symptom(
            "partition",
            "Partition "
                + partition.name()
                + " has "
                + Waiting.percent(share)
                + " of all waiting, while the "
                + nodes
                + " stand "
                + Waiting.percent(1 - used)
                + " idle.",
            share * (1 - used),
            List.of(
                Waiting.set(
                    "Let partition " + partition.name() + " use the " + nodes,
                    "a wider " + partition.name(),
                    "platform.partition." + partition.name() + ".groups",
                    groups))));
  }

  /** Such as "12 nodes of long". */
  private static String named(Waiting waiting, List<NodeGroup> idle) {
    List<String> owners =
        waiting.machine.partitions().stream()
            .filter(other -> idle.stream().anyMatch(other::includes))
            .map(Partition::name)
            .toList();
    return Unit.count(idle.stream().mapToInt(NodeGroup::nodes).sum(), "node")
        + (owners.isEmpty() ? " of no partition" : " of " + Words.list(owners));
  }
}
