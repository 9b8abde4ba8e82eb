package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.Placer;

/** Puts a demand on nodes by a rule. */
final class Placing {
  private final int[] nodes;
  private final int[] rooms;

  Placing(int count) {
    nodes = new int[count];
    rooms = new int[count];
  }

  /** On those of the given nodes that have room. */
  Allocation choose(Demand demand, BitSet among, IntUnaryOperator room, Placer rule) {
    boolean firstWillDo = rule == Placer.FIRST_FIT && demand.takesAnyNodes();
    int count = 0;
    long worth = 0;
    for (int node = among.nextSetBit(0);
        node >= 0 && !(firstWillDo && worth >= demand.needed());
        node = among.nextSetBit(node + 1)) {
      nodes[count] = node;
      rooms[count] = room.applyAsInt(node);
      worth += demand.worth(rooms[count]);
      count += rooms[count] > 0 ? 1 : 0;
    }
    if (worth < demand.needed()) {
      return Allocation.NONE;
    }
    return fill(
        demand,
        new Placer.Offer(
            Arrays.copyOf(nodes, count),
            Arrays.copyOf(rooms, count),
            demand.cores(),
            demand.nodeCount()),
        rule);
  }

  private static Allocation fill(Demand demand, Placer.Offer offer, Placer rule) {
    int count = offer.nodes().length;
    int[] order = count == 1 || rule == Placer.FIRST_FIT ? Rows.all(count) : rule.order(offer);
    Allocation preferred =
        demand.takesAnyNodes() && isSound(order) ? demand.fill(offer, order) : Allocation.NONE;
    return preferred.exists() ? preferred : demand.fill(offer, completed(order, count));
  }

  /** A plug-in's order might name a place twice. */
  private static boolean isSound(int[] order) {
    for (int i = 1; i < order.length; i++) {
      if (order[i] <= order[i - 1]) {
        return false;
      }
    }
    return true;
  }

  private static int[] completed(int[] preferred, int count) {
    int[] order = new int[count];
    boolean[] listed = new boolean[count];
    int size = 0;
    for (int i = 0; i < preferred.length + count; i++) {
      int place = i < preferred.length ? preferred[i] : i - preferred.length;
      if (!listed[place]) {
        listed[place] = true;
        order[size++] = place;
      }
    }
    return order;
  }
}
