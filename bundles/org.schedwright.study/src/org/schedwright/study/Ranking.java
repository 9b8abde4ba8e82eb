package org.schedwright.study;

import java.util.List;
import java.util.Locale;
import org.schedwright.analysis.Metrics;
import org.schedwright.charts.Figures;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;

/** The answer to "which is best here?". */
public final class Ranking {
  private Ranking() {}

  /**
   * By one metric, with another beside it that the best may cost. The noun says what the candidates
   * are, such as "Policy".
   */
  public static Answer of(
      Inquiry inquiry, String noun, List<Change> candidates, Metric metric, Metric beside) {
    List<Effect> effects =
        Effect.ranked(inquiry.compare(candidates), effect -> effect.gain(metric));
    Effect best = inquiry.confirm(effects.get(0));
    String kind = noun.toLowerCase(Locale.ROOT);
    String name = best.change().name();
    var advice =
        new Advice(
            "Use",
            name,
            name,
            "Keep the present "
                + kind
                + ": of "
                + Unit.count(effects.size(), kind)
                + " tried, none is clearly better.");
    DataTable table =
        Effect.table(
            Metrics.longLabel(metric) + " by " + kind,
            noun,
            effects,
            metric,
            beside,
            Metrics.MEAN_WAIT);
    List<String> passedOver =
        effects.stream()
            .filter(effect -> effect.gain(metric) > best.gain(metric))
            .map(effect -> effect.change().name())
            .toList();
    Answer answer =
        advice
            .on(best.change(), best.ruling(metric), Answer.Lead.to("Comparison", best.change()))
            .figure(best.figure(metric))
            .figure(best.figure(beside))
            .and(
                "The figures are those of "
                    + name
                    + ", the best of "
                    + effects.size()
                    + " tried, against “"
                    + inquiry.scenario().name()
                    + "”.")
            .chart(
                "The "
                    + Metrics.inSentence(metric)
                    + " under each "
                    + kind
                    + ". The best is marked.",
                () -> Figures.bars(table, "", 1))
            .table(table)
            .caveat(
                passedOver.isEmpty()
                    ? ""
                    : "Passed over for rejecting or killing more work: "
                        + Words.list(passedOver)
                        + ".");
    return inquiry.conclude(answer, best, metric);
  }
}
