package org.schedwright.simulator.internal.nodes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.Placer;

/** What a job needs of nodes. */
sealed interface Demand {
  /** The nodes that suit the job. Nobody may change the set. */
  BitSet suitable();

  int cores();

  /** True if enough nodes with room will do, whichever they are. */
  boolean takesAnyNodes();

  Vacancies.Need need();

  /** How many nodes the job must span; 0 for any number. */
  int nodeCount();

  /** The cores that the job could get on a node that has so much free. */
  int room(int node, int freeCores, int freeMemory, int freeGpus);

  /**
   * With fewer cores free than this, a node is of no use. The machine has so many on its other
   * nodes.
   */
  int leastCores(int node, int elsewhere);

  /** Fills the offered nodes in the given order. {@link Allocation#NONE} if they are not enough. */
  Allocation fill(Placer.Offer offer, int[] order);

  /** What a node with so much room adds towards {@link #needed}. */
  default int worth(int room) {
    return nodeCount() == 0 ? room : Math.min(1, room);
  }

  default int needed() {
    return nodeCount() == 0 ? cores() : nodeCount();
  }

  /**
   * A job that starts afresh. Over a fixed number of nodes, its cores and GPUs are spread evenly.
   *
   * @param kinds the group of each node
   * @param whole true if the job shares no node
   * @param evenMemory true if each node gives the same memory, whatever its cores
   * @param partitions the suitable nodes of each that it may start in, by preference. It lies
   *     within one.
   */
  record Fresh(
      List<NodeGroup> kinds,
      BitSet suitable,
      int cores,
      int nodeCount,
      long bytesPerCore,
      int gpus,
      boolean whole,
      boolean evenMemory,
      Constraint constraint,
      List<BitSet> partitions)
      implements Demand {
    private static final int MIB_BITS = 20;

    Fresh over(int nodes, boolean even) {
      return new Fresh(
          kinds, suitable, cores, nodes, bytesPerCore, gpus, whole, even, constraint, partitions);
    }

    @Override
    public boolean takesAnyNodes() {
      return constraint.isPlain()
          && partitions.size() == 1
          && (nodeCount == 0 || cores % nodeCount == 0);
    }

    @Override
    public Vacancies.Need need() {
      int least = nodeCount == 0 ? 1 : cores / nodeCount;
      return new Vacancies.Need(
          suitable,
          least,
          evenMemory ? memory(0) : -(-least * bytesPerCore >> MIB_BITS),
          gpusPerNode(),
          whole);
    }

    /** In MiB, on a node that gives it so many cores. */
    private int memory(int share) {
      return (int)
          -(-(evenMemory ? cores * bytesPerCore / nodeCount : share * bytesPerCore) >> MIB_BITS);
    }

    private int coresWithin(int freeCores, int freeMemory) {
      if (evenMemory) {
        return freeMemory >= memory(0) ? freeCores : 0;
      }
      return (int) Math.min(freeCores, ((long) freeMemory << MIB_BITS) / bytesPerCore);
    }

    private int gpusPerNode() {
      return gpus == 0 ? 0 : (gpus - 1) / nodeCount + 1;
    }

    private boolean isWhole(NodeGroup kind) {
      return whole || kind.whole();
    }

    @Override
    public int leastCores(int node, int elsewhere) {
      if (isWhole(kinds.get(node))) {
        return kinds.get(node).cores();
      }
      return nodeCount > 0 ? cores / nodeCount : Math.max(1, cores - elsewhere);
    }

    @Override
    public int room(int node, int freeCores, int freeMemory, int freeGpus) {
      NodeGroup kind = kinds.get(node);
      if (freeCores <= 0 || isWhole(kind) && freeCores < kind.cores() || freeGpus < gpusPerNode()) {
        return 0;
      }
      int room =
          bytesPerCore == 0 || kind.memory() == 0 ? freeCores : coresWithin(freeCores, freeMemory);
      return nodeCount > 0 && room < cores / nodeCount ? 0 : room;
    }

    @Override
    public Allocation fill(Placer.Offer offer, int[] order) {
      if (partitions.size() == 1) {
        return fillWithin(offer, order);
      }
      return partitions.stream()
          .map(
              nodes ->
                  fillWithin(offer, Rows.where(order, place -> nodes.get(offer.nodes()[place]))))
          .filter(Allocation::exists)
          .findFirst()
          .orElse(Allocation.NONE);
    }

    private Allocation fillWithin(Placer.Offer offer, int[] order) {
      return constraint.isPlain()
          ? fillInOrder(offer, order)
          : constraint
              .arrange(order, place -> kinds.get(offer.nodes()[place]).features())
              .map(places -> fillInOrder(offer, places))
              .filter(Allocation::exists)
              .findFirst()
              .orElse(Allocation.NONE);
    }

    private Allocation fillInOrder(Placer.Offer offer, int[] order) {
      int[] nodes = new int[Math.min(order.length, needed())];
      int[] shares = new int[nodes.length];
      int used = 0;
      int left = cores;
      for (int i = 0; i < order.length && left > 0; i++) {
        int share = share(offer.room()[order[i]], left, nodeCount - used);
        if (share > 0) {
          nodes[used] = offer.nodes()[order[i]];
          shares[used++] = share;
          left -= share;
        }
      }
      return left > 0 ? Allocation.NONE : allocation(Arrays.copyOf(nodes, used), shares);
    }

    /** Where the cores do not divide evenly, the first nodes that can take one more do. */
    private int share(int room, int coresLeft, int nodesLeft) {
      if (nodeCount == 0) {
        return Math.min(room, coresLeft);
      }
      int even = cores / nodeCount;
      int odd = coresLeft - even * nodesLeft;
      if (odd > 0 && room > even) {
        return even + 1;
      }
      return odd < nodesLeft ? even : 0;
    }

    private Allocation allocation(int[] nodes, int[] shares) {
      var held =
          new Allocation(
              nodes, new int[nodes.length], new int[nodes.length], new int[nodes.length]);
      int gpusLeft = gpus;
      for (int i = 0; i < nodes.length; i++) {
        NodeGroup kind = kinds.get(nodes[i]);
        held.cores()[i] = isWhole(kind) ? kind.cores() : shares[i];
        held.memory()[i] = kind.memory() == 0 ? 0 : memory(shares[i]);
        held.gpus()[i] = Math.min(gpusLeft, gpusPerNode());
        gpusLeft -= held.gpus()[i];
      }
      return held;
    }
  }

  /** A suspended job, which needs back what it gave up. */
  record Pinned(BitSet suitable, int cores, Allocation place, Map<Integer, Integer> indexOfNode)
      implements Demand {
    static Pinned to(Allocation held) {
      return new Pinned(
          held.nodeSet(),
          Arrays.stream(held.cores()).sum(),
          held.withoutMemory(),
          IntStream.range(0, held.nodes().length)
              .boxed()
              .collect(Collectors.toMap(i -> held.nodes()[i], i -> i)));
    }

    @Override
    public boolean takesAnyNodes() {
      return false;
    }

    @Override
    public Vacancies.Need need() {
      return new Vacancies.Need(suitable, 1, 0, 0, false);
    }

    @Override
    public int nodeCount() {
      return place.nodes().length;
    }

    @Override
    public int leastCores(int node, int elsewhere) {
      return place.cores()[indexOfNode.getOrDefault(node, 0)];
    }

    @Override
    public int room(int node, int freeCores, int freeMemory, int freeGpus) {
      int i = indexOfNode.getOrDefault(node, 0);
      return freeCores >= place.cores()[i] && freeGpus >= place.gpus()[i] ? freeCores : 0;
    }

    @Override
    public Allocation fill(Placer.Offer offer, int[] order) {
      return order.length == nodeCount() ? place : Allocation.NONE;
    }
  }
}
