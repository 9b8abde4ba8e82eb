package org.schedwright.questions.internal;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.JFreeChart;
import org.schedwright.analysis.Evidence;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Figures;
import org.schedwright.charts.HeatMaps;
import org.schedwright.charts.Hit;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Scenario;
import org.schedwright.study.Wording;

/**
 * What a stop costs on days after the log's end. It replays futures, which a plug-in of its own
 * makes.
 */
final class ComingStops {
  static final int WEEKS = 6;
  private static final String FUTURE = "workload.future.";
  private static final int DRAWS = 3;

  /** The calendar rests on so many futures, which are not replayed. */
  private static final int SKETCHES = 12;

  private static final int REPLAYED = 4;

  private final Inquiry inquiry;
  private final JobTable log;
  private final long length;
  private final List<Long> days;
  private final Span span;

  /**
   * @param given none for the mornings of the next weeks
   */
  ComingStops(Inquiry inquiry, long length, List<Long> given) {
    this.inquiry = inquiry;
    this.length = length;
    log = inquiry.today().jobs();
    ZonedDateTime last =
        log.clock().local(log.lastSubmit()).withHour(8).truncatedTo(ChronoUnit.HOURS);
    // Jobs that run at the log's end were started with no stop in sight, so the first week is left
    // out.
    days =
        given.isEmpty()
            ? IntStream.range(0, 7 * (WEEKS - 1))
                .mapToObj(day -> last.plusDays(7 + day).toInstant().toEpochMilli())
                .toList()
            : given;
    span =
        new Span(
            Math.max(log.lastSubmit(), Collections.min(days) - 2 * Durations.WEEK),
            Collections.max(days) + length + Durations.WEEK);
    if (span.length() > 400 * Durations.DAY) {
      throw new InputException("The coming dates must lie within a year of each other.");
    }
  }

  static boolean arePossible(Inquiry inquiry, JobTable jobs) {
    return SiteSettings.has(inquiry, FUTURE + "months")
        && jobs.lastSubmit() - jobs.firstSubmit() >= 4 * Durations.WEEK
        && jobs.size() >= Judge.FEWEST_JOBS;
  }

  private Change future(int seed) {
    return Change.of(
        "",
        Map.of(
            FUTURE + "months",
            Double.toString(Math.ceil(span.length() / 3.0 / Durations.DAY) / 10),
            FUTURE + "seed",
            Integer.toString(seed),
            FUTURE + "from",
            span.from() == log.lastSubmit() ? "" : log.clock().format(span.from())));
  }

  String name(long day) {
    return log.clock().dated()
        ? log.clock()
            .local(day)
            .format(DateTimeFormatter.ofPattern("EEE yyyy-MM-dd HH:mm", Locale.ENGLISH))
        : log.clock().formatMinute(day);
  }

  /**
   * By day, the waiting that a stop adds if work flowed through the machine like water. It ranks
   * the days, and gives no figure.
   */
  private double[] sketch() {
    double[] costs = new double[days.size()];
    int hours = (int) (span.length() / Durations.HOUR) + 1;
    int cores = inquiry.today().schedule().capacity();
    for (int seed = DRAWS + 1; seed <= DRAWS + SKETCHES; seed++) {
      Scenario scenario = inquiry.plain().apply(future(seed));
      JobTable jobs = scenario.workload(inquiry.progress());
      double[] work = new double[hours];
      double[] count = new double[hours];
      for (int job = 0; job < jobs.size(); job++) {
        int hour =
            (int)
                Math.max(
                    0,
                    Math.min(
                        hours - 1,
                        (jobs.longs(JobFields.SUBMIT).get(job) - span.from()) / Durations.HOUR));
        work[hour] +=
            Math.max(0, jobs.longs(JobFields.CORES).get(job))
                * (double) Math.max(0, jobs.longs(JobFields.RUN).get(job))
                / Durations.HOUR
                / cores;
        count[hour]++;
      }
      double usual = waiting(work, count, Long.MAX_VALUE / 2);
      Arrays.setAll(costs, day -> costs[day] + waiting(work, count, days.get(day)) - usual);
    }
    return costs;
  }

  private double waiting(double[] work, double[] count, long stop) {
    double backlog = 0;
    double waiting = 0;
    for (int hour = 0; hour < work.length; hour++) {
      long time = span.from() + hour * Durations.HOUR;
      boolean closed = time >= stop && time < stop + length;
      waiting +=
          count[hour] * (backlog + (closed ? (double) (stop + length - time) / Durations.HOUR : 0));
      backlog = Math.max(0, backlog + work[hour] - (closed ? 0 : 0.9));
    }
    return waiting;
  }

  /** The days that are replayed, with the effect of a stop in each future. */
  record Tried(long day, Change stop, List<Effect> effects) {
    double mean(ToDoubleFunction<Effect> figure) {
      return effects.stream().mapToDouble(figure).average().orElse(Double.NaN);
    }

    double extraWait() {
      return mean(effect -> -effect.gain(Metrics.TOTAL_WAIT));
    }
  }

  private List<Tried> replay(List<Long> chosen, LongFunction<Change> stopOn) {
    List<Change> stops =
        Stream.concat(Stream.of(Change.NONE), chosen.stream().map(stopOn::apply)).toList();
    List<Change> changes =
        IntStream.rangeClosed(1, DRAWS)
            .boxed()
            .flatMap(seed -> stops.stream().map(stop -> stop.then(future(seed))))
            .toList();
    List<Effect> runs = inquiry.compare(changes);
    if (runs.size() < changes.size()) {
      throw new InputException("A stop cannot be replayed on every date.");
    }
    return IntStream.range(1, stops.size())
        .mapToObj(
            place ->
                new Tried(
                    chosen.get(place - 1),
                    stops.get(place),
                    IntStream.range(0, DRAWS)
                        .mapToObj(
                            draw ->
                                new Effect(
                                    changes.get(draw * stops.size() + place),
                                    FilteredResults.of(
                                        List.of(
                                            runs.get(draw * stops.size()).result(),
                                            runs.get(draw * stops.size() + place).result()),
                                        0),
                                    Evidence.NONE))
                        .toList()))
        .toList();
  }

  Answer answer(
      LongFunction<Change> stopOn,
      ToDoubleBiFunction<Effect, Long> lost,
      Field waiting,
      Field lostField) {
    boolean calendar = days.size() > 2 * REPLAYED;
    double[] costs = calendar ? sketch() : new double[days.size()];

    List<Tried> tried = replay(calendar ? cheapestAndDearest(costs) : days, stopOn);
    Tried best =
        Collections.min(
            tried,
            Comparator.comparing((Tried one) -> one.effects.stream().anyMatch(Effect::dropsMore))
                .thenComparingDouble(Tried::extraWait));
    Tried worst = Collections.max(tried, Comparator.comparingDouble(Tried::extraWait));
    DataTable table =
        new TableOf<>(tried)
            .text(
                new Field("date", "Stop from", Unit.TEXT, "When it begins."), one -> name(one.day))
            .number(waiting, Tried::extraWait)
            .number(
                lostField, one -> one.mean(effect -> lost.applyAsDouble(effect, one.day + length)))
            .build("Extra waiting by date", LogClock.UNDATED);
    Answer answer =
        advice(
            best,
            worst,
            new Metric(lostField, Metric.Better.LOWER),
            table.columns().get(2).number(tried.indexOf(best)));
    return (calendar
            ? answer.chart(
                "What a stop should cost on each day, against the dearest.", () -> calendar(costs))
            : answer)
        .chart(
            "How much longer all jobs together wait, by the date of the stop.",
            () -> Figures.bars(table, "", tried.indexOf(best)))
        .table(table)
        .because(
            "Each figure is the mean of "
                + DRAWS
                + " futures that are drawn from the log's users. They know the days of the week and the trend, but no holiday or deadline.")
        .caveat(
            "The dates count from the log's end, on "
                + log.clock().formatDay(log.lastSubmit())
                + ". Lost hours are those that stand idle; the work is done later.");
  }

  private List<Long> cheapestAndDearest(double[] costs) {
    int[] cheapestFirst = Sorting.sorted(Rows.all(costs.length), day -> Sorting.key(costs[day]));
    return IntStream.concat(
            Arrays.stream(cheapestFirst).limit(REPLAYED - 1),
            IntStream.of(cheapestFirst[costs.length - 1]))
        .mapToObj(days::get)
        .toList();
  }

  private Answer advice(Tried best, Tried worst, Metric lost, double coreHours) {
    DoubleSummaryStatistics after =
        best.effects.stream()
            .mapToDouble(effect -> effect.after(Metrics.MEAN_WAIT))
            .summaryStatistics();
    var wait =
        new KeyFigure(
            Metrics.MEAN_WAIT,
            best.mean(effect -> effect.before(Metrics.MEAN_WAIT)),
            after.getAverage(),
            after.getMin(),
            Math.max(after.getAverage(), after.getMax()));
    boolean always =
        IntStream.range(0, DRAWS)
            .allMatch(
                draw ->
                    best.effects.get(draw).gain(Metrics.TOTAL_WAIT)
                        >= worst.effects.get(draw).gain(Metrics.TOTAL_WAIT));
    String stop = "a stop of " + Durations.format(length) + " from " + name(best.day);
    String headline =
        days.size() == 1
            ? Words.sentence(
                stop + " loses about " + Wording.about(coreHours, Unit.COUNT) + " core-hours")
            : "Stop on "
                + name(best.day)
                + ": of "
                + Unit.count(days.size(), "coming date")
                + ", it should add the least waiting.";
    return Answer.of(headline, Answer.Lead.to("Utilisation", best.effects.get(0).change()))
        .trusted((always ? Trust.DIRECTION : Trust.NONE).atMost(Judge.trustIn(inquiry.today())))
        .figure(wait)
        .figure(KeyFigure.of(lost, coreHours))
        .action("Book " + stop, best.effects.get(0).change())
        .and(
            worst == best
                ? ""
                : "On "
                    + name(worst.day)
                    + ", the worst of those that we replayed, all jobs together would wait "
                    + Durations.format(worst.extraWait() - best.extraWait())
                    + " longer than on the best.");
  }

  private Figure calendar(double[] costs) {
    LocalDate first = log.clock().local(days.get(0)).toLocalDate();
    LocalDate monday = first.minusDays(first.getDayOfWeek().getValue() - 1L);
    ToIntFunction<Long> cell =
        day -> (int) ChronoUnit.DAYS.between(monday, log.clock().local(day).toLocalDate());
    int weeks = days.stream().mapToInt(cell).max().orElse(0) / 7 + 1;
    double[] cells = new double[7 * weeks];
    Arrays.fill(cells, Double.NaN);
    IntStream.range(0, costs.length)
        .filter(day -> cell.applyAsInt(days.get(day)) >= 0)
        .forEach(
            day ->
                cells[cell.applyAsInt(days.get(day))] =
                    costs[day] / Math.max(1e-9, StatUtils.max(costs)));
    Column values =
        DoubleColumn.of(
            new Field(
                "cost",
                "Against the dearest day",
                Unit.FRACTION,
                "The waiting that a stop should add."),
            cells);
    IntFunction<String> date =
        place ->
            log.clock()
                .formatDay(
                    monday
                        .plusDays(place)
                        .atStartOfDay(log.clock().zone())
                        .toInstant()
                        .toEpochMilli());
    return weekRows(values, weeks, date);
  }

  /** A row of seven cells for each week. */
  private Figure weekRows(Column values, int weeks, IntFunction<String> date) {
    JFreeChart chart =
        HeatMaps.chart(
            "What a stop costs, by day",
            "Lighter is cheaper",
            ScaleAxis.categories("", List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")),
            ScaleAxis.categories(
                "Week from",
                IntStream.range(0, weeks).mapToObj(week -> date.apply(7 * week)).toList()),
            7,
            values);
    chart.getXYPlot().getRangeAxis().setInverted(true);
    var table =
        new DataTable(
            "What a stop costs, by day",
            log.clock(),
            List.of(
                TextColumn.of(new Field("day", "Day", Unit.TEXT, "Of the stop."), 7 * weeks, date),
                values));
    return new Figure(
        chart,
        () -> table,
        false,
        (x, y) ->
            Optional.of(HeatMaps.cell(x, y, 7, 7 * weeks))
                .map(
                    place ->
                        new Hit.OfValue(
                            Series.tooltip(date.apply(place), List.of(values), place))));
  }
}
