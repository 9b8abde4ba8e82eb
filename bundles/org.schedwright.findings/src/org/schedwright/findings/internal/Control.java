package org.schedwright.findings.internal;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.simulator.Step;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingPaths;

/** The site as it was before a date, replaying the jobs that came after it. */
final class Control {
  /** Of a normal error, about one draw in fourteen lies beyond so many deviations. */
  private static final double DEVIATIONS = 1.8;

  /** No model tells a smaller factor than e to this power. */
  private static final double FINEST = 0.06;

  private static final int REPEATS = 3;

  final ScenarioResult result;
  final Span earlier;
  final Span later;
  private final Inquiry inquiry;
  private final Scenario site;

  Control(Inquiry inquiry, Span earlier, Span later) {
    this.inquiry = inquiry;
    this.earlier = earlier;
    this.later = later;
    site = inquiry.learnedBy(start(), later.from());
    result = site.run(inquiry.progress());
  }

  /**
   * A configuration is today's, and may have rules that the earlier weeks had not. Learning only
   * adds rules, so it then starts with fewer.
   */
  private Scenario start() {
    List<String> limits =
        inquiry.plugins().all(Step.class).stream()
            .filter(step -> step.stage() == Step.Stage.LIMIT)
            .map(Step::id)
            .toList();
    List<Supplier<Scenario>> starts =
        List.of(
            inquiry::plain,
            () ->
                inquiry
                    .plain()
                    .apply(new Change("no limits", Map.of(), List.of(), List.of(), limits)),
            () -> inquiry.plain().set(SettingPaths.POLICY, "easy"));
    return starts.stream()
        .map(Supplier::get)
        .filter(start -> new Weeks(start.run(inquiry.progress())).gap(earlier) > -0.2)
        .findFirst()
        .orElseGet(inquiry::plain);
  }

  /** The mean wait of the later jobs under some settings. */
  double meanWait(Map<String, String> settings) {
    Scenario changed = site.copy("control").apply(Change.of("", settings));
    return Comparison.of(
            FilteredResults.of(List.of(result, changed.run(inquiry.progress())), 0).within(later))
        .value(1, Metrics.MEAN_WAIT);
  }

  private double meanWaitIn(Span span) {
    return Durations.MINUTE
        + Comparison.of(FilteredResults.of(List.of(result), 0).within(span))
            .value(0, Metrics.MEAN_WAIT);
  }

  /** The logarithm of the factor within which the record must lie, if the site has not changed. */
  double margin() {
    var weeks = new Weeks(result);
    double[] logs =
        IntStream.rangeClosed(1, REPEATS)
            .mapToDouble(
                draw ->
                    Math.log(
                        Durations.MINUTE
                            + meanWait(
                                Map.of(
                                    "workload.shake.by",
                                    "1 min",
                                    "workload.shake.draw",
                                    Integer.toString(draw)))))
            .toArray();
    double miss =
        inquiry.plugins().all(Analysis.class).stream()
            .flatMapToDouble(analysis -> analysis.miss(result).stream())
            .findFirst()
            .orElse(0);
    double scatter = weeks.scatter(earlier);
    // A model errs more, the further the later jobs take it from the waits that it has seen.
    double reach =
        Math.abs(Math.log(meanWaitIn(later) / meanWaitIn(earlier)))
            * Math.min(0.5, 0.1 + miss + 2 * scatter);
    return Math.abs(weeks.gap(earlier))
        + reach
        + DEVIATIONS
            * Math.sqrt(
                FINEST * FINEST
                    + miss * miss
                    + 2 * StatUtils.variance(logs)
                    + scatter * scatter * (1 + (double) earlier.length() / later.length()));
  }
}
