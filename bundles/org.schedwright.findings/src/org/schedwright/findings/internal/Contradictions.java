package org.schedwright.findings.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.schedwright.model.platform.Association;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.platform.Qos;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;

/**
 * Settings of a site that contradict each other, or have no effect. Mending them moves no wait that
 * a replay could show.
 */
public final class Contradictions extends AbstractPlugin implements Remedy {
  private static final String KIND = "configuration";

  public Contradictions() {
    super(KIND, "Contradictions", "Finds weights and limits that can never act.");
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    var waiting = new Waiting(inquiry);
    return Stream.concat(
            weights(waiting).map(seen -> new Symptom("weights", seen, 0.01, List.of())),
            Stream.of(unenforced(waiting), nodes(waiting), caps(waiting))
                .flatMap(some -> some)
                .map(seen -> new Symptom(KIND, seen, 0.02, List.of())))
        .toList();
  }

  /** Only the heaviest weight counts, since it is the one that somebody relies on. */
  private static Stream<String> weights(Waiting waiting) {
    Machine machine = waiting.machine;
    Map<String, String> idle = new TreeMap<>();
    if (!machine.qos().isEmpty()
        && machine.qos().stream().map(Qos::priority).distinct().count() == 1) {
      idle.put(
          "qos",
          "PriorityWeightQOS has no effect, since every QOS has the same priority. Give them priorities, or set it to 0.");
    }
    if (machine.partitions().stream().map(Partition::priority).distinct().count() == 1) {
      idle.put(
          "partition",
          "PriorityWeightPartition has no effect, since every partition has the same PriorityJobFactor. Give them factors, or set it to 0.");
    }
    return idle.entrySet().stream()
        .filter(
            weight ->
                UnfairOrder.heaviest(waiting) > 0
                    && waiting.number("policy.multifactor." + weight.getKey()).orElse(0)
                        == UnfairOrder.heaviest(waiting))
        .map(Map.Entry::getValue);
  }

  private static Stream<String> unenforced(Waiting waiting) {
    boolean limited =
        Stream.concat(
                waiting.machine.qos().stream().map(Qos::caps),
                waiting.machine.associations().stream().map(Association::caps))
            .anyMatch(caps -> !caps.isEmpty());
    return Stream.of(
            "The accounting database has limits that Slurm does not enforce. Add “limits” to AccountingStorageEnforce, or remove them.")
        .filter(seen -> limited && waiting.isOn("slurm-settings") && !waiting.isOn("site-limits"));
  }

  private static Stream<String> nodes(Waiting waiting) {
    Machine machine = waiting.machine;
    int unused =
        machine.groups().stream()
            .filter(
                group ->
                    !machine.partitions().isEmpty()
                        && machine.partitions().stream()
                            .noneMatch(partition -> partition.includes(group)))
            .mapToInt(NodeGroup::nodes)
            .sum();
    return Stream.of(
            Unit.count(unused, "node", "is", "are")
                + " in no partition, so no job can run there. Add a partition, or take the nodes out.")
        .filter(seen -> unused > 0);
  }

  private static Stream<String> caps(Waiting waiting) {
    return waiting.machine.qos().stream()
        .flatMap(
            qos ->
                qos.caps().entrySet().stream()
                    .filter(
                        cap ->
                            cap.getKey().per() == Cap.Per.JOB
                                && Stream.of(Cap.Per.USER, Cap.Per.ALL)
                                    .anyMatch(
                                        per ->
                                            qos.caps()
                                                    .getOrDefault(
                                                        new Cap(per, cap.getKey().measure()),
                                                        Integer.MAX_VALUE)
                                                < cap.getValue()))
                    .map(
                        cap ->
                            "QOS "
                                + qos.name()
                                + " allows "
                                + new BindingLimit(
                                        cap.getKey().measure(), cap.getValue(), "", false, "")
                                    .amount()
                                + " for one job, but less for all of a user's jobs. Make the two agree."));
  }
}
