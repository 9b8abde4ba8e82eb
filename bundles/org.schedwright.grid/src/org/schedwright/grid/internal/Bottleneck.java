package org.schedwright.grid.internal;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.grid.internal.analysis.GridFigures;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/** How many jobs a day a WMS and its sites can take, and the state in which the others pile up. */
public final class Bottleneck extends AbstractPlugin implements Question {
  private static final Setting<Integer> COLLECTION =
      Setting.integer("collection", "Jobs in a collection", 50, 2, 10_000)
          .usually(2, 200)
          .help("They are set against single jobs.");
  private static final Metric SINGLE =
      new Metric(
          "jobsPerDay",
          "Jobs a day, one by one",
          Unit.COUNT,
          Metric.Better.HIGHER,
          "The most that start in a day.");
  private static final Metric COLLECTED =
      new Metric(
          "jobsPerDayInCollections",
          "In collections",
          Unit.COUNT,
          Metric.Better.HIGHER,
          "The same for jobs that are submitted together.");
  private static final Metric TODAY =
      new Metric(
          "submittedPerDay",
          "Submitted today",
          Unit.COUNT,
          Metric.Better.NEITHER,
          "Jobs a day, by the log.");
  private static final Field OFFERED =
      new Field("offered", "Jobs submitted a day", Unit.COUNT, "The constant rate.");

  /** A stream that starts less than this part of what it is sent has met its limit. */
  private static final double KEEPS_UP = 0.93;

  private static final int MOST_DOUBLINGS = 14;

  /** By the state in which jobs pile up: what is short, and what helps. */
  private static final Map<JobState, List<String>> SHORTAGES =
      Map.of(
          JobState.SUBMITTED,
              List.of(
                  "submission", "More submission workers or smaller sandboxes would raise that."),
          JobState.WAITING, List.of("matchmaking", "More matchmaking workers would raise that."),
          JobState.READY,
              List.of(
                  "the handover to the sites",
                  "Smaller sandboxes or faster links would raise that."),
          JobState.SCHEDULED,
              List.of(
                  "the sites' cores",
                  "The broker is not the limit, and only more cores or a better choice of sites would raise that."));

  /** One stream. Rates are jobs a day. */
  private record Probe(double offered, double started, GridFigures figures) {
    boolean keepsUp() {
      return started >= KEEPS_UP * offered;
    }
  }

  public Bottleneck() {
    super(
        "bottleneck",
        "How many jobs a day can the grid take?",
        "Throughput and latency against the rate of submission, and the state that saturates first.",
        COLLECTION);
  }

  @Override
  public int listPosition() {
    return 11;
  }

  @Override
  public Topic topic() {
    return Topic.PLANNING;
  }

  @Override
  public boolean needsCalibration() {
    return false;
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return Optional.<Map<String, String>>of(Map.of())
        .filter(none -> Brokers.arePossible(inquiry) && !Brokers.has(inquiry.scenario(), "queue"));
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "It needs a grid behind a WMS. Add sites to the platform, or open a log that names them.";
  }

  private static List<Probe> send(Inquiry inquiry, List<Double> rates, int batch, int jobs) {
    String path = "workload." + SteadyStream.ID + ".";
    return inquiry
        .compare(
            rates.stream()
                .map(
                    rate ->
                        Brokers.asGrid(inquiry.scenario())
                            .setting(
                                Map.of(
                                    path + SteadyStream.RATE.key(),
                                    Long.toString(Math.max(1, Math.round(rate))),
                                    path + SteadyStream.BATCH.key(),
                                    Integer.toString(batch),
                                    path + SteadyStream.JOBS.key(),
                                    Integer.toString(jobs),
                                    "policy.wms.collection",
                                    Integer.toString(batch))))
                .toList())
        .stream()
        .map(
            effect -> {
              ScenarioResult result = effect.result();
              // In the first half the sites are still filling up.
              var steady =
                  new Span(
                      (result.jobs().firstSubmit() + result.jobs().lastSubmit()) / 2,
                      result.jobs().lastSubmit() + Durations.SECOND);
              int starts =
                  Rows.where(
                          result.index().started(),
                          row -> row < jobs && steady.contains(result.attempts().start()[row]))
                      .length;
              return new Probe(
                  Double.parseDouble(
                      effect.change().settings().getOrDefault(path + SteadyStream.RATE.key(), "0")),
                  (double) starts * Durations.DAY / steady.length(),
                  GridFigures.of(FilteredResults.of(List.of(result), 0), 0));
            })
        .toList();
  }

  /**
   * By rising rate. It doubles the rate until the grid no longer keeps up, and then looks closer.
   */
  private static List<Probe> probe(Inquiry inquiry, double today, int batch, int jobs) {
    List<Probe> streams = new ArrayList<>();
    for (int step = 0;
        step < MOST_DOUBLINGS && streams.stream().allMatch(Probe::keepsUp);
        step += 2) {
      streams.addAll(
          send(
              inquiry,
              List.of(today / 4 * Math.pow(2, step), today / 2 * Math.pow(2, step)),
              batch,
              jobs));
    }
    double most =
        streams.stream()
            .filter(stream -> !stream.keepsUp())
            .findFirst()
            .map(Probe::started)
            .orElse(today);
    streams.addAll(
        send(
            inquiry,
            Stream.of(0.6, 0.8, 0.92, 1.2).map(part -> part * most).toList(),
            batch,
            jobs));
    return streams.stream()
        .filter(stream -> stream.offered <= 2.1 * most)
        .sorted(Comparator.comparingDouble(Probe::offered))
        .toList();
  }

  /**
   * What starts at the lowest rate that is too high. Far higher rates are over before the sites are
   * full.
   */
  private static double capacity(List<Probe> streams) {
    return streams.stream()
        .filter(stream -> !stream.keepsUp())
        .findFirst()
        .orElse(streams.get(streams.size() - 1))
        .started;
  }

  private static JobState saturated(List<Probe> streams) {
    return Collections.max(
        SHORTAGES.keySet(),
        Comparator.<JobState>comparingDouble(
                state ->
                    streams.get(streams.size() - 1).figures.meanTimeIn(state)
                        - streams.get(0).figures.meanTimeIn(state))
            .thenComparing(state -> state));
  }

  private static String shortage(List<Probe> streams, int part) {
    return SHORTAGES.getOrDefault(saturated(streams), List.of()).get(part);
  }

  private static String headline(List<Probe> single, List<Probe> collected) {
    Function<List<Probe>, String> about =
        streams -> "about " + Wording.about(capacity(streams), Unit.COUNT);
    String first =
        "The grid takes "
            + about.apply(single)
            + " single jobs a day, limited by "
            + shortage(single, 0)
            + ".";
    return Wording.headline(
        first
            + (capacity(collected) > 1.15 * capacity(single)
                ? " Submit collections, and it takes " + about.apply(collected) + "."
                : " Collections do not raise that."),
        first);
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    JobTable log = inquiry.scenario().workload(inquiry.progress());
    double today =
        (double) log.size()
            * Durations.DAY
            / Math.max(Durations.HOUR, log.lastSubmit() - log.firstSubmit());
    int cores =
        inquiry
            .compare(List.of(Brokers.asGrid(inquiry.scenario())))
            .get(0)
            .result()
            .schedule()
            .capacity();
    int jobs = (int) Math.max(20_000, Math.min(200_000, 30L * cores));
    List<Probe> single = probe(inquiry, today, 1, jobs);
    List<Probe> collected = probe(inquiry, today, inputs.get(COLLECTION), jobs);
    DataTable table = table(single, collected);
    return Answer.of(headline(single, collected), Answer.Lead.NOWHERE)
        .trusted(Brokers.caveat(inquiry.scenario()).isEmpty() ? Trust.SIZE : Trust.DIRECTION)
        .figure(KeyFigure.of(SINGLE, Math.rint(capacity(single))))
        .figure(KeyFigure.of(COLLECTED, Math.rint(capacity(collected))))
        .figure(KeyFigure.of(TODAY, Math.rint(today)))
        .fact(
            "bottleneck",
            Map.of(
                "single", saturated(single).label(), "collections", saturated(collected).label()))
        .and(
            "Single jobs pile up in the state "
                + saturated(single).label()
                + ". "
                + shortage(single, 1))
        .and(
            "Collections of "
                + inputs.get(COLLECTION)
                + " pile up in the state "
                + saturated(collected).label()
                + ", for lack of "
                + shortage(collected, 0)
                + ".")
        .because(
            "At each rate we sent "
                + Unit.count(jobs, "job")
                + " like the log's in a steady stream, and counted the starts in the stream's second half.")
        .caveat(Brokers.caveat(inquiry.scenario()).strip())
        .caveat("Real jobs come in bursts, so they begin to queue at a lower mean rate.")
        .chart(
            "How many jobs start in a day, against how many are submitted.",
            () -> curves(table, 1, "Throughput", "Jobs started a day"))
        .chart(
            "What the grid adds to a job's run time, against the rate.",
            () -> curves(table, 3, "Latency", "Overhead"))
        .table(table);
  }

  private static DataTable table(List<Probe> single, List<Probe> collected) {
    TableOf<Probe> table =
        new TableOf<>(Stream.concat(single.stream(), collected.stream()).toList())
            .number(OFFERED, Probe::offered);
    Map<String, List<Probe>> ways =
        new TreeMap<>(Map.of("one by one", single, "together", collected));
    ways.forEach(
        (way, own) ->
            table.number(
                new Field("started " + way, "Started, " + way, Unit.COUNT, "Jobs a day."),
                stream -> own.contains(stream) ? stream.started : Double.NaN));
    ways.forEach(
        (way, own) ->
            table.number(
                new Field("overhead " + way, "Overhead, " + way, Unit.DURATION, "The mean."),
                stream ->
                    own.contains(stream)
                        ? stream.figures.metrics().getOrDefault(GridFigures.OVERHEAD, Double.NaN)
                        : Double.NaN));
    return table.build("Throughput and latency by rate", LogClock.UNDATED);
  }

  /** Of two columns, from this one on. */
  private static Figure curves(DataTable table, int column, String title, String axis) {
    List<Column> values = table.columns().subList(column, column + 2);
    double[] rates = Rows.values(Rows.all(table.size()), table.columns().get(0)::number);
    XYPlot plot =
        Style.plot(
            ScaleAxis.of(OFFERED.label(), Scale.linear(Unit.COUNT), 0, 1.04 * StatUtils.max(rates)),
            Style.valueAxis(axis, values));
    List<Color> colours = List.of(Palette.BLUE, Palette.VERMILION);
    Series.lines(plot, rates, values, colours).setDefaultShapesVisible(true);
    Style.legend(plot, "single jobs", colours.get(0));
    Style.legend(plot, "collections", colours.get(1));
    return new Figure(
        Style.chart(title, "", plot), () -> table, false, (rate, value) -> Optional.empty());
  }
}
