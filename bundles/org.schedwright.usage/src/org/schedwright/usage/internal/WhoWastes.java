package org.schedwright.usage.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figures;
import org.schedwright.model.InputException;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Advice;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/** What can be won back from requests that are too large, and from whom. */
public final class WhoWastes extends AbstractPlugin implements Question {
  private static final List<Field> KINDS = List.of(JobFields.USER, JobFields.ACCOUNT);
  private static final Setting<String> BY =
      Setting.choice("by", "By", KINDS.stream().map(Field::id).toList())
          .help("Whose jobs are counted together.");
  private static final int SHOWN = 8;

  /** What right-sizing one kind of request would give back, by whom, and its effect. */
  private record Saving(Waste.Kind kind, DataTable byName, double hours, Effect effect) {
    String first() {
      return Groups.spoken(
          byName.columns().get(0).field(), byName.columns().get(0).format(0, byName.clock()));
    }

    String inWords() {
      return "Of the "
          + Wording.about(hours, Unit.COUNT)
          + " "
          + kind.hour
          + "s that could be given back, "
          + first()
          + " holds most: "
          + Wording.about(byName.columns().get(1).number(0) / hours, Unit.FRACTION)
          + ", at an efficiency of "
          + Wording.about(byName.columns().get(2).number(0), Unit.FRACTION)
          + ".";
    }
  }

  public WhoWastes() {
    super(
        "waste",
        "Who wastes what?",
        "What jobs asked for and did not use, and what asking for less would gain.",
        BY);
  }

  @Override
  public int listPosition() {
    return 7;
  }

  @Override
  public Topic topic() {
    return Topic.DIAGNOSIS;
  }

  private static FilteredResults source(Inquiry inquiry) {
    return FilteredResults.of(List.of(inquiry.record().orElseGet(inquiry::today)), 0);
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return KINDS.stream()
        .filter(kind -> UsageCharts.showsWaste(source(inquiry), kind))
        .findFirst()
        .map(kind -> Map.of(BY.key(), kind.id()));
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    FilteredResults results = source(inquiry);
    Field by = KINDS.get(BY.choices().indexOf(inputs.get(BY)));
    DataTable table = Efficiency.by(results, by);
    var waste = new Waste(results.get(0).schedule());
    int[] rows = results.rows(0, FilteredResults.Scope.SUBMITTED);
    List<Waste.Kind> kinds =
        waste.kinds.stream().filter(kind -> waste.of(kind, rows).held() > 0).toList();
    if (kinds.isEmpty()) {
      throw new InputException("No job that ran reports what it used.");
    }
    List<Change> changes = kinds.stream().map(WhoWastes::rightSizing).toList();
    List<Effect> effects = inquiry.compare(changes);
    List<Saving> savings =
        Effect.ranked(effects, effect -> effect.gain(Metrics.MEAN_WAIT)).stream()
            .map(
                effect ->
                    saving(kinds.get(changes.indexOf(effect.change())), waste, results, by, effect))
            .filter(saving -> saving.hours > 0)
            // Time that was only booked is no hardware to win back, so it leads only where nothing
            // else gains.
            .sorted(
                Comparator.comparing(
                    saving ->
                        saving.kind == Waste.Kind.TIME
                            || !(saving.effect.gain(Metrics.MEAN_WAIT) > 0)))
            .toList();
    Answer answer =
        savings.isEmpty()
            ? Answer.of(
                    "Nothing is to be won back: jobs use what they ask for.",
                    Answer.Lead.to(Efficiency.VIEW))
                .trusted(Trust.SIZE)
            : advise(inquiry, savings);
    answer =
        savings.stream()
            .map(Saving::byName)
            .reduce(answer.table(table), Answer::table, (one, other) -> other);
    for (Waste.Kind kind : kinds) {
      Metric own = kind.efficiency;
      String label =
          own.field().label()
              + (Waste.isUpperBound(kind, results.get(0).jobs()) ? ", at most" : "");
      var metric = new Metric(own.id(), label, Unit.FRACTION, own.better(), own.field().help());
      answer = answer.figure(KeyFigure.of(metric, waste.of(kind, rows).efficiency()));
    }
    return answer
        .and(lost(waste, rows, results.get(0).jobs()), Answer.Lead.to(Efficiency.VIEW))
        .and(onGpus(results.get(0).jobs(), kinds));
  }

  private static Change rightSizing(Waste.Kind kind) {
    return Change.of(
        kind.noun() + " as used", Map.of("workload.rightsize." + kind.rightSize().key(), "true"));
  }

  private static Saving saving(
      Waste.Kind kind, Waste waste, FilteredResults results, Field by, Effect effect) {
    Grouping names = Grouping.byAllNames(results, by);
    double[] hours =
        names.sums(results, 0, FilteredResults.Scope.SUBMITTED, waste.recoverable(kind));
    List<FilteredResults> parts = results.split(names);
    List<Integer> first =
        IntStream.range(0, hours.length)
            .filter(name -> hours[name] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(name -> -hours[name]))
            .limit(SHOWN)
            .toList();
    DataTable table =
        new TableOf<>(first)
            .text(names.field(), names.labels()::get)
            .number(recoverable(kind).field(), name -> hours[name])
            .number(
                kind.efficiency.field(),
                name ->
                    waste
                        .of(kind, parts.get(name).rows(0, FilteredResults.Scope.SUBMITTED))
                        .efficiency())
            .build("Who could give back " + kind.noun(), results.clock());
    return new Saving(kind, table, StatUtils.sum(hours), effect);
  }

  private static Metric recoverable(Waste.Kind kind) {
    return new Metric(
        kind.rightSize().key() + "Recoverable",
        "Spare " + kind.hour + "s",
        Unit.COUNT,
        Metric.Better.LOWER,
        "What jobs would give back if they asked for what they used, with a margin of 20%.");
  }

  /** The first of the savings leads. */
  private static Answer advise(Inquiry inquiry, List<Saving> savings) {
    Saving best = savings.get(0);
    Effect sure = inquiry.confirm(best.effect);
    Ruling ruling = sure.ruling(Metrics.MEAN_WAIT);
    String what =
        best.kind == Waste.Kind.TIME
            ? "shorter time limits"
            : "only the " + best.kind.noun() + " that they use";
    var advice =
        new Advice(
            "Ask users to request",
            what + ", starting with " + best.first(),
            what,
            "Smaller requests would not clearly shorten waits, though "
                + best.first()
                + " could give back most "
                + best.kind.noun()
                + ".");
    Answer answer =
        advice
            .on(sure.change(), ruling, Answer.Lead.to("Comparison", sure.change()))
            .figure(ruling.figure())
            .figure(KeyFigure.of(recoverable(best.kind), best.hours))
            .because(inquiry.grounds(sure, ruling))
            .caveat(
                "We assume that everybody asks for 20% more than they use, and that jobs then run no slower.");
    for (Saving saving : savings) {
      boolean shown = savings.indexOf(saving) < 2;
      answer =
          shown || saving.kind == Waste.Kind.GPUS
              ? answer.and(saving.inWords(), Answer.Lead.to(Efficiency.VIEW))
              : answer;
      answer =
          shown
              ? answer.chart(
                  "Who could give back most " + saving.kind.noun() + ".",
                  () -> Figures.bars(saving.byName, "", 0))
              : answer;
    }
    return answer;
  }

  private static String lost(Waste waste, int[] rows, JobTable jobs) {
    List<String> amounts =
        Stream.of(Waste.Kind.CORES, Waste.Kind.GPUS)
            .limit(Holdings.hasGpus(jobs) ? 2 : 1)
            .map(
                kind ->
                    Unit.count(
                        Math.round(
                            waste.lost(JobFields.FAILED, rows, kind)
                                + waste.lost(JobFields.TIMED_OUT, rows, kind)),
                        kind.hour))
            .toList();
    return waste.knowsStates()
        ? "Jobs that failed or timed out took " + Words.list(amounts) + "."
        : "";
  }

  /**
   * Whoever leaves most unused may only be the largest. Empty if they are also the least efficient.
   */
  private static String onGpus(JobTable jobs, List<Waste.Kind> kinds) {
    if (Holdings.hasGpus(jobs) && !kinds.contains(Waste.Kind.GPUS)) {
      return "The log does not record how busy the GPUs were, so idle GPUs cannot be counted. Slurm records it as gres/gpuutil.";
    }
    return Waste.isUpperBound(Waste.Kind.GPUS, jobs) ? Waste.PEAK_ONLY : "";
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "The log must name users or accounts, and give time limits or what jobs used: CPU time, memory or GPU use. This one does not.";
  }
}
