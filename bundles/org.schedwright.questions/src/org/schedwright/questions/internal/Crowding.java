package org.schedwright.questions.internal;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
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
import org.schedwright.study.Advice;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/** Which weight or limit most helps those whom one group crowds out. */
public final class Crowding extends AbstractPlugin implements Question {
  private static final List<Field> KINDS =
      List.of(JobFields.ACCOUNT, JobFields.GROUP, JobFields.USER);
  private static final Setting<String> WHO =
      Setting.text("who", "The account, group or user", "")
          .as(Setting.Form.NAME)
          .naming(
              (name, aliases) ->
                  aliases.among(List.of(JobFields.ACCOUNT, JobFields.USER), name).get(0))
          .help("By default the one that is billed most.");
  private static final Setting<Double> COST =
      Setting.number("cost", "Utilisation to give up", 2, 0, 100)
          .usually(0, 10)
          .unit("points")
          .help("A remedy that costs more is shown, and not chosen.");

  private static final Setting<Double> HARM =
      Setting.number("harm", "More waiting to accept", 10, 0, 1e6)
          .usually(0, 100)
          .unit("%")
          .help(
              "Holding a group back makes its own jobs wait. A remedy that raises the mean wait of all jobs by more than this is shown, and not chosen.");

  private static final Metric OTHERS_WAIT =
      new Metric(
          "othersWait",
          "Others' mean wait",
          Unit.DURATION,
          Metric.Better.LOWER,
          "Of the jobs that compete with the group for the same nodes.");
  private static final Metric OWN_WAIT =
      new Metric(
          "ownWait",
          "Its own mean wait",
          Unit.DURATION,
          Metric.Better.LOWER,
          "Of the group's jobs.");

  public Crowding() {
    super(
        "crowding",
        "One group crowds out the rest: what helps?",
        "Tries fair-share weights and limits, and says what they cost in utilisation.",
        WHO,
        COST,
        HARM);
  }

  @Override
  public int listPosition() {
    return 4;
  }

  @Override
  public Topic topic() {
    return Topic.DIAGNOSIS;
  }

  @Override
  public Map<String, List<String>> options(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    return Map.of(
        WHO.key(),
        KINDS.stream()
            .flatMap(kind -> jobs.texts(kind).names().stream().sorted())
            .distinct()
            .toList());
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    ScenarioResult today = inquiry.today();
    var holdings = new Holdings(today.schedule());
    return KINDS.stream()
        .map(today.jobs()::texts)
        .filter(names -> names.names().size() > 1 && SiteSettings.isCluster(inquiry))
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
    String name = inputs.get(WHO);
    Field kind = kindOf(name, inquiry.today().jobs());
    String who = Groups.spoken(kind, name);
    Grouping sides = new Rivals(kind, name).sides(inquiry.today());
    FilteredResults rivals =
        FilteredResults.of(List.of(inquiry.today()), 0).split(sides).get(Rivals.OTHERS);
    int competing = rivals.rows(0, FilteredResults.Scope.COMPARED).length;
    if (competing == 0) {
      return Answer.of(
              "Nobody is crowded out by " + who + ": no other jobs run on its nodes.",
              Answer.Lead.to("Groups"))
          .trusted(Trust.SIZE)
          .figure(KeyFigure.of(Metrics.COMPARED, 0));
    }
    List<Tried> all =
        inquiry.compare(new Remedies(inquiry, kind, name).all()).stream()
            .map(effect -> Tried.of(effect, sides))
            .toList();
    List<Tried> affordable =
        all.stream().filter(one -> objection(one.all, inputs).isEmpty()).toList();
    Tried chosen =
        Collections.max(
            affordable.isEmpty() ? all : affordable, Comparator.comparingDouble(Tried::relief));
    DataTable table = table(all);
    DataTable waits = Groups.of(chosen.all.results(), kind).table(Metrics.MEAN_WAIT);
    int marked = all.indexOf(chosen) + 1;
    return advise(inquiry, who, Tried.of(inquiry.confirm(chosen.all, sides)), !affordable.isEmpty())
        .and(
            "The figures are those of "
                + chosen.all.change().name()
                + ", the best of "
                + Unit.count(all.size(), "remedy")
                + ". The others are the "
                + Unit.count(competing, "job")
                + " that can run on the same nodes as those of "
                + who
                + ".",
            Answer.Lead.to("Groups", chosen.all.change()))
        .chart(
            "The mean wait of those who compete with " + who + ", under each remedy.",
            () -> Figures.bars(table, "", marked))
        .chart(
            "Who gains and who loses, with " + chosen.all.change().name() + ".",
            () -> Figures.dots(waits.head(10), "", "Mean wait"))
        .table(table)
        .caveat(ruledOut(all, chosen, inputs));
  }

  private static Answer advise(Inquiry inquiry, String who, Tried sure, boolean affordable) {
    Ruling ruling = sure.others.ruling(Metrics.MEAN_WAIT).as(OTHERS_WAIT);
    Change change = sure.all.change();
    Answer.Lead lead = Answer.Lead.to("Groups", change);
    String none = "No remedy against " + who + " clearly helps the others at the cost allowed.";
    Answer answer =
        affordable || ruling.doubt() == Ruling.Doubt.FEW_JOBS
            ? new Advice("Use", change.name(), change.name(), none).on(change, ruling, lead)
            : Answer.of(none, lead).trusted(ruling.trust());
    return answer
        .figure(ruling.figure())
        .figure(sure.own.figure(Metrics.MEAN_WAIT).as(OWN_WAIT))
        .figure(sure.all.figure(Metrics.MEAN_WAIT))
        .figure(sure.all.figure(Metrics.UTILISATION))
        .figure(sure.all.figure(Metrics.DROPPED))
        .because(inquiry.grounds(sure.others, ruling))
        .caveat(affordable ? "" : "Every remedy costs more than was allowed.");
  }

  private static Field kindOf(String who, JobTable jobs) {
    return KINDS.stream()
        .filter(field -> jobs.texts(field).names().contains(who))
        .min(Comparator.comparing(field -> jobs.texts(field).names().size() == 1))
        .orElseThrow(
            () -> new InputException("The log has no account, group or user \"" + who + "\"."));
  }

  /** A remedy's effect on all jobs, and on each side. */
  private record Tried(Effect all, Effect own, Effect others) {
    static Tried of(Effect effect, Grouping sides) {
      Stream<Effect> parts =
          effect.results().split(sides).stream()
              .map(part -> new Effect(effect.change(), part, effect.evidence()));
      return of(Stream.concat(Stream.of(effect), parts).toList());
    }

    static Tried of(List<Effect> views) {
      return new Tried(views.get(0), views.get(1 + Rivals.OWN), views.get(1 + Rivals.OTHERS));
    }

    double relief() {
      return others.gain(Metrics.MEAN_WAIT);
    }
  }

  /** The remedies that help the others more than the chosen one. */
  private static String ruledOut(List<Tried> all, Tried chosen, Settings inputs) {
    String dearer =
        all.stream()
            .filter(one -> one.relief() > Math.max(0, chosen.relief()))
            .map(Tried::all)
            .map(
                effect ->
                    effect.change().name() + ", as " + objection(effect, inputs).orElseThrow())
            .collect(Collectors.joining("; "));
    return dearer.isEmpty() ? "" : "These help more, but cost too much: " + dearer + ".";
  }

  /** Why a remedy costs too much, if it does. */
  private static Optional<String> objection(Effect effect, Settings inputs) {
    if (effect.dropsMore()) {
      return Optional.of("it rejects or kills more work");
    }
    if (-100 * effect.gain(Metrics.UTILISATION) > inputs.get(COST)) {
      return Optional.of(Wording.change(effect.figure(Metrics.UTILISATION)));
    }
    boolean harms =
        -100 * effect.gain(Metrics.MEAN_WAIT) > inputs.get(HARM) * effect.before(Metrics.MEAN_WAIT);
    return harms
        ? Optional.of("the overall " + Wording.change(effect.figure(Metrics.MEAN_WAIT)))
        : Optional.empty();
  }

  private static DataTable table(List<Tried> all) {
    BiFunction<Metric, Function<Tried, Effect>, ToDoubleFunction<Integer>> figure =
        (metric, side) ->
            row ->
                row == 0
                    ? side.apply(all.get(0)).before(metric)
                    : side.apply(all.get(row - 1)).after(metric);
    return TableOf.range(all.size() + 1)
        .text(
            new Field("remedy", "Remedy", Unit.TEXT, "What was tried."),
            row -> row == 0 ? "as it is" : all.get(row - 1).all.change().name())
        .number(OTHERS_WAIT.field(), figure.apply(Metrics.MEAN_WAIT, Tried::others))
        .number(OWN_WAIT.field(), figure.apply(Metrics.MEAN_WAIT, Tried::own))
        .number(Metrics.MEAN_WAIT.field(), figure.apply(Metrics.MEAN_WAIT, Tried::all))
        .number(Metrics.UTILISATION.field(), figure.apply(Metrics.UTILISATION, Tried::all))
        .build("The others' wait, by remedy", LogClock.UNDATED);
  }

  @Override
  public String needs() {
    return "It needs jobs that ran of at least two accounts, groups or users, and the log has fewer.";
  }
}
