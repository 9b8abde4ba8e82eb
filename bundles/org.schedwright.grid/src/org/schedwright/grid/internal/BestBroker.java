package org.schedwright.grid.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.Metrics;
import org.schedwright.grid.internal.analysis.GridFigures;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Ranking;
import org.schedwright.study.SettingValue;

/** Ranks brokers on the study's own sites. */
public final class BestBroker extends AbstractPlugin implements Question {
  private static final Setting<String> BROKERS =
      Setting.text("brokers", "Brokers to try", "")
          .as(Setting.Form.NAMES)
          .help("Presets or the study's own policies, with commas between them.");

  public BestBroker() {
    super(
        "broker",
        "Which broker is best?",
        "Ranks brokers by turnaround, on a platform with sites.",
        BROKERS);
  }

  @Override
  public int listPosition() {
    return 11;
  }

  private static Stream<String> presets(Inquiry inquiry) {
    return inquiry.plugins().all(Preset.class).stream()
        .filter(
            preset ->
                preset.policy().steps().stream()
                    .anyMatch(
                        step ->
                            inquiry.plugins().get(Step.class, step.id()).stage()
                                == Step.Stage.BROKER))
        .map(Plugin::id);
  }

  @Override
  public Map<String, List<String>> options(Inquiry inquiry) {
    return Map.of(
        BROKERS.key(),
        Stream.concat(inquiry.study().policies().stream(), presets(inquiry)).distinct().toList());
  }

  /** The study's other brokers share its delays and failures, so they come before the presets. */
  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    List<String> own =
        inquiry.study().scenarios().stream()
            .filter(
                scenario ->
                    scenario.policy().isPresent()
                        && !scenario.policy().equals(inquiry.scenario().policy()))
            .flatMap(scenario -> scenario.settings().stream())
            .filter(setting -> setting.path().equals("policy"))
            .map(SettingValue::value)
            .distinct()
            .toList();
    return GridHistory.of(inquiry.today().schedule())
        .map(
            grid ->
                Map.of(
                    BROKERS.key(),
                    (own.size() > 1 ? own.stream() : presets(inquiry))
                        .collect(Collectors.joining(", "))));
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    return Ranking.of(
        inquiry,
        "Broker",
        Setting.names(inputs.get(BROKERS)).stream()
            .map(name -> Change.of(name, Map.of("policy", name)))
            .toList(),
        GridFigures.TURNAROUND,
        Metrics.MAKESPAN);
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "It needs a grid, and the platform is one cluster. Add sites to the platform.";
  }
}
