package org.schedwright.learning.internal.study;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ModelError;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.learning.internal.replay.Learned;
import org.schedwright.learning.internal.search.Fit;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;

/**
 * The change in the mean wait by the rules alone, and with the holds. The truth should lie between:
 * holds make a site too stiff, and without them it is too quick to respond.
 *
 * @param cause such as "20% more cores"
 */
public record Range(String cause, double low, double high, double unseenError) {
  /** A mean wait this near the learned one is that one. */
  private static final double SAME = 0.001;

  /**
   * The mean wait moves by about this part when a stop begins an hour sooner, which no log can
   * tell. Each end is moved out by it, and by up to as much again for the error on unseen weeks.
   */
  private static final double CHAOS = 0.03;

  private static final double NARROW = 0.15;
  private static final double SMALL_ERROR = 0.35;

  /**
   * From the site as it was learned. Empty for that site itself, and for other jobs than those of
   * its log.
   */
  public static Optional<Range> of(ScenarioResult result) {
    return FitPart.in(result.schedule())
        .filter(fit -> isLearned(result) && fit.read(FitPart.JOBS) == result.jobs().size())
        .flatMap(
            fit -> {
              double[] base = {fit.read(FitPart.BY_RULES), fit.read(FitPart.WITH_HOLDS)};
              double own =
                  Fit.of(result.schedule()).meanWait()
                      / base[result.jobs().has(Learned.HOLD) ? 1 : 0];
              return Math.abs(own - 1) < SAME && result.replaysLog()
                  ? Optional.empty()
                  : Optional.of(of(result, base, result.recordedCores(), Progress.NONE));
            });
  }

  public static Optional<Range> between(
      ScenarioResult before, ScenarioResult after, Progress progress) {
    return isLearned(before) && isLearned(after)
        ? Optional.of(of(after, waits(before, progress), before.schedule().capacity(), progress))
        : Optional.empty();
  }

  static Optional<ModelError> error(
      ScenarioResult before, ScenarioResult after, Progress progress) {
    return isLearned(before) && isLearned(after)
        ? Optional.of(
            new ModelError(
                List.of(
                    FilteredResults.of(
                        List.of(flipped(before, progress), flipped(after, progress)), 0)),
                2 * CHAOS))
        : Optional.empty();
  }

  private static ScenarioResult flipped(ScenarioResult result, Progress progress) {
    PluginConfig own = result.origin().transform(Learned.ID).orElseThrow();
    return result.with(
        result
            .origin()
            .with(
                own.with(
                    Learned.HOLDS.key(), Boolean.toString(!Learned.HOLDS.read(own.settings()))),
                progress));
  }

  private static boolean isLearned(ScenarioResult result) {
    return !result.schedule().recorded()
        && FitPart.in(result.schedule()).isPresent()
        && result.origin().transform(Learned.ID).isPresent();
  }

  private static Range of(ScenarioResult result, double[] base, int cores, Progress progress) {
    double[] changes =
        MathArrays.ebeDivide(
            waits(result, progress), new double[] {Math.max(1, base[0]), Math.max(1, base[1])});
    double unseen = FitPart.in(result.schedule()).orElseThrow().read(FitPart.UNSEEN);
    double margin = CHAOS + Math.min(CHAOS, unseen);
    long more = Math.round(100.0 * result.schedule().capacity() / cores - 100);
    return new Range(
        more == 0
            ? "Against the site as learned"
            : Math.abs(more) + (more > 0 ? "% more cores" : "% fewer cores"),
        StatUtils.min(changes) * (1 - margin) - 1,
        StatUtils.max(changes) * (1 + margin) - 1,
        unseen);
  }

  /** Without the holds, and with them. */
  private static double[] waits(ScenarioResult result, Progress progress) {
    PluginConfig own = result.origin().transform(Learned.ID).orElseThrow();
    boolean holds = Learned.HOLDS.read(own.settings());
    Map<String, String> flipped = new HashMap<>(own.settings());
    flipped.compute(Learned.HOLDS.key(), (key, value) -> holds ? null : "true");
    double wait = Fit.of(result.schedule()).meanWait();
    double other =
        Learned.CARRY.read(flipped).isEmpty()
            ? wait
            : Fit.of(result.origin().with(new PluginConfig(own.id(), flipped), progress).schedule())
                .meanWait();
    return holds ? new double[] {other, wait} : new double[] {wait, other};
  }

  /** Such as "waits fall by 15 to 35%". */
  String change() {
    long from = Math.round(100 * low);
    long to = Math.round(100 * high);
    if (from < 0 && to > 0) {
      return "waits change by −" + -from + " to +" + to + "%";
    }
    return "waits "
        + (from < 0 ? "fall" : "rise")
        + " by "
        + Math.min(Math.abs(from), Math.abs(to))
        + " to "
        + Math.max(-from, to)
        + "%";
  }

  String trust() {
    if (low * high <= 0) {
      return high - low <= NARROW ? "Any change is small." : "We cannot tell which way it goes.";
    }
    return high - low <= NARROW && unseenError <= SMALL_ERROR
        ? "Trust its size."
        : "Trust its direction, and its size only within that range.";
  }

  String statement() {
    return cause + ": " + change() + ". " + trust();
  }
}
