package org.schedwright.simulator.internal.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.internal.site.Cluster;
import org.schedwright.simulator.internal.site.Observer;

/**
 * After each start, adds up what the running jobs hold on each node, apart from the simulator's own
 * books.
 */
public final class NodeAudit extends Observer {
  public final List<String> faults = new ArrayList<>();
  public int starts;

  @Override
  public void attach(Cluster site, JobTable workload) {
    var nodes = (NodeSet) site.hardware();
    RunningJobs running = site.running();
    // A resumed job's allocation leaves out the memory that it has kept all along.
    Map<Integer, Allocation> first = new HashMap<>();
    site.onStart(
        job -> {
          starts++;
          if (!site.isSuspended(job)) {
            first.put(job, nodes.allocation(job));
            checkNeeds(nodes, workload, job);
          }
          long[][] held = new long[3][nodes.count()];
          IntStream.range(0, running.size())
              .map(running::job)
              .forEach(other -> add(held, first.get(other)));
          Arrays.stream(site.queue().toArray())
              .filter(site::isSuspended)
              .forEach(other -> add(held, first.get(other).onlyMemory()));
          for (int node = 0; node < nodes.count(); node++) {
            NodeGroup kind = nodes.kinds.get(node);
            require(
                held[0][node] <= kind.cores()
                    && held[1][node] <= kind.memory()
                    && held[2][node] <= kind.gpus(),
                "node " + node + " is over-committed");
          }
        });
  }

  private static void add(long[][] held, Allocation place) {
    for (int i = 0; i < place.nodes().length; i++) {
      held[0][place.nodes()[i]] += place.cores()[i];
      held[1][place.nodes()[i]] += place.memory()[i];
      held[2][place.nodes()[i]] += place.gpus()[i];
    }
  }

  private void checkNeeds(NodeSet nodes, JobTable workload, int job) {
    Allocation place = nodes.allocation(job);
    long cores = workload.longs(JobFields.CORES).get(job);
    boolean counted =
        Arrays.stream(place.nodes()).allMatch(node -> nodes.kinds.get(node).memory() > 0);
    require(Arrays.stream(place.cores()).sum() >= cores, "too few cores");
    require(
        Arrays.stream(place.gpus()).sum() >= workload.longs(JobFields.GPUS).get(job),
        "too few GPUs");
    require(
        !counted
            || Arrays.stream(place.memory()).asLongStream().sum() << 20
                >= cores * workload.longs(JobFields.MEMORY).get(job),
        "too little memory");
    require(
        Arrays.stream(place.nodes()).noneMatch(nodes.calendar.lost::get),
        "a node is down or absent");
  }

  private void require(boolean holds, String fault) {
    if (!holds) {
      faults.add(fault);
    }
  }
}
