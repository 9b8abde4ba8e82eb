package org.schedwright.simulator.internal.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Gpus;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;

/**
 * A machine's nodes in a row, and the stretch of them that each closure covers. A pool is cut into
 * nodes wherever a closure begins or ends.
 *
 * @param kinds the group of each node
 */
record NodeLayout(List<NodeGroup> kinds, List<Stretch> closures) {
  /** The nodes from low up to high. */
  record Stretch(Closure closure, int low, int high) {
    boolean meets(Stretch other) {
      return low < other.high
          && other.low < high
          && closure.from() < other.closure.to()
          && other.closure.from() < closure.to();
    }
  }

  /**
   * Into how many parts a GPU must be divided, for every job of a log with these columns to hold a
   * whole number.
   */
  static int gpuParts(Machine machine, List<Field> fields) {
    return (fields.contains(JobFields.SLICES) ? Gpus.SLICES : 1)
        * (fields.contains(JobFields.SHARDS) ? machine.shards() : 1);
  }

  /** The nodes of the reservation that a job names. None if the machine lacks it. */
  BitSet booked(String reservation) {
    var nodes = new BitSet();
    closures.stream()
        .filter(stretch -> stretch.closure.openTo().contains(Closure.booking(reservation)))
        .forEach(stretch -> nodes.set(stretch.low, stretch.high));
    return nodes;
  }

  /** Its nodes count their GPUs in so many parts. */
  static NodeLayout of(Machine machine, int gpuParts) {
    List<Stretch> stretches = stretches(machine);
    if (!machine.groups().isEmpty()) {
      List<NodeGroup> nodes = new ArrayList<>();
      for (NodeGroup group : machine.groups()) {
        var node =
            new NodeGroup(
                group.name(),
                group.nodes(),
                group.cores(),
                group.memory(),
                group.gpus() * gpuParts,
                group.gpuType(),
                group.features(),
                group.speed(),
                group.whole());
        nodes.addAll(Collections.nCopies(group.nodes(), node));
      }
      return new NodeLayout(List.copyOf(nodes), stretches);
    }
    int[] cuts =
        IntStream.concat(
                IntStream.of(0, machine.cores()),
                stretches.stream().flatMapToInt(stretch -> IntStream.of(stretch.low, stretch.high)))
            .distinct()
            .sorted()
            .toArray();
    IntUnaryOperator piece = core -> Arrays.binarySearch(cuts, core);
    UnaryOperator<Stretch> onPieces =
        one -> new Stretch(one.closure, piece.applyAsInt(one.low), piece.applyAsInt(one.high));
    return new NodeLayout(
        IntStream.range(1, cuts.length)
            .mapToObj(
                i -> new NodeGroup("", 1, cuts[i] - cuts[i - 1], 0, 0, "", Set.of(), 1, false))
            .toList(),
        stretches.stream().map(onPieces).toList());
  }

  /** A closure that gives only a count takes the last nodes that no other such closure has then. */
  private static List<Stretch> stretches(Machine machine) {
    List<Stretch> fixed = new ArrayList<>();
    List<Stretch> chosen = new ArrayList<>();
    for (Closure closure : machine.closures()) {
      Stretch scope = scope(machine, closure);
      if (closure.count() == 0) {
        fixed.add(scope);
      } else if (closure.first() > 0) {
        int low = Math.min(scope.high, scope.low + closure.first() - 1);
        fixed.add(new Stretch(closure, low, Math.min(scope.high, low + closure.count())));
      } else {
        chosen.add(lastFree(scope, chosen));
      }
    }
    return Stream.concat(fixed.stream(), chosen.stream()).toList();
  }

  private static Stretch lastFree(Stretch scope, List<Stretch> taken) {
    for (int high = scope.high; ; ) {
      var tried =
          new Stretch(scope.closure, Math.max(scope.low, high - scope.closure.count()), high);
      OptionalInt below = taken.stream().filter(tried::meets).mapToInt(Stretch::low).min();
      if (below.isEmpty() || high == scope.low) {
        return tried;
      }
      high = Math.max(scope.low, below.getAsInt());
    }
  }

  private static Stretch scope(Machine machine, Closure closure) {
    int low = 0;
    for (NodeGroup group : machine.groups()) {
      if (group.name().equals(closure.group())) {
        return new Stretch(closure, low, low + group.nodes());
      }
      low += group.nodes();
    }
    return new Stretch(closure, 0, machine.groups().isEmpty() ? machine.cores() : low);
  }
}
