package org.schedwright.learning.internal.study;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ModelError;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.learning.internal.replay.Learned;
import org.schedwright.learning.internal.search.Fit;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.table.JobFields;

/**
 * The change in the mean wait from the site as learned: by each rival explanation, and widened by
 * the error on later weeks.
 *
 * @param cause such as "20% more cores"
 */
record Range(String cause, double low, double high) {
  /** A mean wait this near the learned one is that one. */
  private static final double SAME = 0.001;

  /**
   * An effect may be so much stronger or weaker, for each factor of e by which the test on later
   * weeks missed, and again if the rules explain nothing.
   */
  private static final double BY_MISS = 0.3;

  /** One test may hit by luck, so it counts as having missed by at least this. */
  private static final double LEAST_MISS = 0.2;

  private static final double NARROW = 0.15;

  /** Empty for the learned site itself, and for other jobs than those of its log. */
  static Optional<Range> of(ScenarioResult result) {
    return FitPart.in(result.schedule())
        .filter(
            fit ->
                isLearned(result)
                    && fit.read(FitPart.JOBS) == result.jobs().size()
                    && result.jobs().has(JobFields.START))
        .filter(
            fit ->
                !result.replaysLog()
                    || Math.abs(
                            ratio(fit, hasHolds(result) ? Rival.HOLDS : Rival.RULES, result) - 1)
                        >= SAME)
        .map(fit -> of(result, fit));
  }

  private static boolean hasHolds(ScenarioResult result) {
    return Learned.HOLDS.read(result.origin().transform(Learned.ID).orElseThrow().settings());
  }

  private static double ratio(PartConfig fit, Rival rival, ScenarioResult result) {
    return Fit.of(result.schedule()).meanWait() / Math.max(1, fit.read(rival.base));
  }

  private static Range of(ScenarioResult result, PartConfig fit) {
    double strength = 1 + error(fit);
    DoubleStream ratios =
        Rival.of(result).parallelStream()
            .mapToDouble(rival -> ratio(fit, rival, rival.replay(result, Progress.NONE)));
    DoubleSummaryStatistics ends =
        ModelError.ends(1, ratios)
            .map(ratio -> Math.max(0, ratio))
            .flatMap(
                ratio -> DoubleStream.of(Math.pow(ratio, strength), Math.pow(ratio, 1 / strength)))
            .summaryStatistics();
    long more = Math.round(100.0 * result.schedule().capacity() / result.recordedCores() - 100);
    return new Range(
        more == 0
            ? "Against the site as learned"
            : Math.abs(more) + (more > 0 ? "% more cores" : "% fewer cores"),
        ends.getMin() - 1,
        ends.getMax() - 1);
  }

  static double unexplained(PartConfig fit) {
    return Math.max(
        0, 1 - (fit.read(FitPart.BY_RULES) + 1.0) / (fit.read(FitPart.WITH_HOLDS) + 1.0));
  }

  private static double error(PartConfig fit) {
    return BY_MISS * (Math.max(LEAST_MISS, FitPart.miss(fit)) + unexplained(fit));
  }

  static Optional<ModelError> error(
      ScenarioResult before, ScenarioResult after, Progress progress) {
    if (!isLearned(before) || !isLearned(after)) {
      return Optional.empty();
    }
    List<Rival> rivals = Rival.of(after);
    ScenarioResult[] runs = new ScenarioResult[2 * rivals.size()];
    Parallel.run(
        runs.length,
        Parallel.cores(),
        i -> runs[i] = rivals.get(i / 2).replay(i % 2 == 0 ? before : after, progress));
    List<FilteredResults> pairs =
        IntStream.range(0, rivals.size())
            .mapToObj(i -> FilteredResults.of(List.of(runs[2 * i], runs[2 * i + 1]), 0))
            .toList();
    return Optional.of(new ModelError(pairs, error(FitPart.in(before.schedule()).orElseThrow())));
  }

  private static boolean isLearned(ScenarioResult result) {
    return !result.schedule().recorded()
        && FitPart.in(result.schedule()).isPresent()
        && result.origin().transform(Learned.ID).isPresent();
  }

  /** Such as "waits fall by 15 to 35%". */
  private String change() {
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

  private String trust() {
    if (low * high <= 0) {
      return high - low <= NARROW ? "Any change is small." : "We cannot tell which way it goes.";
    }
    return high - low <= NARROW
        ? "Trust its size."
        : "Trust its direction, and its size only within that range.";
  }

  String statement() {
    return cause + ": " + change() + ". " + trust();
  }
}
