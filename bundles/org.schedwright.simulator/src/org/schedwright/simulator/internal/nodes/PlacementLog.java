package org.schedwright.simulator.internal.nodes;

import java.util.stream.IntStream;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Placements;

/** Notes where each attempt ran, in the order of their ends. */
final class PlacementLog {
  private final IntStream.Builder jobs = IntStream.builder();
  private final IntStream.Builder counts = IntStream.builder();
  private final IntStream.Builder nodes = IntStream.builder();
  private final IntStream.Builder cores = IntStream.builder();

  void add(int job, Allocation place) {
    jobs.add(job);
    counts.add(place.nodes().length);
    for (int i = 0; i < place.nodes().length; i++) {
      nodes.add(place.nodes()[i]);
      cores.add(place.cores()[i]);
    }
  }

  /** Once. Earlier attempts have their rows in the order of their ends too. */
  Placements build(Attempts attempts) {
    int[] ended = jobs.build().toArray();
    int[] sizes = counts.build().toArray();
    var all =
        new Placements(
            new int[attempts.size()],
            new int[attempts.size()],
            nodes.build().toArray(),
            cores.build().toArray());
    int earlier = attempts.size() - attempts.earlier().length;
    for (int i = 0, first = 0; i < ended.length; first += sizes[i++]) {
      int row =
          earlier < attempts.size() && attempts.job(earlier) == ended[i] ? earlier++ : ended[i];
      all.first()[row] = first;
      all.counts()[row] = sizes[i];
    }
    return all;
  }
}
