package org.schedwright.study.internal.ask;

import java.util.List;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
import org.schedwright.analysis.Verdict;
import org.schedwright.analysis.internal.trust.RecordGap;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Effect;
import org.schedwright.study.Wording;
import org.schedwright.study.internal.sweep.Variation;

/** What every answer about a change ends with. */
final class Conclusions {
  private static final int MOST_GROUPS = 10;

  private Conclusions() {}

  static Answer withFigures(Answer answer, Effect effect, Metric metric) {
    Answer told = answer;
    for (Metric one :
        List.of(
            metric,
            effect.yardstick(),
            Metrics.MEAN_WAIT,
            Metrics.P95_WAIT,
            Metrics.UTILISATION,
            Metrics.DROPPED)) {
      told = told.figure(effect.figure(one));
    }
    return told;
  }

  /** With a chart of the groups, if there is room for one more. */
  static Answer withWinners(Answer answer, Effect effect) {
    Answer told = answer.and(losses(effect), Answer.Lead.to("Comparison", effect.change()));
    List<Field> kinds = Groups.kinds(effect.results());
    if (kinds.isEmpty()) {
      return told;
    }
    Metric metric = effect.yardstick();
    Groups groups = Groups.of(effect.results(), kinds.get(0));
    DataTable table = groups.table(metric).head(MOST_GROUPS);
    told =
        told.and(
            Words.sentence(groups.winners(1, metric)), Answer.Lead.to("Groups", effect.change()));
    return told.charts().size() > 1
        ? told
        : told.chart(
            "Who gains and who loses: the "
                + Metrics.inSentence(metric)
                + " as it is, and with "
                + effect.change().name()
                + ".",
            () -> Figures.dots(table, "", Metrics.longLabel(metric)));
  }

  private static String losses(Effect effect) {
    return !effect.dropsMore()
        ? ""
        : Unit.count((long) effect.after(Metrics.DROPPED), "job")
            + " with "
            + Unit.count(Math.round(effect.after(Metrics.DROPPED_WORK)), "core-hour")
            + " would be rejected or killed.";
  }

  static String grounds(Effect effect, Ruling ruling, Variation variation, ScenarioResult site) {
    KeyFigure figure = ruling.figure();
    String subject = "the " + Metrics.inSentence(figure.metric());
    if (ruling.doubt() == Ruling.Doubt.FEW_JOBS) {
      int jobs = effect.results().rows(1, FilteredResults.Scope.COMPARED).length;
      return (!Judge.hasEnoughJobs(effect.results(), 1)
              ? "This rests on "
                  + Unit.count(jobs, "job")
                  + ", and it takes "
                  + Judge.FEWEST_JOBS
                  + " to tell an effect from chance."
              : "The change touches too few jobs to tell an effect from chance.")
          + " The figures hold for these jobs alone.";
    }
    if (Double.isNaN(figure.after() - figure.before())) {
      return "There is no figure for " + subject + " on one side, so the two cannot be compared.";
    }
    String sources =
        Unit.count(effect.evidence().repeats().size())
            + " further replays with "
            + variation.describe()
            + (effect.evidence().rivals().isEmpty() ? "" : ", and by the model's own error");
    String low = Wording.value(figure, figure.low());
    String high = Wording.value(figure, figure.high());
    return "By "
        + sources
        + ", "
        + subject
        + (low.equals(high) ? " is " + low : " lies between " + low + " and " + high)
        + ", "
        + finding(ruling.verdict())
        + "."
        + (ruling.doubt() == Ruling.Doubt.MODEL ? " " + distance(site) : "");
  }

  private static String finding(Verdict verdict) {
    return switch (verdict) {
      case UNCLEAR -> "so we cannot tell whether the change does anything";
      case SAME, UNJUDGED -> "which is about the same";
      default -> "so the change is beyond chance";
    };
  }

  private static String distance(ScenarioResult site) {
    return RecordGap.of(site)
        .map(
            gap ->
                gap.trust() == Trust.SIZE
                    ? "The model matches the recorded waits only through delays of unknown cause, and the change may or may not shorten those."
                    : "The truth may lie outside that range, since the model misses the record: jobs wait "
                        + Durations.format(gap.simulated())
                        + " in “"
                        + site.name()
                        + "”, against "
                        + Durations.format(gap.recorded())
                        + " in the record.")
        .orElse("");
  }
}
