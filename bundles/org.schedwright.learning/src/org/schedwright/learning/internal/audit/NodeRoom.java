package org.schedwright.learning.internal.audit;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;

/**
 * What is free on each node at the moment that a walk has reached. Cores that are scattered are no
 * room for a job that needs them together.
 */
final class NodeRoom {
  private final History history;
  private final Hosts hosts;
  private final TextColumn partitions;
  private final int[] free;

  /** By kind of node and free cores, how many nodes there are. */
  private final int[][] counts;

  /** By the code of a partition plus one, its kinds. */
  private final int[][] kinds;

  NodeRoom(History history) {
    this.history = history;
    hosts = history.hosts.get();
    partitions = history.jobs.texts(JobFields.PARTITION);
    counts = hosts.kinds.stream().map(kind -> new int[kind.cores() + 1]).toArray(int[][]::new);
    free =
        IntStream.range(0, hosts.count())
            .map(node -> hosts.kinds.get(hosts.kindOf(node)).cores())
            .toArray();
    IntStream.range(0, free.length).forEach(node -> counts[hosts.kindOf(node)][free[node]]++);
    kinds =
        Stream.concat(Stream.of(""), partitions.names().stream())
            .map(
                name ->
                    Rows.where(
                        Rows.all(counts.length),
                        kind ->
                            name.isEmpty() || hosts.kinds.get(kind).partitions().contains(name)))
            .toArray(int[][]::new);
  }

  void add(int job, int sign) {
    int[] nodes = free.length == 0 ? free : hosts.of(job);
    for (int node : nodes) {
      // Within one instant, jobs are put back before others are taken off.
      counts[hosts.kindOf(node)][Math.max(0, free[node])]--;
      free[node] -= sign * (history.cores(job) / nodes.length);
      counts[hosts.kindOf(node)][Math.max(0, free[node])]++;
    }
  }

  /** On as many nodes as it ran on. True if the log does not name them. */
  boolean fits(int job) {
    int missing = free.length == 0 ? 0 : hosts.of(job).length;
    int each = history.cores(job) / Math.max(1, missing);
    for (int kind : kinds[partitions.code(job) + 1]) {
      for (int cores = counts[kind].length - 1; cores >= each && missing > 0; cores--) {
        missing -= counts[kind][cores];
      }
    }
    return missing <= 0;
  }
}
