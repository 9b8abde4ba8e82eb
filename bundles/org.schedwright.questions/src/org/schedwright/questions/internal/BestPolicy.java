package org.schedwright.questions.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Ranking;

/** Ranks policies on the site's own jobs, machine and limits. */
public final class BestPolicy extends AbstractPlugin implements Question {
  private static final List<Metric> METRICS =
      List.of(
          Metrics.SLOWDOWN,
          Metrics.MEAN_WAIT,
          Metrics.P95_WAIT,
          Metrics.MAX_WAIT,
          Metrics.UTILISATION);
  private static final Setting<String> METRIC =
      Setting.choice("metric", "Best by", METRICS.stream().map(Metric::id).toList())
          .help("The metric to rank by.");
  private static final Setting<String> POLICIES =
      Setting.text("policies", "Policies to try", "")
          .as(Setting.Form.NAMES)
          .help(
              "Presets or the study's own, with commas between them. A preset keeps the site's limits and placement.");
  private static final Set<Step.Stage> OF_SITE =
      Set.of(Step.Stage.ADMIT, Step.Stage.LIMIT, Step.Stage.PLACE);

  /** Beyond so many jobs, a reservation for each may take minutes. */
  private static final int SMALL = 100_000;

  public BestPolicy() {
    super(
        "policy",
        "Which policy is best here?",
        "Ranks policies on the site's own jobs, machine and limits.",
        METRIC,
        POLICIES);
  }

  @Override
  public int listPosition() {
    return 8;
  }

  @Override
  public Map<String, List<String>> options(Inquiry inquiry) {
    Stream<String> presets =
        inquiry.plugins().all(Preset.class).stream()
            .filter(
                preset ->
                    preset.policy().steps().stream()
                        .noneMatch(
                            step ->
                                inquiry.plugins().get(Step.class, step.id()) instanceof BrokerStep))
            .map(Preset::id);
    return Map.of(
        POLICIES.key(),
        Stream.concat(inquiry.study().policies().stream(), presets).distinct().toList());
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    boolean small =
        inquiry.scenario().workload(inquiry.progress()).size() <= SMALL
            && inquiry.scenario().machine(inquiry.progress()).groups().isEmpty();
    String names =
        Stream.concat(
                Stream.of("fcfs", "easy", "sjbf", "easy++", "wfp3", "unicef", "conservative")
                    .filter(id -> inquiry.plugins().find(Preset.class, id).isPresent()),
                inquiry.study().policies().stream())
            .filter(
                name ->
                    (small || !name.equals("conservative"))
                        && !name.equals(inquiry.scenario().value("policy").orElse("")))
            .distinct()
            .collect(Collectors.joining(", "));
    return inquiry.scenario().value(SiteSettings.CORES).map(cores -> Map.of(POLICIES.key(), names));
  }

  private static Change change(Inquiry inquiry, String name) {
    Predicate<PluginConfig> ofSite =
        step -> OF_SITE.contains(inquiry.plugins().get(Step.class, step.id()).stage());
    List<PluginConfig> own = inquiry.scenario().policy().orElseThrow().steps();
    if (own.stream().noneMatch(ofSite)
        || inquiry.study().policies().contains(name)
            && inquiry.plugins().find(Preset.class, name).isEmpty()) {
      return Change.of(name, Map.of("policy", name));
    }
    PolicyConfig preset = inquiry.plugins().get(Preset.class, name).policy();
    Map<String, String> predictor = new HashMap<>();
    if (!preset.predictor().equals(inquiry.scenario().policy().orElseThrow().predictor())) {
      predictor.put("policy.predictor", preset.predictor().id());
      preset
          .predictor()
          .settings()
          .forEach((key, value) -> predictor.put("policy.predictor." + key, value));
    }
    return new Change(
        name,
        predictor,
        List.of(),
        preset.steps().stream().filter(ofSite.negate()).toList(),
        own.stream().filter(ofSite.negate()).map(PluginConfig::id).toList());
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    Metric metric = METRICS.get(METRIC.choices().indexOf(inputs.get(METRIC)));
    return Ranking.of(
        inquiry,
        "Policy",
        Setting.names(inputs.get(POLICIES)).stream().map(name -> change(inquiry, name)).toList(),
        metric,
        metric == Metrics.MAX_WAIT ? Metrics.MEAN_WAIT : Metrics.MAX_WAIT);
  }
}
