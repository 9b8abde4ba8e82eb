package org.schedwright.study.internal.sweep;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.study.SettingValue;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;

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
    List<ScenarioVariants> cases =
        scenarios.stream().map(scenario -> new ScenarioVariants(plugins, scenario, fixed)).toList();
    boolean newJobs =
        cases.stream()
                .flatMap(one -> one.own.find(Variation.SOURCE_SEED).stream())
                .map(SettingValue::value)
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
          FilteredResults results =
              FilteredResults.of(
                  draws.get(draw).stream().map(spec -> engine.run(spec, overall)).toList(),
                  baseline);
          done.put(
              draw,
              IntStream.range(0, results.size())
                  .mapToObj(Comparison.of(results)::figures)
                  .toList());
        });
    return new Repeats(
        draws.get(0).stream().map(ScenarioSpec::name).toList(),
        baseline,
        List.copyOf(done.values()),
        variation.resamples(),
        variation.describe());
  }
}
