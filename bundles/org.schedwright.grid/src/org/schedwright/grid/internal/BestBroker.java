package org.schedwright.grid.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Evidence;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.charts.Figures;
import org.schedwright.grid.internal.analysis.GridFigures;
import org.schedwright.grid.internal.platform.GridPart;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Preset;
import org.schedwright.study.Advice;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Wording;

/** Ranks brokers on the study's own sites. */
public final class BestBroker extends AbstractPlugin implements Question {
  private static final Setting<String> BROKERS =
      Setting.text("brokers", "Brokers to try", "")
          .as(Setting.Form.NAMES)
          .help(
              "With commas between them. A preset gives its choice of sites, and keeps the broker's own times. One of the study's policies comes whole.");

  private static final String REFRESH = "policy.information.refresh";

  public BestBroker() {
    super(
        "broker",
        "Which broker is best?",
        "Ranks ways to choose a site by their turnaround, also at other loads and with older information.",
        BROKERS);
  }

  @Override
  public int listPosition() {
    return 11;
  }

  @Override
  public boolean needsCalibration() {
    return false;
  }

  @Override
  public Map<String, List<String>> options(Inquiry inquiry) {
    return Map.of(
        BROKERS.key(),
        Stream.of(
                Brokers.USUAL,
                List.of("capability"),
                inquiry.study().policies().stream()
                    .filter(name -> inquiry.plugins().find(Preset.class, name).isEmpty())
                    .toList())
            .flatMap(List::stream)
            .distinct()
            .toList());
  }

  /** The study's own brokers come before the presets. */
  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    List<String> own =
        inquiry.study().scenarios().stream()
            .filter(one -> Brokers.has(one, "queue"))
            .flatMap(one -> one.value(SettingPaths.POLICY).stream())
            .distinct()
            .toList();
    boolean loaded =
        inquiry.scenario().parts().stream()
            .anyMatch(part -> part.kind().equals(GridPart.BACKGROUND.id()));
    List<String> names =
        own.size() > 2
            ? own
            : Stream.concat(Brokers.USUAL.stream(), Stream.of("capability").filter(name -> loaded))
                .toList();
    return Optional.of(Map.of(BROKERS.key(), String.join(", ", names)))
        .filter(inputs -> Brokers.arePossible(inquiry));
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    Effect today = inquiry.compare(List.of(Brokers.asGrid(inquiry.scenario()))).get(0);
    List<Effect> ranked =
        Effect.ranked(
            inquiry
                .compare(
                    Setting.names(inputs.get(BROKERS)).stream()
                        .map(name -> Brokers.candidate(inquiry, name))
                        .toList())
                .stream()
                .map(
                    one ->
                        new Effect(
                            one.change(),
                            FilteredResults.of(List.of(today.result(), one.result()), 0),
                            Evidence.NONE))
                .toList(),
            effect -> effect.gain(GridFigures.TURNAROUND));
    Change best = ranked.get(0).change();
    Effect sure = inquiry.confirm(today, inquiry.compare(List.of(best)).get(0));
    Ruling ruling = sure.ruling(GridFigures.TURNAROUND);
    Answer.Lead lead = Answer.Lead.to("Grid", best);
    DataTable table =
        Effect.table(
            "Turnaround by broker",
            "Broker",
            ranked,
            GridFigures.TURNAROUND,
            GridFigures.OVERHEAD,
            Metrics.P95_WAIT,
            GridFigures.SUCCESS);
    Answer answer =
        new Advice(
                "Choose sites by",
                best.name(),
                best.name(),
                "Keep today's choice of sites: of "
                    + Unit.count(ranked.size(), "way")
                    + " that we tried, none is clearly better.")
            .on(best, ruling, lead)
            .inModelOnly()
            .figure(ruling.figure())
            .figure(sure.figure(GridFigures.OVERHEAD))
            .figure(sure.figure(Metrics.P95_WAIT))
            .figure(sure.figure(GridFigures.SUCCESS))
            .and(
                load(today.result()) < 0.3
                    ? "The sites are only "
                        + Wording.about(load(today.result()), Unit.FRACTION)
                        + " full, so the choice matters little."
                    : "")
            .because(inquiry.grounds(sure, ruling))
            .caveat(Brokers.caveat(inquiry.scenario()).strip())
            .table(table);
    inquiry.preview(
        answer.chart("The turnaround under each broker.", () -> Figures.bars(table, "", 1)));
    List<Change> brokers = ranked.stream().map(Effect::change).toList();
    return elsewhere(answer, inquiry, brokers);
  }

  private static Answer elsewhere(Answer answer, Inquiry inquiry, List<Change> brokers) {
    Answer byLoad =
        across(
            answer, inquiry, brokers, "Load", "workload.load", List.of("0.7", "0.85", "1", "1.15"));
    boolean informed =
        Brokers.has(inquiry.scenario(), "information")
            || !Brokers.asGrid(inquiry.scenario()).steps().isEmpty();
    return informed
        ? across(
            byLoad,
            inquiry,
            brokers,
            "Age of the information",
            REFRESH,
            List.of("1 min", "8 min", "30 min", "2 h"))
        : byLoad;
  }

  /** While jobs are submitted. One slow site can drag the last end out for months. */
  private static double load(ScenarioResult result) {
    return StatUtils.sum(Rows.values(result.index().started(), result.attempts()::coreHours))
        * Durations.HOUR
        / result.schedule().capacity()
        / Math.max(1, result.jobs().lastSubmit() - result.jobs().firstSubmit());
  }

  /** The ranking at other values of a setting. The best broker comes first. */
  private static Answer across(
      Answer answer,
      Inquiry inquiry,
      List<Change> brokers,
      String what,
      String path,
      List<String> values) {
    Map<Change, Double> overheads =
        inquiry
            .compare(
                brokers.stream()
                    .flatMap(
                        broker -> values.stream().map(value -> broker.setting(Map.of(path, value))))
                    .toList())
            .stream()
            .collect(
                Collectors.toMap(
                    Effect::change,
                    effect -> effect.after(GridFigures.OVERHEAD),
                    (one, other) -> one));
    ToDoubleBiFunction<Change, String> overhead =
        (broker, value) -> overheads.getOrDefault(broker.setting(Map.of(path, value)), Double.NaN);
    TableOf<String> rows =
        new TableOf<>(values).text(new Field("value", what, Unit.TEXT, ""), value -> value);
    brokers.forEach(
        broker ->
            rows.number(
                new Field(broker.name(), broker.name(), Unit.DURATION, "The mean overhead."),
                value -> overhead.applyAsDouble(broker, value)));
    DataTable table = rows.build("Overhead by " + Unit.inSentence(what), LogClock.UNDATED);
    List<String> beaten =
        values.stream()
            .flatMap(
                value ->
                    brokers.stream()
                        .min(
                            Comparator.comparingDouble(
                                broker -> overhead.applyAsDouble(broker, value)))
                        .filter(
                            winner ->
                                overhead.applyAsDouble(winner, value)
                                    < 0.9 * overhead.applyAsDouble(brokers.get(0), value))
                        .map(winner -> winner.name() + " at " + value)
                        .stream())
            .toList();
    return answer
        .and(
            beaten.isEmpty()
                ? "At no other "
                    + Unit.inSentence(what)
                    + " that we tried does another beat "
                    + brokers.get(0).name()
                    + " by a tenth."
                : "By "
                    + Unit.inSentence(what)
                    + ", "
                    + brokers.get(0).name()
                    + " is beaten by "
                    + Words.list(beaten)
                    + ".")
        .chart(
            "What each broker adds to a job, by the " + Unit.inSentence(what) + ".",
            () -> Figures.dots(table, "", "Overhead"))
        .table(table);
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "It needs a grid. Add sites to the platform, or open a log that names them.";
  }
}
