package org.schedwright.simulator.internal.machine;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Jobs;

/** Assigns jobs to partitions, and holds them to the limits there. */
public final class Partitions {
  private static final Partition WHOLE_MACHINE =
      new Partition("", Set.of(), 0, 0, 0, 0, 0, false, false);

  private final Machine machine;
  private final List<Partition> all;
  private final Jobs jobs;
  private final int byDefault;
  private final IntFunction<int[]> byPartition;
  private final IntFunction<int[]> byQueue;
  private final IntToDoubleFunction nodes;
  private final IntToDoubleFunction gpus;
  private final IntToDoubleFunction limits;
  private final IntFunction<String> qos;

  /** By job, its partition plus two, or 0 until that is asked for. */
  private int[] known = {};

  public Partitions(Machine machine, Jobs jobs) {
    this.machine = machine;
    this.jobs = jobs;
    all = machine.partitions();
    byDefault =
        IntStream.range(0, all.size()).filter(i -> all.get(i).isDefault()).findFirst().orElse(-1);
    byPartition = named(JobFields.PARTITION);
    byQueue = named(JobFields.QUEUE);
    nodes = jobs.numbers(JobFields.NODES, 0);
    gpus = jobs.numbers(JobFields.GPUS, 0);
    limits = jobs.numbers(JobFields.LIMIT, 0);
    qos = jobs.texts(JobFields.QOS);
  }

  /** Those of a list such as "short,long", the highest tier first. */
  private IntFunction<int[]> named(Field field) {
    List<String> names = all.stream().map(Partition::name).toList();
    int[][] places =
        Stream.concat(Stream.of(""), jobs.names(field).stream())
            .map(
                list ->
                    Setting.names(list).stream()
                        .map(names::indexOf)
                        .filter(place -> place >= 0)
                        .sorted(Comparator.comparingInt(place -> -all.get(place).tier()))
                        .mapToInt(place -> place)
                        .toArray())
            .toArray(int[][]::new);
    IntUnaryOperator codes = jobs.codes(field);
    return job -> places[codes.applyAsInt(job) + 1];
  }

  /**
   * The one that the log names as the job's partition or queue, or else the default, or else -1. Of
   * several, the first that can take the job, whose priority and limits then hold for it.
   */
  public int of(int job) {
    if (all.isEmpty()) {
      return -1;
    }
    if (job >= known.length) {
      known = Arrays.copyOf(known, ColumnBuilder.capacity(job));
    }
    if (known[job] == 0) {
      known[job] = find(job) + 2;
    }
    return known[job] - 2;
  }

  private int find(int job) {
    int[] named = named(job);
    if (named.length < 2) {
      return named.length == 0 ? byDefault : named[0];
    }
    return able(job, named).findFirst().orElse(named[0]);
  }

  private int[] named(int job) {
    return byPartition.apply(job).length > 0 ? byPartition.apply(job) : byQueue.apply(job);
  }

  private IntStream able(int job, int[] named) {
    return Arrays.stream(named)
        .filter(
            place ->
                excess(job, get(place), limits.applyAsDouble(job)).isEmpty()
                    && isLargeEnough(job, get(place)));
  }

  /** The further partitions that a job has named and may start in, if they have room first. */
  public List<Integer> others(int job) {
    return all.size() < 2 || named(job).length < 2
        ? List.of()
        : able(job, named(job)).skip(1).boxed().toList();
  }

  private boolean isLargeEnough(int job, Partition partition) {
    ToLongFunction<ToIntFunction<NodeGroup>> total =
        perNode ->
            machine.groups().stream()
                .filter(partition::includes)
                .mapToLong(group -> (long) group.nodes() * perNode.applyAsInt(group))
                .sum();
    return total.applyAsLong(NodeGroup::cores) >= jobs.cores(job)
        && total.applyAsLong(NodeGroup::gpus) >= gpus.applyAsDouble(job);
  }

  public Partition get(int place) {
    return place < 0 ? WHOLE_MACHINE : all.get(place);
  }

  public Optional<String> objection(int job) {
    String excess = excess(job, get(of(job)), jobs.requestedTime(job));
    return excess.isEmpty()
        ? Optional.empty()
        : Optional.of("more " + excess + " than its partition allows");
  }

  private String excess(int job, Partition partition, double time) {
    if (exceeds(time, partition.maxTime()) && !machine.qos(qos.apply(job)).anyTime()) {
      return "time";
    }
    if (exceeds(jobs.cores(job), partition.maxCores())) {
      return "cores";
    }
    return exceeds(nodes.applyAsDouble(job), partition.maxNodes())
            && !machine.qos(qos.apply(job)).anyNodes()
        ? "nodes"
        : "";
  }

  private static boolean exceeds(double amount, long limit) {
    return limit > 0 && amount > limit;
  }
}
