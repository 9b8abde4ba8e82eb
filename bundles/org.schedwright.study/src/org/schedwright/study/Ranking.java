package org.schedwright.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.schedwright.analysis.Metrics;
import org.schedwright.charts.Figures;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;

/** The answer to "which is best here?". */
public final class Ranking {
  private Ranking() {}

  /**
   * By one metric, with another beside it that the best may cost. The noun says what the candidates
   * are, such as "Policy".
   */
  public static Answer of(
      Inquiry inquiry, String noun, List<Change> candidates, Metric metric, Metric beside) {
    List<Effect> effects = new ArrayList<>(inquiry.compare(candidates));
    effects.sort(
        Comparator.comparing(Effect::dropsMore)
            .thenComparingDouble(effect -> -effect.gain(metric)));
    Effect best = Effect.best(effects, effect -> effect.gain(metric));
    String today = inquiry.scenario().name();
    String verdict =
        best.gain(metric) > 0 && !best.dropsMore()
            ? "Of "
                + effects.size()
                + " tried, "
                + best.change().name()
                + " is best: against “"
                + today
                + "”, the "
            : "None of "
                + effects.size()
                + " tried beats “"
                + today
                + "”. With the nearest, "
                + best.change().name()
                + ", the ";
    DataTable table =
        Effect.table(
            Metrics.longLabel(metric) + " by " + noun.toLowerCase(Locale.ROOT),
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
        Answer.of(
                verdict + best.words(metric) + ", and the " + best.words(beside) + ".",
                Answer.Lead.to("Comparison", best.change()))
            .chart(
                "The "
                    + Metrics.inSentence(metric)
                    + " under each "
                    + noun.toLowerCase(Locale.ROOT)
                    + ". The best is marked.",
                () -> Figures.bars(table, "", effects.indexOf(best) + 1))
            .table(table)
            .caveat(
                passedOver.isEmpty()
                    ? ""
                    : "Passed over for rejecting or killing more work: "
                        + String.join(", ", passedOver)
                        + ".");
    return inquiry.conclude(answer, best, metric);
  }
}
