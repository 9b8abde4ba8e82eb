package org.schedwright.simulator.internal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Jobs;

/** Assigns jobs to partitions, and holds them to the limits there. */
final class Partitions {
  private static final Partition WHOLE_MACHINE =
      new Partition("", Set.of(), 0, 0, 0, 0, 0, false, false);

  private final List<Partition> all;
  private final Jobs jobs;
  private final int byDefault;
  private final IntUnaryOperator byPartition;
  private final IntUnaryOperator byQueue;
  private final IntToDoubleFunction nodes;

  Partitions(List<Partition> all, Jobs jobs) {
    this.all = all;
    this.jobs = jobs;
    byDefault =
        IntStream.range(0, all.size()).filter(i -> all.get(i).isDefault()).findFirst().orElse(-1);
    byPartition = named(JobFields.PARTITION);
    byQueue = named(JobFields.QUEUE);
    nodes = jobs.numbers(JobFields.NODES, 0);
  }

  /** Of a list such as "short,long", the first name counts. */
  private IntUnaryOperator named(Field field) {
    List<String> names = all.stream().map(Partition::name).toList();
    int[] places =
        Stream.concat(Stream.of(""), jobs.names(field).stream())
            .mapToInt(name -> names.indexOf(name.split(",", 2)[0]))
            .toArray();
    IntUnaryOperator codes = jobs.codes(field);
    return job -> places[codes.applyAsInt(job) + 1];
  }

  /**
   * The one that the log names as the job's partition or queue, or else the default, or else -1.
   */
  int of(int job) {
    if (all.isEmpty()) {
      return -1;
    }
    int named =
        byPartition.applyAsInt(job) >= 0 ? byPartition.applyAsInt(job) : byQueue.applyAsInt(job);
    return named >= 0 ? named : byDefault;
  }

  Partition get(int place) {
    return place < 0 ? WHOLE_MACHINE : all.get(place);
  }

  Optional<String> objection(int job) {
    Partition partition = get(of(job));
    String excess = "";
    if (exceeds(jobs.requestedTime(job), partition.maxTime())) {
      excess = "time";
    } else if (exceeds(jobs.cores(job), partition.maxCores())) {
      excess = "cores";
    } else if (exceeds(nodes.applyAsDouble(job), partition.maxNodes())) {
      excess = "nodes";
    }
    return excess.isEmpty()
        ? Optional.empty()
        : Optional.of("more " + excess + " than its partition allows");
  }

  private static boolean exceeds(double amount, long limit) {
    return limit > 0 && amount > limit;
  }
}
