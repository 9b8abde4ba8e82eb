package org.schedwright.grid.internal.simulation;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.RandomStreams;

/** Where each job belongs, and where its data lies. */
final class HomeSites {
  private final GridLayout layout;
  private final TextColumn logged;
  private final int[] siteByCode;
  private final TextColumn datasets;
  private final Map<Integer, BitSet> replicas = new HashMap<>();
  private final long seed;
  private final long homeStream;
  private final long localStream;

  HomeSites(GridLayout layout, JobTable workload, long seed) {
    this.layout = layout;
    this.seed = seed;
    logged = workload.texts(GridLayout.siteColumn(workload).orElse(JobFields.SITE));
    List<String> names = layout.sites().stream().map(GridLayout.Member::name).toList();
    siteByCode = logged.names().stream().mapToInt(names::indexOf).toArray();
    datasets =
        layout
            .data()
            .map(data -> workload.texts(data.column()))
            .orElse(TextColumn.of(JobFields.NAME, List.of()));
    homeStream = RandomStreams.of(seed, "home sites").nextLong();
    localStream = RandomStreams.of(seed, "local jobs").nextLong();
  }

  /**
   * Its site by the log, if that is among the given ones. Otherwise one of them is drawn, in
   * proportion to its cores.
   */
  int of(int job, int[] among) {
    if (!logged.isMissing(job) && Arrays.binarySearch(among, siteByCode[logged.code(job)]) >= 0) {
      return siteByCode[logged.code(job)];
    }
    double left =
        RandomStreams.uniform(homeStream, job)
            * Arrays.stream(among).mapToDouble(this::cores).sum();
    int place = 0;
    for (; place < among.length - 1 && left >= cores(among[place]); place++) {
      left -= cores(among[place]);
    }
    return among[place];
  }

  private int cores(int site) {
    return layout.sites().get(site).machine().cores();
  }

  boolean isLocal(int job, int home) {
    return RandomStreams.uniform(localStream, job) < layout.sites().get(home).local();
  }

  boolean hasData(int site, int job) {
    return datasets.isMissing(job)
        || replicas.computeIfAbsent(datasets.code(job), this::place).get(site);
  }

  private BitSet place(int dataset) {
    String name = datasets.names().get(dataset);
    int count = layout.sites().size();
    var holders = new BitSet();
    IntStream.range(0, count)
        .filter(site -> layout.sites().get(site).datasets().contains(name))
        .forEach(holders::set);
    int wanted = holders.isEmpty() ? Math.min(count, layout.data().orElseThrow().replicas()) : 0;
    var random = RandomStreams.of(seed, "replicas of " + dataset);
    while (holders.cardinality() < wanted) {
      holders.set(random.nextInt(count));
    }
    return holders;
  }

  /** How long the job's data takes to reach a site. */
  long transfer(int job, int site) {
    return hasData(site, job)
        ? 0
        : Math.round(layout.data().orElseThrow().bytes() / layout.sites().get(site).bandwidth());
  }
}
