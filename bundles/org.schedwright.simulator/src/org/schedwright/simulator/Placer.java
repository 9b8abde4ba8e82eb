package org.schedwright.simulator;

import java.util.stream.IntStream;

/** Chooses among the nodes that have room for a job. */
@FunctionalInterface
public interface Placer {
  Placer FIRST_FIT = offer -> IntStream.range(0, offer.nodes().length).toArray();

  /**
   * The nodes that have room, which together are enough.
   *
   * @param room how many cores the job could get on each
   * @param nodeCount how many nodes the job must span; 0 for any number
   */
  record Offer(int[] nodes, int[] room, int cores, int nodeCount) {}

  /** Places in the offer, in the order in which to fill them. Those left out come last. */
  int[] order(Offer offer);
}
