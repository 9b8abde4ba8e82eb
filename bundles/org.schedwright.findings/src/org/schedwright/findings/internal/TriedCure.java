package org.schedwright.findings.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.Verdict;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;

/**
 * One cure for a symptom, with its effect. It is chosen by the jobs before a date, and must hold
 * for those after it.
 */
record TriedCure(
    Remedy.Symptom symptom,
    Remedy.Cure cure,
    Effect all,
    Effect victims,
    Effect earlier,
    Effect later,
    long split) {
  /** A smaller part of the figure is not worth a change. */
  private static final double WORTHWHILE = 0.1;

  /**
   * A cure for some jobs must help those by this part, and may cost all jobs together {@link
   * #WORTHWHILE}.
   */
  private static final double FOR_SOME = 0.3;

  static TriedCure of(Remedy.Symptom symptom, Remedy.Cure cure, Effect all, long split) {
    BiFunction<Grouping, Integer, Effect> part =
        (classes, place) ->
            new Effect(all.change(), all.results().split(classes).get(place), all.evidence());
    return new TriedCure(
        symptom,
        cure,
        all,
        symptom.victims().map(some -> part.apply(some, 0)).orElse(all),
        part.apply(periods(symptom, split), 0),
        part.apply(periods(symptom, split), 1),
        split);
  }

  /**
   * The date by which a change has moved half of the waiting that it moves, for better or worse. So
   * both sides can tell.
   */
  static long split(Effect effect) {
    FilteredResults results = effect.results();
    int[] own = results.rows(1, FilteredResults.Scope.COMPARED);
    int[] base = results.against(1).rows(0, FilteredResults.Scope.COMPARED);
    Attempts before = results.get(0).attempts();
    int[] order = Sorting.sorted(Rows.all(own.length), i -> before.arrival()[base[i]]);
    double[] moved =
        Rows.values(
            order,
            i -> 1 + Math.abs(effect.result().attempts().waited(own[i]) - before.waited(base[i])));
    Arrays.parallelPrefix(moved, Double::sum);
    int half = Math.abs(Arrays.binarySearch(moved, moved[moved.length - 1] / 2));
    return before
        .arrival()[base[order[Math.max(order.length / 4, Math.min(order.length * 3 / 4, half))]]];
  }

  private static Grouping periods(Remedy.Symptom symptom, long split) {
    return new Grouping(
        "Weeks",
        List.of("earlier", "later"),
        (results, scenario) -> {
          IntUnaryOperator victims =
              symptom
                  .victims()
                  .map(some -> some.classifier().on(results, scenario))
                  .orElse(row -> 0);
          Attempts attempts = results.get(scenario).attempts();
          LongColumn submits = results.get(scenario).jobs().longs(JobFields.SUBMIT);
          return row ->
              victims.applyAsInt(row) < 0 ? -1 : submits.get(attempts.job(row)) < split ? 0 : 1;
        });
  }

  TriedCure confirmed(Inquiry inquiry) {
    List<Effect> views = inquiry.confirm(all, periods(symptom, split));
    return new TriedCure(
        symptom,
        cure,
        views.get(0),
        symptom.victims().map(some -> inquiry.confirm(all, some).get(1)).orElse(views.get(0)),
        views.get(1),
        views.get(2),
        split);
  }

  Metric metric() {
    return symptom.metric();
  }

  private boolean isOfWaiting() {
    return metric().equals(Metrics.MEAN_WAIT);
  }

  /** The part of the figure that is saved. */
  double saved(Effect effect) {
    return effect.gain(metric()) / Math.abs(effect.before(metric()));
  }

  private double least() {
    return symptom.victims().isPresent() ? FOR_SOME : WORTHWHILE;
  }

  private boolean isHarmless() {
    return !all.dropsMore()
        && -all.gain(Metrics.MEAN_WAIT)
            <= Math.max(
                isOfWaiting() ? 0 : 3 * Durations.MINUTE,
                WORTHWHILE * all.before(Metrics.MEAN_WAIT));
  }

  /** By the earlier weeks. */
  boolean isPromising() {
    return saved(earlier) >= least() / 4 && isHarmless();
  }

  /** Half of the gain will do where the longest waits fall by twice as much. */
  private boolean isWorthwhile() {
    return saved(victims) >= least()
        || saved(victims) >= least() / 2
            && victims.gain(Metrics.P95_WAIT) >= 2 * least() * victims.before(Metrics.P95_WAIT);
  }

  /** By the one run, and so only a first sign. */
  boolean seemsToHold() {
    return isPromising()
        && saved(later) > 0
        && isWorthwhile()
        && (!isOfWaiting() || victims.gain(metric()) >= Durations.MINUTE);
  }

  /**
   * Once it is confirmed. The later weeks may lack the symptom, and then must only not speak
   * against it.
   */
  boolean holds() {
    Ruling whole = victims.ruling(metric());
    boolean helps =
        whole.verdict() == Verdict.BETTER
            || whole.doubt() == Ruling.Doubt.FEW_JOBS && symptom.victims().isPresent();
    return seemsToHold() && helps && later.ruling(metric()).verdict() != Verdict.WORSE;
  }

  /** True if the later weeks by themselves show a gain beyond chance. */
  boolean isBorneOut() {
    return later.ruling(metric()).verdict() == Verdict.BETTER;
  }

  /**
   * By which findings are ranked: the part of all waiting that is saved. What only moves waiting,
   * or saves something else, counts for a part.
   */
  double worth() {
    return isOfWaiting() && symptom.victims().isEmpty()
        ? saved(all)
        : Math.max(
            isOfWaiting() ? saved(all) : 0, saved(victims) * Math.min(1, symptom.weight()) / 3);
  }
}
