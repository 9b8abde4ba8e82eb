package org.schedwright.questions.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.analysis.Metrics;
import org.schedwright.charts.Figures;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Scenario;
import org.schedwright.study.Wording;

/** Judges any scenario against the site. */
public final class WhatIf extends AbstractPlugin implements Question {
  private static final Setting<String> SCENARIO =
      Setting.text("scenario", "Scenario", "")
          .as(Setting.Form.NAME)
          .help(
              "The one to judge. By default the last that is ticked. On the command line, setting paths make it.");

  public WhatIf() {
    super(
        "what-if",
        "What would this change do?",
        "Sets a scenario against the site as it is, and says how sure the difference is.",
        SCENARIO);
  }

  @Override
  public int listPosition() {
    return 12;
  }

  @Override
  public Map<String, List<String>> options(Inquiry inquiry) {
    return Map.of(
        SCENARIO.key(),
        inquiry.study().scenarios().stream()
            .filter(one -> one.policy().isPresent())
            .map(Scenario::name)
            .toList());
  }

  @Override
  public Optional<String> scenarioInput() {
    return Optional.of(SCENARIO.key());
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return inquiry.study().scenarios().stream()
        .filter(
            one ->
                !one.name().equals(inquiry.scenario().name())
                    && !one.value("policy").equals(Optional.of("recorded")))
        .reduce((earlier, later) -> later)
        .map(last -> Map.of(SCENARIO.key(), last.name()));
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "It needs a change. Duplicate a scenario and change the copy, or give a setting such as --set platform.cores=125.";
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    Scenario scenario = inquiry.study().scenario(inputs.get(SCENARIO));
    if (scenario.policy().isEmpty()) {
      throw new InputException(
          "“"
              + scenario.name()
              + "” is the log's record, and no change to the site. The Fidelity view compares it with a replay.");
    }
    Change change = Change.between(inquiry.scenario(), scenario);
    Effect effect = inquiry.confirm(inquiry.compare(List.of(change)).get(0));
    Metric metric = effect.yardstick();
    String name = Wording.describe(change, scenario);
    DataTable table =
        Effect.table(
            "Before and after",
            "Scenario",
            List.of(effect),
            metric,
            Metrics.MEAN_WAIT,
            Metrics.P95_WAIT,
            Metrics.TIME_TO_FINISH,
            Metrics.UTILISATION);
    Answer answer =
        Answer.of(
                Wording.headline(name, effect.ruling(metric)), Answer.Lead.to("Comparison", change))
            .action("Change to " + name, change)
            .and("“" + scenario.name() + "” is set against “" + inquiry.scenario().name() + "”.")
            .chart(
                "The " + Metrics.inSentence(metric) + " as it is, and with the change.",
                () -> Figures.bars(table, "", 1))
            .table(table);
    return inquiry.conclude(answer, effect, metric).figure(effect.figure(Metrics.TIME_TO_FINISH));
  }
}
