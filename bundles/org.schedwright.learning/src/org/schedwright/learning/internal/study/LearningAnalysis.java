package org.schedwright.learning.internal.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ModelError;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.learning.internal.replay.Learned;
import org.schedwright.learning.internal.search.Fit;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/**
 * Says how near a replay comes to the record, how much of that is carried, and within what range a
 * what-if lies.
 */
public final class LearningAnalysis extends AbstractPlugin implements Analysis {
  static final Metric WEEKLY_ERROR =
      new Metric(
          "weeklyError",
          "Weekly error",
          Unit.NUMBER,
          Metric.Better.LOWER,
          "The distance of each week's simulated total wait from its recorded one, added up, over the recorded total. Jobs count in the week of their arrival.");
  static final Metric CARRIED =
      new Metric(
          "carriedShare",
          "Unexplained wait",
          Unit.FRACTION,
          Metric.Better.NEITHER,
          "The part of the wait that no rule explains. The replay adds it to the jobs as fitted delays.");

  public LearningAnalysis() {
    super(
        "learning",
        "Learning",
        "How near a replay comes to the record, and the range of a what-if.");
  }

  @Override
  public int listPosition() {
    return 90;
  }

  @Override
  public Map<Metric, Double> measure(FilteredResults results, int scenario) {
    ScenarioResult result = results.get(scenario);
    int[] rows = results.rows(scenario, FilteredResults.Scope.COMPARED);
    Map<Metric, Double> values = new LinkedHashMap<>();
    if (result.replaysLog() && result.jobs().has(JobFields.START)) {
      var fit = new Fit(result.schedule(), rows);
      values.put(WEEKLY_ERROR, fit.hasWaits() ? fit.weeklyError() : Double.NaN);
    }
    if (!result.schedule().recorded() && FitPart.in(result.schedule()).isPresent()) {
      values.put(CARRIED, carried(result.schedule(), rows));
    }
    return values;
  }

  static double carried(Schedule schedule, int[] rows) {
    long[] holds =
        schedule.attachment(Learned.Held.class).map(Learned.Held::millis).orElse(new long[0]);
    return StatUtils.sum(Rows.values(rows, row -> row < holds.length ? holds[row] : 0))
        / Math.max(1, StatUtils.sum(Rows.values(rows, schedule.attempts()::waited)));
  }

  /** Of a scenario on a learned platform. */
  static String fit(ScenarioResult result) {
    long carried = Math.round(100 * carried(result.schedule(), result.index().started()));
    return FitPart.describeTest(FitPart.in(result.schedule()).orElseThrow())
        + (carried == 0
            ? ""
            : " We found no cause for "
                + carried
                + "% of the waiting, which “"
                + result.name()
                + "” adds to the jobs as plain delays.");
  }

  @Override
  public List<String> basis(ScenarioResult site) {
    long rules =
        RulePart.in(site.schedule().use().machine().parts()).stream()
            .filter(rule -> rule.read(RulePart.TICKED) && !rule.read(RulePart.GUESS))
            .count();
    return FitPart.in(site.schedule()).isEmpty()
        ? List.of()
        : List.of(
            "The model is calibrated to the recorded waits"
                + (rules == 0
                    ? ". "
                    : ", with " + Unit.count(rules, "rule") + " that the log shows. ")
                + fit(site));
  }

  /** One test may hit by luck, so what no rule explains counts too. */
  @Override
  public OptionalDouble miss(ScenarioResult site) {
    return FitPart.in(site.schedule()).stream()
        .mapToDouble(fit -> Math.hypot(FitPart.miss(fit), 0.4 * Range.unexplained(fit)))
        .findFirst();
  }

  @Override
  public double unexplained(ScenarioResult site) {
    return site.schedule().attachment(Learned.Held.class).isPresent()
        ? carried(site.schedule(), site.index().started())
        : 0;
  }

  @Override
  public List<String> notes(FilteredResults results) {
    Map<String, List<String>> names = new LinkedHashMap<>();
    for (ScenarioResult result : results.all()) {
      Range.of(result)
          .ifPresent(
              range ->
                  names
                      .computeIfAbsent(range.statement(), unseen -> new ArrayList<>())
                      .add(result.name()));
    }
    List<String> notes = new ArrayList<>();
    names.forEach(
        (range, own) ->
            notes.add(range + " (In " + String.join(" and ", own) + ", over the whole log.)"));
    Predicate<Schedule> isHeld =
        schedule ->
            schedule.attachment(Learned.Held.class).isPresent() && FitPart.in(schedule).isPresent();
    results.all().stream()
        .filter(result -> isHeld.test(result.schedule()))
        .min(Comparator.comparing(result -> !result.jobs().has(Learned.HOLD)))
        .map(LearningAnalysis::fit)
        .ifPresent(notes::add);
    return notes;
  }

  @Override
  public Optional<String> trust(FilteredResults results, int scenario) {
    ScenarioResult result = results.get(scenario);
    return FitPart.in(result.schedule())
        .filter(part -> !result.schedule().recorded())
        .map(
            part ->
                Range.of(result)
                        .map(Range::statement)
                        .orElse("This is the site as learned from its log.")
                    + " "
                    + fit(result));
  }

  @Override
  public Optional<ModelError> error(
      ScenarioResult before, ScenarioResult after, Progress progress) {
    return Range.error(before, after, progress);
  }

  @Override
  public List<String> views(FilteredResults results) {
    return results.all().stream().anyMatch(result -> FitPart.in(result.schedule()).isPresent())
        ? List.of(LearningCharts.VIEW)
        : List.of();
  }
}
