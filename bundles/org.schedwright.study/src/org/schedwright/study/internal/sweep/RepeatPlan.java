package org.schedwright.study.internal.sweep;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import org.schedwright.analysis.internal.Comparison;
import org.schedwright.analysis.internal.Repeats;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.study.internal.Engine;
import org.schedwright.study.internal.Parallel;
import org.schedwright.study.internal.ScenarioResults;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.ScenarioSpec;
import org.schedwright.study.internal.Slot;
import org.schedwright.study.internal.Studies;

/**
 * The repeats of a study's comparison, cut loose from the study. The record cannot be repeated, and
 * is left out.
 */
public record RepeatPlan(Variation variation, int baseline, List<List<ScenarioSpec>> draws) {
  /** Empty if there is nothing to repeat. Fails if a scenario is invalid. */
  public static Optional<RepeatPlan> of(
      Plugins plugins, Study study, Variation variation, Map<String, String> fixed) {
    List<Scenario> scenarios =
        variation.count() == 1
            ? List.of()
            : Studies.shown(study).stream()
                .filter(scenario -> !new ScenarioSettings(plugins, scenario, fixed).isRecorded())
                .toList();
    if (scenarios.isEmpty()) {
      return Optional.empty();
    }
    List<Cases> cases =
        scenarios.stream().map(scenario -> new Cases(plugins, scenario, fixed)).toList();
    boolean newJobs =
        cases.stream()
                .flatMap(one -> one.own.find(Variation.SOURCE_SEED).stream())
                .map(Slot::value)
                .distinct()
                .count()
            > 1;
    return Optional.of(
        new RepeatPlan(
            variation,
            Math.max(0, Studies.baseline(study).map(scenarios::indexOf).orElse(0)),
            IntStream.range(0, variation.count())
                .mapToObj(
                    draw ->
                        cases.stream()
                            .map(one -> one.spec(Map.of(), variation, draw, newJobs))
                            .toList())
                .toList()));
  }

  public Repeats run(Engine engine, int threads, Progress progress) {
    SortedMap<Integer, List<Comparison.Figures>> done = new ConcurrentSkipListMap<>();
    Progress overall = part -> progress.report((double) done.size() / draws.size());
    Parallel.run(
        draws.size(),
        threads,
        draw -> {
          Scene scene =
              Scene.of(
                  draws.get(draw).stream()
                      .map(
                          spec ->
                              ScenarioResults.of(
                                  engine, spec, engine.simulate(spec.run(), overall)))
                      .toList(),
                  baseline);
          done.put(
              draw,
              IntStream.range(0, scene.size()).mapToObj(scene.comparison()::figures).toList());
        });
    return new Repeats(
        draws.get(0).stream().map(ScenarioSpec::name).toList(),
        baseline,
        List.copyOf(done.values()),
        variation.resamples(),
        variation.describe());
  }
}
