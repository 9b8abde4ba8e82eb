package org.schedwright.study.internal.ask;

import java.util.List;
import java.util.Optional;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Interval;
import org.schedwright.analysis.Metrics;
import org.schedwright.charts.Figures;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Effect;
import org.schedwright.study.internal.sweep.Variation;

/** The words that every answer ends with. */
final class Conclusions {
  /** Unless the study asks for its own. */
  static final int REPEATS = 6;

  private static final int MOST_GROUPS = 10;

  private Conclusions() {}

  /** With a chart of the groups, if there is room for one more. */
  static Answer withWinners(Answer answer, Effect effect) {
    Optional<Groups> groups =
        Groups.kinds(effect.results()).stream()
            .findFirst()
            .map(kind -> Groups.of(effect.results(), kind));
    String winners =
        groups
            .map(found -> found.winners(1, Metrics.MEAN_WAIT).replaceFirst("\\.$", "; "))
            .orElse("");
    String losses =
        effect.dropsMore()
            ? Unit.count((long) effect.after(Metrics.DROPPED), "job")
                + " with "
                + Unit.count(Math.round(effect.after(Metrics.DROPPED_WORK)))
                + " core-hours would be rejected or killed."
            : "no more work is rejected or killed.";
    String text = winners + losses;
    Answer told =
        answer.and(
            Character.toUpperCase(text.charAt(0)) + text.substring(1),
            Answer.Lead.to(groups.isPresent() ? "Groups" : "Comparison", effect.change()));
    return groups
        .filter(found -> told.charts().size() < 2)
        .map(
            found -> {
              DataTable all = found.table(Metrics.MEAN_WAIT);
              DataTable table = all.head(MOST_GROUPS);
              return told.chart(
                  "Who gains and who loses: the mean wait as it is, and with "
                      + effect.change().name()
                      + ".",
                  () -> Figures.dots(table, "", "Mean wait"));
            })
        .orElse(told);
  }

  static String sureness(List<Comparison.Figures> draws, Metric metric, Variation variation) {
    Interval change =
        Interval.paired(
            draws.stream()
                .mapToDouble(draw -> draw.own().getOrDefault(metric, Double.NaN))
                .toArray(),
            draws.stream()
                .mapToDouble(draw -> draw.base().getOrDefault(metric, Double.NaN))
                .toArray(),
            variation.resamples() ? Metrics.blocks(draws.get(0).own()) : 0);
    String replays = Unit.count(draws.size()) + " further replays with " + variation.describe();
    if (!Double.isFinite(change.margin()) || change.mean() == 0 && change.margin() == 0) {
      return "In " + replays + " it makes no difference to the " + Metrics.inSentence(metric) + ".";
    }
    return "In "
        + replays
        + ", the "
        + Metrics.inSentence(metric)
        + (change.mean() < 0 ? " is lower by " : " is higher by ")
        + new Interval(Math.abs(change.mean()), change.margin()).format(metric.field().unit())
        + (Math.abs(change.mean()) > change.margin()
            ? " (95% interval), so that is beyond chance."
            : " (95% interval), so we cannot tell it from chance.");
  }
}
