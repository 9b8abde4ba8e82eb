package org.schedwright.model.result;

import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Gpus;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;

/** What each attempt of a schedule held besides cores, by its row. */
public final class Holdings {
  private final Attempts attempts;
  private final IntToDoubleFunction gpus;
  private final LongColumn memory;
  private final LongColumn nodes;
  private final TextColumn named;

  /** By the code of its name, plus one. */
  private final List<Optional<Partition>> partitions;

  public Holdings(Schedule schedule) {
    JobTable jobs = schedule.jobs();
    Machine machine = schedule.use().machine();
    attempts = schedule.attempts();
    gpus =
        Gpus.held(
            field -> {
              LongColumn column = jobs.longs(field);
              return job -> Math.max(0, column.get(job));
            },
            machine);
    memory = jobs.longs(JobFields.MEMORY);
    nodes = jobs.longs(JobFields.NODES);
    named = jobs.texts(jobs.has(JobFields.PARTITION) ? JobFields.PARTITION : JobFields.QUEUE);
    partitions =
        Stream.concat(Stream.of(""), named.names().stream())
            .map(
                list ->
                    machine.partitions().stream()
                        .filter(one -> Setting.names(list).contains(one.name()))
                        .findFirst()
                        .or(
                            () ->
                                machine.partitions().stream()
                                    .filter(Partition::isDefault)
                                    .findFirst()))
            .toList();
  }

  /** True if any job of the log asks for a GPU, or a part of one. */
  public static boolean hasGpus(JobTable jobs) {
    return Stream.of(JobFields.GPUS, JobFields.SHARDS)
        .filter(jobs::has)
        .map(jobs::longs)
        .anyMatch(column -> IntStream.range(0, jobs.size()).anyMatch(row -> column.get(row) > 0));
  }

  public double gpus(int row) {
    return gpus.applyAsDouble(attempts.job(row));
  }

  /** In bytes, and 0 if the log does not say. */
  public double memory(int row) {
    return (double) Math.max(0, memory.get(attempts.job(row))) * attempts.cores()[row];
  }

  /** The one that the log names, or else the default. */
  public Optional<Partition> partition(int row) {
    return partitions.get(named.code(attempts.job(row)) + 1);
  }

  /** By its partition's weights, or else its cores. */
  public double billing(int row) {
    Optional<Partition> partition = partition(row);
    return partition.isEmpty()
        ? attempts.cores()[row]
        : partition
            .get()
            .billing()
            .of(
                attempts.cores()[row],
                memory(row),
                gpus(row),
                Math.max(1, nodes.get(attempts.job(row))));
  }

  /** For how many hours of a span it ran. */
  public double hours(int row, Span span) {
    return attempts.started(row)
        ? Math.max(
                0.0,
                Math.min(attempts.end()[row], span.to())
                    - Math.max(attempts.start()[row], span.from()))
            / Durations.HOUR
        : 0;
  }
}
