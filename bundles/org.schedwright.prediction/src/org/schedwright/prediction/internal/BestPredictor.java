package org.schedwright.prediction.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.LogClock;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Predictor;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Ranking;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Wording;

/** Ranks run-time predictors under the site's own policy. */
public final class BestPredictor extends AbstractPlugin implements Question {
  private static final List<Metric> METRICS =
      List.of(Metrics.SLOWDOWN, Metrics.MEAN_WAIT, PredictionAnalysis.ERROR);
  private static final Setting<String> METRIC =
      Setting.choice("metric", "Best by", METRICS.stream().map(Metric::id).toList())
          .help("The metric to rank by.");
  private static final Setting<String> PREDICTORS =
      Setting.text("predictors", "Predictors to try", "")
          .as(Setting.Form.NAMES)
          .help("With commas between them.");

  private static final int MOST_USERS = 30;

  public BestPredictor() {
    super(
        "predictor",
        "Which predictor is best?",
        "What the site gains if its scheduler plans with predicted run times, and for which users that fails.",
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
    List<Change> predictors =
        Setting.names(inputs.get(PREDICTORS)).stream()
            .map(id -> Change.of(id, Map.of(SettingPaths.PREDICTOR, id)))
            .toList();
    Effect best = Effect.ranked(inquiry.compare(predictors), effect -> effect.gain(metric)).get(0);
    Answer answer =
        Ranking.of(
            inquiry,
            "Predictor",
            predictors,
            metric,
            metric == PredictionAnalysis.ERROR ? Metrics.SLOWDOWN : PredictionAnalysis.ERROR);
    return withFailures(
        answer.inModelOnly().figure(inquiry.confirm(best).figure(Metrics.MAX_WAIT)), best);
  }

  /** It fails a user whose own time limits were nearer to the truth. */
  private static Answer withFailures(Answer answer, Effect best) {
    Grouping users = Grouping.byTopNames(best.results(), JobFields.USER, MOST_USERS, false);
    List<Comparison.Figures> figures =
        best.results().split(users).stream().map(own -> Comparison.of(own).figures(1)).toList();
    IntToDoubleFunction ratio =
        user ->
            figures.get(user).after(PredictionAnalysis.ERROR)
                / figures.get(user).before(PredictionAnalysis.ERROR);
    List<Integer> worstFirst =
        IntStream.range(0, figures.size())
            .filter(user -> !Double.isNaN(ratio.applyAsDouble(user)))
            .boxed()
            .sorted(Comparator.comparingDouble(user -> -ratio.applyAsDouble(user)))
            .toList();
    if (worstFirst.isEmpty()) {
      return answer;
    }
    List<Integer> failed =
        worstFirst.stream().filter(user -> ratio.applyAsDouble(user) > 1).toList();
    Function<List<Integer>, String> named =
        some ->
            Words.list(
                some.stream()
                    .limit(3)
                    .map(user -> Groups.spoken(JobFields.USER, users.labels().get(user)))
                    .toList());
    String name = best.change().name();
    return answer
        .and(
            failed.isEmpty()
                ? "For each of the "
                    + Unit.count(worstFirst.size(), "largest user")
                    + ", "
                    + name
                    + " errs less than today's estimates. It helps least for "
                    + named.apply(worstFirst.subList(0, 1))
                    + ", where "
                    + Wording.about(ratio.applyAsDouble(worstFirst.get(0)), Unit.FRACTION)
                    + " of the error is left."
                : "For "
                    + failed.size()
                    + " of the "
                    + Unit.count(worstFirst.size(), "largest user")
                    + ", "
                    + name
                    + " errs more than today's estimates, most of all for "
                    + named.apply(failed)
                    + ".")
        .table(
            new TableOf<>(worstFirst)
                .text(JobFields.USER, users.labels()::get)
                .number(
                    new Field("today", "Error today", Unit.DURATION, "The mean absolute error."),
                    user -> figures.get(user).before(PredictionAnalysis.ERROR))
                .number(
                    new Field("predicted", "With " + name, Unit.DURATION, "The same."),
                    user -> figures.get(user).after(PredictionAnalysis.ERROR))
                .build("Error by user", LogClock.UNDATED));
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
