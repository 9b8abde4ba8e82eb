package org.schedwright.simulator.internal.nodes;

/** A demand that waiting jobs share, with what is known of it. */
final class Shape {
  final int id;
  final Demand demand;
  final Vacancies vacancies;

  /** It cannot do with fewer nodes. */
  final int leastNodes;

  /** Whether the nodes that are not lost could hold it, as of this change of the calendar. */
  boolean withinReach;

  long reachKnownAt = -1;

  Shape(int id, Demand demand, Vacancies vacancies, int widestNode) {
    this.id = id;
    this.demand = demand;
    this.vacancies = vacancies;
    leastNodes =
        demand.nodeCount() > 0 ? demand.nodeCount() : (demand.cores() - 1) / widestNode + 1;
  }
}
