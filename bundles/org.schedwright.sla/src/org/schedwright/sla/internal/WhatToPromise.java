package org.schedwright.sla.internal;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Interval;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
import org.schedwright.analysis.Verdict;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.study.Answer;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/**
 * The wait that could have been promised to each class of job. It is chosen on the earlier half of
 * the jobs, and judged on the later.
 */
public final class WhatToPromise extends AbstractPlugin implements Question {
  private static final Setting<Double> SHARE =
      Setting.number("share", "Of the jobs", 95, 1, 100)
          .usually(50, 100)
          .unit("%")
          .help("How many must start within the promised wait.");
  private static final Field PROMISE =
      new Field(
          "promise",
          "Wait to promise",
          Unit.DURATION,
          "What the earlier half of the jobs kept, rounded up.");
  private static final Field KEPT =
      new Field(
          "keptLater",
          "Kept in the later half",
          Unit.FRACTION,
          "The part of the later jobs that started within it.");
  private static final int FEWEST = 20;

  private record Promise(String name, double bound, Interval kept, int jobs) {}

  public WhatToPromise() {
    super(
        "promise",
        "What can we promise?",
        "The wait that each class of job, or each size, could be promised.",
        SHARE);
  }

  @Override
  public int listPosition() {
    return 9;
  }

  @Override
  public Topic topic() {
    return Topic.SERVICE;
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return inquiry.today().index().started().length < 10 * FEWEST
        ? Optional.empty()
        : Optional.of(Map.of());
  }

  private static Grouping classes(FilteredResults results) {
    Agreements agreements = Agreements.of(results.get(0).schedule());
    return !agreements.exist()
        ? Grouping.bySize(results)
        : new Grouping(
            "Class",
            IntStream.range(0, agreements.classes().size()).mapToObj(agreements::label).toList(),
            (shown, scenario) ->
                row ->
                    row < agreements.granted().length
                        ? Math.max(-1, agreements.granted()[row])
                        : -1);
  }

  /** The margin comes from ten runs of the later jobs, since neighbours share their luck. */
  private static Promise promise(String name, int[] jobs, Attempts attempts, double share) {
    double[] waits =
        Rows.values(Sorting.sorted(jobs, job -> attempts.arrival()[job]), attempts::waited);
    int half = waits.length / 2;
    double wait =
        Math.ceil(StatUtils.percentile(waits, 0, half, share) / Durations.MINUTE)
            * Durations.MINUTE;
    int later = waits.length - half;
    double[] kept =
        IntStream.range(0, 10)
            .mapToDouble(
                run ->
                    Arrays.stream(waits, half + later * run / 10, half + later * (run + 1) / 10)
                        .map(one -> one <= wait ? 1 : 0)
                        .average()
                        .orElse(1))
            .toArray();
    return new Promise(name, wait, Interval.of(kept, 0), waits.length);
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    // A site that only watches its contracts treats all classes alike.
    Optional<Effect> enforced =
        Enforcement.isIn(inquiry.scenario()) ? Optional.empty() : Enforcement.best(inquiry);
    ScenarioResult site = enforced.map(Effect::result).orElseGet(inquiry::today);
    FilteredResults results = FilteredResults.of(List.of(site), 0);
    Attempts attempts = site.attempts();
    double share = inputs.get(SHARE);
    Grouping classes = classes(results);
    List<FilteredResults> parts = results.split(classes);
    Promise all =
        promise("all jobs", results.rows(0, FilteredResults.Scope.COMPARED), attempts, share);
    List<Promise> each =
        IntStream.range(0, parts.size())
            .filter(i -> parts.get(i).rows(0, FilteredResults.Scope.COMPARED).length >= FEWEST)
            .mapToObj(
                i ->
                    promise(
                        classes.labels().get(i),
                        parts.get(i).rows(0, FilteredResults.Scope.COMPARED),
                        attempts,
                        share))
            .toList();
    DataTable table =
        new TableOf<>(Stream.concat(Stream.of(all), each.stream()).toList())
            .text(classes.field(), Promise::name)
            .number(PROMISE, Promise::bound)
            .number(KEPT, promise -> promise.kept.mean())
            .number(new Field("jobs", "Jobs", Unit.COUNT, "In both halves."), Promise::jobs)
            .build("The wait to promise", results.clock());
    return tell(site, share, all, each, table);
  }

  private static Answer tell(
      ScenarioResult site, double share, Promise all, List<Promise> each, DataTable table) {
    boolean contracts = Agreements.of(site.schedule()).exist();
    Answer.Lead lead = Answer.Lead.to(contracts ? "SLA" : "Waiting");
    Function<Promise, String> words =
        promise ->
            Durations.format(promise.bound)
                + " for "
                + (contracts
                    ? promise.name
                    : "jobs of " + promise.name + (promise.name.equals("1") ? " core" : " cores"));
    int rejected = site.count(Outcome.REJECTED);
    Comparator<Promise> byWait = Comparator.comparingDouble(Promise::bound);
    var kept = new Metric(KEPT, Metric.Better.HIGHER);
    Verdict verdict =
        Judge.verdict(kept, new Interval(all.kept.mean() - share / 100, all.kept.margin()), false);
    String offer =
        Unit.NUMBER.format(share, table.clock())
            + "% of jobs start within "
            + Durations.format(all.bound);
    String later = Wording.about(all.kept.mean(), Unit.FRACTION) + " of the later jobs did.";
    return Answer.of(
            verdict == Verdict.WORSE
                ? "Do not promise that " + offer + ": only " + later
                : "You can promise that " + offer + ": " + later,
            lead)
        .trusted(
            (verdict == Verdict.UNCLEAR ? Trust.DIRECTION : Trust.SIZE).atMost(Judge.trustIn(site)))
        .figure(KeyFigure.of(new Metric(PROMISE, Metric.Better.LOWER), all.bound))
        .figure(
            new KeyFigure(
                kept,
                Double.NaN,
                all.kept.mean(),
                Math.max(0, all.kept.mean() - all.kept.margin()),
                Math.min(1, all.kept.mean() + all.kept.margin())))
        .and(
            each.size() < 2
                ? ""
                : "The waits to promise go from "
                    + words.apply(Collections.min(each, byWait))
                    + " to "
                    + words.apply(Collections.max(each, byWait))
                    + ".",
            lead)
        .because(
            "The wait was chosen on the earlier half of the jobs in “"
                + site.name()
                + "”, and judged on the later.")
        .caveat(
            rejected == 0
                ? ""
                : Unit.count(rejected, "rejected job", "is", "are") + " not counted.")
        .chart(
            "The wait that so many of each class's earlier jobs stayed within.",
            () -> Figures.bars(table, "", 0))
        .chart(
            "How many of the later jobs kept that promise.",
            () -> Figures.bars(table.with("Kept later", KEPT), "", 0))
        .table(table);
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "It needs at least "
        + Unit.count(10 * FEWEST, "job")
        + " that ran, and the log has "
        + Unit.count(inquiry.today().index().started().length)
        + ".";
  }
}
