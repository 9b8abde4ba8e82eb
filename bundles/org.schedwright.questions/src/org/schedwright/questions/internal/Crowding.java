package org.schedwright.questions.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.charts.Figures;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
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
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;

/** Which weight or limit most helps those whom one group crowds out. */
public final class Crowding extends AbstractPlugin implements Question {
  private static final List<Field> KINDS =
      List.of(JobFields.ACCOUNT, JobFields.GROUP, JobFields.USER);
  private static final Setting<String> WHO =
      Setting.text("who", "The account, group or user", "")
          .naming(
              (name, aliases) ->
                  aliases.among(List.of(JobFields.ACCOUNT, JobFields.USER), name).get(0))
          .help("By default the one that is billed most.");
  private static final Setting<Double> COST =
      Setting.number("cost", "Utilisation to give up", 2, 0, 100)
          .usually(0, 10)
          .unit("points")
          .help("A remedy that costs more is shown, and not chosen.");

  public Crowding() {
    super(
        "crowding",
        "One group crowds out the rest: what helps?",
        "Tries fair-share weights and limits, and says what they cost in utilisation.",
        WHO,
        COST);
  }

  @Override
  public int listPosition() {
    return 4;
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    ScenarioResult today = inquiry.today();
    var holdings = new Holdings(today.schedule());
    return KINDS.stream()
        .map(today.jobs()::texts)
        .filter(names -> names.names().size() > 1 && Sites.has(inquiry, "platform.cores"))
        .findFirst()
        .flatMap(
            names -> {
              double[] billed = new double[names.names().size()];
              Arrays.stream(today.index().started())
                  .filter(row -> !names.isMissing(today.attempts().job(row)))
                  .forEach(
                      row ->
                          billed[names.code(today.attempts().job(row))] +=
                              holdings.billing(row) * today.attempts().ran(row));
              return IntStream.range(0, billed.length)
                  .boxed()
                  .max(Comparator.comparingDouble(code -> billed[code]))
                  .map(code -> Map.of(WHO.key(), names.names().get(code)));
            });
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    String who = inputs.get(WHO);
    Field kind = kindOf(who, inquiry.today().jobs());
    Grouping sides = Grouping.byNames(kind, List.of(who), true);

    List<Effect> effects = inquiry.compare(new Remedies(inquiry, kind, who).all());
    List<Effect> affordable =
        effects.stream()
            .filter(effect -> -100 * effect.gain(Metrics.UTILISATION) <= inputs.get(COST))
            .toList();
    Effect best =
        Effect.best(
            affordable.isEmpty() ? effects : affordable,
            effect -> side(sides, effect, 1).gain(Metrics.MEAN_WAIT));
    Effect rest = side(sides, best, 1);
    DataTable table = table(effects, sides);
    Answer.Lead lead = Answer.Lead.to("Groups", best.change());

    DataTable waits = Groups.of(best.results(), kind).table(Metrics.MEAN_WAIT);
    String sureness =
        inquiry
            .sureness(
                Change.NONE,
                best.change(),
                Metrics.MEAN_WAIT,
                results -> results.split(sides).get(1))
            .replace("the mean wait", "the others' mean wait");
    return Answer.of(verdict(who, rest, effects.size(), sureness.contains("beyond chance")), lead)
        .and(cost(who, best, side(sides, best, 0)), lead)
        .and(sureness, lead)
        .chart(
            "The mean wait of everyone but " + who + ", under each remedy.",
            () -> Figures.bars(table, "", effects.indexOf(best) + 1))
        .chart(
            "Who gains and who loses, with " + best.change().name() + ".",
            () -> Figures.dots(waits.head(10), "", "Mean wait"))
        .table(table)
        .caveat(ruledOut(effects, sides, rest))
        .caveat(
            affordable.isEmpty() ? "Every remedy costs more utilisation than was allowed." : "");
  }

  private static Field kindOf(String who, JobTable jobs) {
    return KINDS.stream()
        .filter(field -> jobs.texts(field).names().contains(who))
        .findFirst()
        .orElseThrow(
            () -> new InputException("The log has no account, group or user \"" + who + "\"."));
  }

  /** The group is side 0, and the others are side 1. */
  private static Effect side(Grouping sides, Effect effect, int place) {
    return new Effect(effect.change(), effect.results().split(sides).get(place));
  }

  /** The remedies that help the others more than the chosen one. */
  private static String ruledOut(List<Effect> effects, Grouping sides, Effect rest) {
    String dearer =
        effects.stream()
            .filter(
                effect ->
                    side(sides, effect, 1).gain(Metrics.MEAN_WAIT) > rest.gain(Metrics.MEAN_WAIT))
            .map(
                effect ->
                    effect.change().name()
                        + ", as "
                        + (effect.dropsMore()
                            ? "it rejects or kills more work"
                            : effect.words(Metrics.UTILISATION)))
            .collect(Collectors.joining("; "));
    return dearer.isEmpty() ? "" : "These help more, but cost too much: " + dearer + ".";
  }

  private static String verdict(String who, Effect rest, int tried, boolean sure) {
    return (rest.gain(Metrics.MEAN_WAIT) > 0 && sure
            ? "Of "
                + tried
                + " remedies against "
                + who
                + ", "
                + rest.change().name()
                + " helps most at the cost allowed: the others' "
            : "No remedy against "
                + who
                + " clearly helps the others at the cost allowed. With "
                + rest.change().name()
                + ", the others' ")
        + rest.words(Metrics.MEAN_WAIT)
        + ".";
  }

  private static String cost(String who, Effect all, Effect own) {
    return "For "
        + who
        + " the "
        + own.words(Metrics.MEAN_WAIT)
        + ", "
        + all.words(Metrics.UTILISATION)
        + ", and "
        + (all.dropsMore()
            ? Unit.count((long) all.after(Metrics.DROPPED), "job") + " would be"
            : "no more work is")
        + " rejected or killed.";
  }

  private static DataTable table(List<Effect> effects, Grouping sides) {
    BiFunction<Metric, UnaryOperator<Effect>, ToDoubleFunction<Integer>> figure =
        (metric, narrow) ->
            row ->
                row == 0
                    ? narrow.apply(effects.get(0)).before(metric)
                    : narrow.apply(effects.get(row - 1)).after(metric);
    return TableOf.range(effects.size() + 1)
        .text(
            new Field("remedy", "Remedy", Unit.TEXT, "What was tried."),
            row -> row == 0 ? "as it is" : effects.get(row - 1).change().name())
        .number(
            new Field(
                "othersWait",
                "The others' mean wait",
                Unit.DURATION,
                "Of all jobs but the group's."),
            figure.apply(Metrics.MEAN_WAIT, effect -> side(sides, effect, 1)))
        .number(
            new Field("ownWait", "Its own mean wait", Unit.DURATION, "Of the group's jobs."),
            figure.apply(Metrics.MEAN_WAIT, effect -> side(sides, effect, 0)))
        .number(Metrics.UTILISATION.field(), figure.apply(Metrics.UTILISATION, effect -> effect))
        .build("The others' wait, by remedy", LogClock.UNDATED);
  }

  @Override
  public String needs() {
    return "It needs jobs that ran of at least two accounts, groups or users, and the log has fewer.";
  }
}
