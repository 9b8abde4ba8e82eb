package org.schedwright.sla.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/**
 * The wait that could have been promised to each class of job. It is chosen on the earlier jobs,
 * and judged on the later.
 */
public final class WhatToPromise extends AbstractPlugin implements Question {
  static final Setting<Double> SHARE =
      Setting.number("share", "Of the jobs", 95, 1, 100)
          .usually(50, 100)
          .unit("%")
          .help("How many must start within the promised wait.");
  private static final Field PROMISE =
      new Field(
          "promise",
          "Wait to promise",
          Unit.DURATION,
          "What the earlier jobs kept, with a margin for how much waits move between months.");
  private static final Field KEPT =
      new Field(
          "keptLater",
          "Kept later",
          Unit.FRACTION,
          "The part of the later jobs that started within it.");
  private static final int FEWEST = Promise.FEWEST;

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

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    // A site that only watches its contracts treats all classes alike.
    Optional<Effect> enforced =
        Enforcement.isIn(inquiry.scenario()) || !Agreements.of(inquiry.today().schedule()).exist()
            ? Optional.empty()
            : Optional.of(inquiry.compare(List.of(Enforcement.of(inquiry))).get(0));
    ScenarioResult site = enforced.map(Effect::result).orElseGet(inquiry::today);
    FilteredResults results = FilteredResults.of(List.of(site), 0);
    double share = inputs.get(SHARE);
    Grouping classes = classes(results);
    List<FilteredResults> parts = results.split(classes);
    List<Promise> each =
        IntStream.range(0, parts.size())
            .filter(i -> parts.get(i).rows(0, FilteredResults.Scope.COMPARED).length >= FEWEST)
            .mapToObj(
                i ->
                    Promise.of(
                        classes.labels().get(i),
                        parts.get(i).rows(0, FilteredResults.Scope.COMPARED),
                        site.attempts(),
                        share))
            .toList();
    // Where there are classes, what is sold is a promise to the best of them.
    boolean byClass = Agreements.of(site.schedule()).exist() && each.size() > 1;
    List<Promise> all =
        byClass
            ? each
            : Stream.concat(
                    Stream.of(
                        Promise.of(
                            "all jobs",
                            results.rows(0, FilteredResults.Scope.COMPARED),
                            site.attempts(),
                            share)),
                    each.stream())
                .toList();
    DataTable table = table(classes, all);
    int rejected = site.count(Outcome.REJECTED);
    Optional<Change> needed = enforced.map(Effect::change);
    String opening = needed.map(change -> "With " + change.name() + ", you").orElse("You");
    return tell(site, share, all, byClass, opening)
        .and(
            needed.isEmpty()
                ? ""
                : "That takes a change of policy, since today's treats all classes alike.",
            Answer.Lead.to("SLA", needed.orElse(Change.NONE)))
        .caveat(
            rejected == 0
                ? ""
                : Unit.count(rejected, "rejected job", "is", "are") + " not counted.")
        .chart("The wait that can be promised to each class.", () -> Figures.bars(table, "", 0))
        .chart(
            "How many of the later jobs kept that promise.",
            () -> Figures.bars(table.with("Kept later", KEPT), "", 0))
        .table(table);
  }

  private static Answer tell(
      ScenarioResult site, double share, List<Promise> all, boolean byClass, String opening) {
    Promise first = all.get(0);
    Answer.Lead lead = Answer.Lead.to(byClass ? "SLA" : "Waiting");
    String offer =
        Unit.NUMBER.format(share, LogClock.UNDATED)
            + "% of "
            + (byClass ? first.name() + " " : "")
            + "jobs start within "
            + Durations.format(first.bound());
    String later = Wording.about(first.kept().mean(), Unit.FRACTION) + " of the later jobs";
    double margin = first.kept().margin();
    return Answer.of(
            first.holds(share)
                ? Wording.headline(
                    opening + " can promise that " + offer + ": " + later + " did.",
                    opening + " can promise that " + offer + ".")
                : "Promise no wait yet, since waits keep growing: even "
                    + Durations.format(first.bound())
                    + " held for only "
                    + later
                    + ".",
            lead)
        .trusted(
            (Math.abs(first.kept().mean() - share / 100) + 0.03 < margin
                    ? Trust.DIRECTION
                    : Trust.SIZE)
                .atMost(Judge.trustIn(site)))
        .figure(KeyFigure.of(new Metric(PROMISE, Metric.Better.LOWER), first.bound()))
        .figure(
            new KeyFigure(
                new Metric(KEPT, Metric.Better.HIGHER),
                Double.NaN,
                first.kept().mean(),
                Math.max(0, first.kept().mean() - margin),
                Math.min(1, first.kept().mean() + margin)))
        .and(ofOthers(all.subList(1, all.size()), share, byClass), lead)
        .because(
            "The wait was chosen on the jobs before "
                + site.jobs().clock().formatDay(first.from())
                + ", with a margin for how much waits moved between their months. It was judged on the jobs from then on.")
        .because(
            "We first choose on half of the jobs. If the other half refutes that, we choose again on three quarters.");
  }

  private static String ofOthers(List<Promise> others, double share, boolean byClass) {
    Function<Promise, String> whom =
        promise ->
            byClass
                ? promise.name()
                : "jobs of " + promise.name() + (promise.name().equals("1") ? " core" : " cores");
    List<String> held =
        others.stream()
            .filter(promise -> promise.holds(share))
            .sorted(Comparator.comparingDouble(Promise::bound))
            .map(promise -> Durations.format(promise.bound()) + " to " + whom.apply(promise))
            .toList();
    List<String> broken =
        others.stream().filter(promise -> !promise.holds(share)).map(whom).toList();
    return ((held.isEmpty()
                ? ""
                : "You can also promise "
                    + Words.list(
                        Stream.of(held.get(0), held.get(held.size() - 1)).distinct().toList())
                    + ". ")
            + (broken.isEmpty()
                ? ""
                : "No promise to " + Words.list(broken) + " held on the later jobs."))
        .strip();
  }

  private static DataTable table(Grouping classes, List<Promise> all) {
    return new TableOf<>(all)
        .text(classes.field(), Promise::name)
        .number(PROMISE, Promise::bound)
        .number(KEPT, promise -> promise.kept().mean())
        .number(new Field("jobs", "Jobs", Unit.COUNT, "Earlier and later."), Promise::jobs)
        .build("The wait to promise", LogClock.UNDATED);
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
