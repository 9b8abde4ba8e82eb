package org.schedwright.findings.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.table.Rows;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;
import org.schedwright.study.SettingValue;

/** GPUs and cores that stand idle because of what else is on their node. */
public final class StrandedHardware extends AbstractPlugin implements Remedy {
  private static final double NOTABLE = 0.12;
  private static final String KIND = "stranded";

  public StrandedHardware() {
    super(
        KIND, "Stranded hardware", "Frees GPUs and cores that the placement of jobs leaves idle.");
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    var waiting = new Waiting(inquiry);
    return Stream.of(gpus(waiting), cores(waiting), wholeNodes(waiting))
        .flatMap(Optional::stream)
        .toList();
  }

  private static double part(Waiting waiting, String resource) {
    return waiting
        .result
        .schedule()
        .use()
        .resource(resource)
        .map(one -> waiting.whileWaiting(waiting.rows, one.used()) / one.capacity())
        .orElse(0.0);
  }

  private static Stream<Cure> packing(Waiting waiting) {
    return waiting
        .inquiry
        .scenario()
        .value("policy.place.fit")
        .filter(fit -> !fit.equals("best"))
        .stream()
        .map(
            fit ->
                Waiting.set(
                    "Pack jobs onto the fullest nodes", "best fit", "policy.place.fit", "best"));
  }

  private static Optional<Symptom> gpus(Waiting waiting) {
    double part = part(waiting, MachineUse.STRANDED_GPUS);
    List<NodeGroup> groups = waiting.machine.groups();
    Map<String, String> apart = new TreeMap<>();
    for (Partition partition : waiting.machine.partitions()) {
      var holdings = new Holdings(waiting.result.schedule());
      List<String> plain =
          groups.stream()
              .filter(group -> partition.includes(group) && group.gpus() == 0)
              .map(NodeGroup::name)
              .toList();
      boolean needsGpus =
          Arrays.stream(waiting.rows)
              .anyMatch(
                  row ->
                      holdings.gpus(row) > 0
                          && holdings.partition(row).filter(partition::equals).isPresent());
      if (!needsGpus
          && !plain.isEmpty()
          && plain.size() < groups.stream().filter(partition::includes).count()) {
        apart.put("platform.partition." + partition.name() + ".groups", String.join(", ", plain));
      }
    }
    Stream<Cure> kept =
        Stream.of(
                new Cure(
                    "Keep jobs without GPUs off the GPU nodes",
                    Change.of("GPU nodes apart", apart)))
            .filter(cure -> !apart.isEmpty());
    return symptom(
        part,
        "While jobs wait, "
            + Waiting.percent(part)
            + " of the GPUs stand idle because their node's cores or memory are taken.",
        Stream.concat(packing(waiting), kept));
  }

  private static Optional<Symptom> cores(Waiting waiting) {
    double part = part(waiting, MachineUse.STRANDED_CORES);
    return symptom(
        part,
        "While jobs wait, "
            + Waiting.percent(part)
            + " of the cores stand idle because their node's memory is taken.",
        packing(waiting));
  }

  private static Optional<Symptom> wholeNodes(Waiting waiting) {
    List<String> paths =
        waiting.inquiry.scenario().settings().stream()
            .filter(
                slot ->
                    slot.path().matches("platform\\.(nodes|partition)\\..*\\.whole")
                        && slot.value().equals("true"))
            .map(SettingValue::path)
            .toList();
    int size = waiting.machine.groups().stream().mapToInt(NodeGroup::cores).min().orElse(1);
    IntToDoubleFunction hours = row -> waiting.attempts.ran(row);
    double small =
        StatUtils.sum(
                Rows.values(
                    Rows.where(waiting.rows, row -> 2 * waiting.attempts.cores()[row] <= size),
                    hours))
            / StatUtils.sum(Rows.values(waiting.rows, hours));
    return symptom(
        small,
        "Jobs get whole nodes, though for "
            + Waiting.percent(small)
            + " of their running time they ask for half a node or less.",
        Stream.of(
                new Cure(
                    "Let jobs share nodes",
                    Change.of(
                        "shared nodes",
                        paths.stream().collect(Collectors.toMap(path -> path, path -> "false")))))
            .filter(cure -> !paths.isEmpty()));
  }

  private static Optional<Symptom> symptom(double part, String seen, Stream<Cure> cures) {
    return Optional.of(new Symptom(KIND, seen, part, cures.toList()))
        .filter(symptom -> part >= NOTABLE && !symptom.cures().isEmpty());
  }
}
