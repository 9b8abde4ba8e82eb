package org.schedwright.study.internal.ask;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Evidence;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
import org.schedwright.model.Entries;
import org.schedwright.study.Effect;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.sweep.Variation;

/**
 * Repeats a comparison under other draws of chance, until its result is plain or the repeats are
 * used up.
 */
final class Confirming {
  /** Unless the study asks for its own. */
  private static final int REPEATS = 6;

  /** So many are enough for a plain effect. */
  private static final int FIRST = 3;

  private final OpenStudy study;
  private final Stages stages;

  Confirming(OpenStudy study, Stages stages) {
    this.study = study;
    this.stages = stages;
  }

  private Variation own() {
    return Variation.of(Entries.toMap(study.model().getRepeats()));
  }

  Variation variation() {
    return own().count() > 1 ? own() : new Variation(REPEATS, own().by(), own().shake());
  }

  /**
   * Only the figures of each repeat are kept, since its schedules are large.
   *
   * @param draws each has the scenario before the change and after it
   * @param measure gives the figures of all jobs first
   */
  List<List<Comparison.Figures>> repeat(
      List<List<ScenarioSpec>> draws,
      Effect effect,
      Function<FilteredResults, List<Comparison.Figures>> measure) {
    int first = own().count() > 1 ? draws.size() : FIRST;
    List<List<Comparison.Figures>> repeats = new ArrayList<>(run(draws.subList(0, first), measure));
    var evidence =
        new Evidence(
            repeats.stream().map(views -> views.get(0)).toList(),
            variation().resamples(),
            List.of(),
            0,
            Trust.SIZE);
    if (!Stream.of(effect.yardstick(), Metrics.P95_WAIT)
        .allMatch(metric -> Judge.isPlain(effect.results(), 1, metric, evidence))) {
      repeats.addAll(run(draws.subList(first, draws.size()), measure));
    }
    return repeats;
  }

  /** The thread that finishes a pair measures it. */
  private List<List<Comparison.Figures>> run(
      List<List<ScenarioSpec>> draws, Function<FilteredResults, List<Comparison.Figures>> measure) {
    Map<Integer, ScenarioResult> halves = new ConcurrentHashMap<>();
    SortedMap<Integer, List<Comparison.Figures>> done = new ConcurrentSkipListMap<>();
    stages.run(
        2 * draws.size(),
        (i, watcher) -> {
          List<ScenarioSpec> pair = draws.get(i / 2);
          ScenarioResult own = study.engine().trial(pair.get(i % 2), watcher);
          if (halves.putIfAbsent(i / 2, own) != null) {
            ScenarioResult other = Objects.requireNonNull(halves.remove(i / 2));
            done.put(
                i / 2,
                measure.apply(
                    FilteredResults.of(i % 2 == 0 ? List.of(own, other) : List.of(other, own), 0)));
          }
        });
    return List.copyOf(done.values());
  }
}
