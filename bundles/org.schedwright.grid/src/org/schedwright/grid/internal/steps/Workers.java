package org.schedwright.grid.internal.steps;

import java.util.Collections;
import java.util.PriorityQueue;
import org.schedwright.simulator.Broker;

/** A queue with some workers, first come first served. */
final class Workers {
  private final Broker broker;

  /** When each is next free. */
  private final PriorityQueue<Long> free;

  Workers(Broker broker, int count) {
    this.broker = broker;
    free = new PriorityQueue<>(Collections.nCopies(count, Long.MIN_VALUE));
  }

  void serve(long duration, Runnable done) {
    long end = Math.max(broker.now(), free.remove()) + duration;
    free.add(end);
    broker.at(end, done);
  }
}
