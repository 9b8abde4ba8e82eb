package org.schedwright.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Advice;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Wording;
import org.schedwright.tests.Fixtures;

/** Verdicts on figures that can be checked by hand. */
class JudgeTest {
  private static FilteredResults oneCoreAndTwo(int jobs) {
    return onCores(jobs, 1, 2);
  }

  /** So many jobs of an hour come at once, to each of two machines. */
  private static FilteredResults onCores(int jobs, int before, int after) {
    Fixtures.Job[] all =
        Stream.generate(() -> Fixtures.job(0, 3600, 1)).limit(jobs).toArray(Fixtures.Job[]::new);
    return FilteredResults.of(
        List.of(
            Fixtures.result("before", Fixtures.simulate("fcfs", before, all)),
            Fixtures.result("after", Fixtures.simulate("fcfs", after, all))),
        0);
  }

  private static List<Comparison.Figures> runs(double... factors) {
    return Arrays.stream(factors)
        .mapToObj(
            factor ->
                new Comparison.Figures(
                    Map.of(Metrics.MEAN_WAIT, 100 * factor), Map.of(Metrics.MEAN_WAIT, 100.0)))
        .toList();
  }

  private static Ruling rule(
      List<Comparison.Figures> repeats, List<Comparison.Figures> rivals, Trust most) {
    return Judge.rule(
        oneCoreAndTwo(400), 1, Metrics.MEAN_WAIT, new Evidence(repeats, false, rivals, 0, most));
  }

  @Test
  void aSteadyEffectIsTrustedInItsSize() {
    Ruling ruling = rule(runs(0.49, 0.5, 0.51), List.of(), Trust.SIZE);
    assertThat(List.of(ruling.verdict(), ruling.trust()))
        .containsExactly(Verdict.BETTER, Trust.SIZE);
    assertThat(Wording.outcome(ruling)).isEqualTo("the mean wait falls by about 50%");
  }

  @Test
  void rivalModelsWidenTheRange() {
    Ruling ruling = rule(runs(0.5, 0.5), runs(0.9), Trust.SIZE);
    assertThat(ruling.trust()).isEqualTo(Trust.DIRECTION);
    // The two say 0.5 and 0.9. Each end moves out by 15% of 0.4 and 3% of 0.9, the upper by at most
    // 80% of the 0.1 that is left.
    assertThat(ruling.figure().low() / ruling.figure().before())
        .isCloseTo(0.5 - 0.087, within(0.002));
    assertThat(ruling.figure().high() / ruling.figure().before())
        .isCloseTo(0.9 + 0.08, within(0.002));
    assertThat(rule(runs(0.5, 0.5), runs(1.1), Trust.SIZE).verdict()).isEqualTo(Verdict.UNCLEAR);
  }

  /**
   * On 100 cores, 400 jobs wait 1.5 hours on average. On 101 they wait 594 / 400 hours, or 1% less.
   */
  @Test
  void aSlightGainIsNotAdvisedWhateverARivalModelSays() {
    FilteredResults both = onCores(400, 100, 101);
    Function<List<Comparison.Figures>, Ruling> with =
        rivals ->
            Judge.rule(
                both, 1, Metrics.MEAN_WAIT, new Evidence(List.of(), false, rivals, 0, Trust.SIZE));

    assertThat(with.apply(List.of()).verdict()).isEqualTo(Verdict.SAME);
    assertThat(with.apply(runs(0.3)).verdict()).isEqualTo(Verdict.UNCLEAR);
  }

  @Test
  void aModelThatMissesTheRecordGivesNoSize() {
    assertThat(Wording.outcome(rule(runs(0.5, 0.5), List.of(), Trust.DIRECTION)))
        .doesNotContainPattern("\\d");
    assertThat(rule(runs(0.5, 0.5), List.of(), Trust.NONE).helps()).isFalse();
  }

  @Test
  void aMissingFigureIsNotTheSameAsNoDifference() {
    var absent = new Metric("absent", "Absent", Unit.NUMBER, Metric.Better.LOWER, "");
    assertThat(Judge.rule(oneCoreAndTwo(400), 1, absent, Evidence.NONE).verdict())
        .isEqualTo(Verdict.UNCLEAR);
  }

  @Test
  void aHarmfulChangeIsNotAdvised() {
    FilteredResults both = oneCoreAndTwo(400);
    Ruling worse =
        Judge.rule(
            FilteredResults.of(List.of(both.get(1), both.get(0)), 0),
            1,
            Metrics.MEAN_WAIT,
            Evidence.NONE);
    Answer answer =
        new Advice("Use", "one core", "one core", "Keep two.")
            .on(Change.NONE, worse, Answer.Lead.NOWHERE);
    assertThat(answer.headline()).isEqualTo("Keep two.");
    assertThat(answer.actions()).isEmpty();
  }

  @Test
  void aPolicyThatDropsJobsRanksBelowOneThatDoesNot() {
    BiFunction<Double, Double, SweepTable.Point> point =
        (wait, dropped) ->
            new SweepTable.Point(
                Map.of(Metrics.MEAN_WAIT, wait, Metrics.DROPPED, dropped), Map.of(), "");
    List<SweepTable.Point> all =
        List.of(point.apply(1.0, 5.0), point.apply(20.0, 0.0), point.apply(10.0, 0.0));
    assertThat(all.stream().map(one -> Judge.rank(one, all, Metrics.MEAN_WAIT)))
        .containsExactly(3.0, 2.0, 1.0);
  }

  @Test
  void countsAgreeWithTheirNounsAndVerbs() {
    assertThat(
            List.of(
                Unit.count(1, "rejected job", "is", "are"),
                Unit.count(0, "job", "is", "are"),
                Unit.count(15, "core"),
                Unit.count(2, "policy"),
                Unit.count(2, "GPU"),
                Unit.count(2, "GPU-hour"),
                Unit.count(2, "Remark")))
        .containsExactly(
            "1 rejected job is",
            "0 jobs are",
            "15 cores",
            "2 policies",
            "2 GPUs",
            "2 GPU-hours",
            "2 Remarks");
  }
}
