package org.schedwright.prediction.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Predictor;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Ranking;

/** Ranks run-time predictors under the site's own policy. */
public final class BestPredictor extends AbstractPlugin implements Question {
  private static final List<Metric> METRICS =
      List.of(PredictionAnalysis.ERROR, Metrics.SLOWDOWN, Metrics.MEAN_WAIT);
  private static final Setting<String> METRIC =
      Setting.choice("metric", "Best by", METRICS.stream().map(Metric::id).toList())
          .help("The metric to rank by.");
  private static final Setting<String> PREDICTORS =
      Setting.text("predictors", "Predictors to try", "")
          .as(Setting.Form.NAMES)
          .help("With commas between them.");

  public BestPredictor() {
    super(
        "predictor",
        "Which predictor is best?",
        "Ranks run-time predictors, each of which learns only from the jobs that had ended.",
        METRIC,
        PREDICTORS);
  }

  @Override
  public int listPosition() {
    return 10;
  }

  @Override
  public Map<String, List<String>> options(Inquiry inquiry) {
    return Map.of(
        PREDICTORS.key(), inquiry.plugins().all(Predictor.class).stream().map(Plugin::id).toList());
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    String own = inquiry.scenario().policy().orElseThrow().predictor().id();
    return !jobs.has(JobFields.USER) || !jobs.has(JobFields.LIMIT)
        ? Optional.empty()
        : Optional.of(
            Map.of(
                PREDICTORS.key(),
                inquiry.plugins().all(Predictor.class).stream()
                    .map(Plugin::id)
                    .filter(id -> !id.equals(own) && !id.matches("perfect|request"))
                    .collect(Collectors.joining(", "))));
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    Metric metric = METRICS.get(METRIC.choices().indexOf(inputs.get(METRIC)));
    return Ranking.of(
        inquiry,
        "Predictor",
        Setting.names(inputs.get(PREDICTORS)).stream()
            .map(id -> Change.of(id, Map.of("policy.predictor", id)))
            .toList(),
        metric,
        metric == Metrics.SLOWDOWN ? PredictionAnalysis.ERROR : Metrics.SLOWDOWN);
  }

  @Override
  public String misfit(Inquiry inquiry) {
    boolean hasUsers = inquiry.scenario().workload(inquiry.progress()).has(JobFields.USER);
    return "The log gives no "
        + (hasUsers
            ? "time limits, which predictors start from."
            : "users, whose earlier jobs predictors learn from.");
  }
}
