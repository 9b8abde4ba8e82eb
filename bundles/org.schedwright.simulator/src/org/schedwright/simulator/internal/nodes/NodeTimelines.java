package org.schedwright.simulator.internal.nodes;

import java.util.BitSet;
import java.util.stream.Stream;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.machine.RunTimeAssumption;

/**
 * A plan's picture of the nodes as they were at its reset, with its own changes. A node gets a
 * timeline only when it is looked at, or is about to change.
 */
final class NodeTimelines {
  /** The nodes whose timeline is not what the machine would give now. */
  final BitSet altered = new BitSet();

  /** Those of them that may have more room than the machine expects. */
  final BitSet loosened = new BitSet();

  private final NodeLoads loads;
  private final JobStates jobs;
  private final RunTimeAssumption assumption;
  private final NodeTimeline[] timelines;
  private final BitSet built = new BitSet();
  private boolean following;

  NodeTimelines(NodeLoads loads, JobStates jobs, RunTimeAssumption assumption) {
    this.loads = loads;
    this.jobs = jobs;
    this.assumption = assumption;
    timelines =
        Stream.generate(NodeTimeline::new)
            .limit(loads.free.cores().length)
            .toArray(NodeTimeline[]::new);
    loads.watch(
        node -> {
          if (following) {
            of(node);
            altered.set(node);
            loosened.set(node);
          } else {
            built.clear(node);
          }
        });
  }

  void reset() {
    built.andNot(altered);
    altered.clear();
    loosened.clear();
    following = true;
  }

  void abandon() {
    following = false;
  }

  NodeTimeline of(int node) {
    NodeTimeline timeline = timelines[node];
    if (!built.get(node)) {
      built.set(node);
      timeline.reset(loads.free.cores()[node], loads.free.memory()[node], loads.free.gpus()[node]);
      for (int i = 0; i < loads.size(node); i++) {
        if (assumption.isExpected()) {
          timeline.append(
              loads.end(node, i), loads.cores(node, i), loads.memory(node, i), loads.gpus(node, i));
        } else {
          int job = loads.job(node, i);
          timeline.change(
              jobs.start[job] + jobs.limit[job],
              Plan.NEVER,
              loads.cores(node, i),
              loads.memory(node, i),
              loads.gpus(node, i));
        }
      }
    }
    return timeline;
  }

  /**
   * With a sign of 1 the allocation is freed in between, and with -1 taken. What lies in the past
   * is ignored.
   */
  void change(Allocation place, long now, long from, long to, int sign) {
    for (int i = 0; i < place.nodes().length && to > Math.max(from, now); i++) {
      int node = place.nodes()[i];
      NodeTimeline timeline = of(node);
      timeline.advance(now);
      timeline.change(
          Math.max(from, now),
          to,
          sign * place.cores()[i],
          sign * place.memory()[i],
          sign * place.gpus()[i]);
      altered.set(node);
      if (sign > 0) {
        loosened.set(node);
      }
    }
  }
}
