package org.schedwright.learning.internal.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;

/** The nodes that a log names, and what it shows of each. */
public final class Hosts {
  /**
   * Nodes with one stem to their names and in the same partitions. Their size is the most that any
   * held at once.
   */
  public record Kind(
      String stem, Set<String> partitions, List<String> names, int cores, int gpus) {}

  public final List<Kind> kinds = new ArrayList<>();

  /** By the code of a job's list, the numbers of its nodes. */
  private final int[][] lists;

  private final TextColumn column;
  private final List<String> names = new ArrayList<>();
  private final int[] kindOf;

  Hosts(History history) {
    column = history.jobs.texts(JobFields.HOSTS);
    Map<String, Integer> numbers = new LinkedHashMap<>();
    lists =
        column.names().stream()
            .map(
                list ->
                    expand(list)
                        .mapToInt(name -> numbers.computeIfAbsent(name, unseen -> numbers.size()))
                        .toArray())
            .toArray(int[][]::new);
    names.addAll(numbers.keySet());
    kindOf = new int[names.size()];
    List<Set<String>> partitions =
        names.stream().<Set<String>>map(name -> new TreeSet<>()).toList();
    TextColumn named = history.jobs.texts(JobFields.PARTITION);
    Arrays.stream(history.byStart)
        .filter(job -> !named.isMissing(job))
        .forEach(
            job ->
                Arrays.stream(of(job)).forEach(node -> partitions.get(node).add(named.get(job))));
    int[] cores = peaks(history, History.CORES);
    int[] gpus = peaks(history, History.GPUS);
    IntStream.range(0, names.size())
        .boxed()
        .sorted(Comparator.comparing(names::get))
        .collect(
            Collectors.groupingBy(
                node -> List.of(stem(node), partitions.get(node)),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(
            nodes -> {
              nodes.forEach(node -> kindOf[node] = kinds.size());
              kinds.add(
                  new Kind(
                      stem(nodes.get(0)),
                      partitions.get(nodes.get(0)),
                      nodes.stream().map(names::get).toList(),
                      nodes.stream().mapToInt(node -> cores[node]).max().orElse(0),
                      nodes.stream().mapToInt(node -> gpus[node]).max().orElse(0)));
            });
  }

  /** A list that was clipped names no node. */
  private static Stream<String> expand(String list) {
    try {
      return list.endsWith("+") ? Stream.empty() : HostList.expand(list).stream();
    } catch (InputException clipped) {
      return Stream.empty();
    }
  }

  private String stem(int node) {
    return names.get(node).replaceFirst("(?<=.)[-_\\d]+$", "");
  }

  /** A job's share of each node is taken to be even, and rounded down. */
  private int[] peaks(History history, int resource) {
    int[] held = new int[names.size()];
    int[] peaks = held.clone();
    int ended = 0;
    for (int job : history.byStart) {
      for (; history.end[history.byEnd[ended]] <= history.start[job]; ended++) {
        int[] nodes = of(history.byEnd[ended]);
        for (int node : nodes) {
          held[node] -= history.needs[resource][history.byEnd[ended]] / nodes.length;
        }
      }
      for (int node : of(job)) {
        held[node] += history.needs[resource][job] / of(job).length;
        peaks[node] = Math.max(peaks[node], held[node]);
      }
    }
    return peaks;
  }

  int[] of(int job) {
    return column.isMissing(job) ? new int[0] : lists[column.code(job)];
  }

  int count() {
    return names.size();
  }

  int kindOf(int node) {
    return kindOf[node];
  }

  public long cores() {
    return kinds.stream().mapToLong(kind -> (long) kind.cores * kind.names.size()).sum();
  }
}
