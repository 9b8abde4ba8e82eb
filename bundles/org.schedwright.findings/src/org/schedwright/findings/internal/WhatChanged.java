package org.schedwright.findings.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Timelines;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figures;
import org.schedwright.charts.Series;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Period;
import org.schedwright.model.Span;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Wording;

/**
 * What moved from one period to the next, and why. The model of the earlier period is the control.
 */
public final class WhatChanged extends AbstractPlugin implements Question {
  private static final Setting<String> DATE =
      Setting.text("date", "The day of the change", "")
          .naming(Naming.NONE)
          .as(Setting.Form.DATE)
          .help("It parts the two periods. Empty compares the last month with the one before.");
  private static final Metric BY_RULES =
      new Metric(
          "meanWaitByRules",
          "By the site's changes",
          Unit.DURATION,
          Metric.Better.LOWER,
          "The later jobs' mean wait on the site as it was before, and in the record.");
  private static final Metric WORK =
      new Metric(
          "coreHoursPerDay",
          "Core-hours a day",
          Unit.COUNT,
          Metric.Better.NEITHER,
          "What the submitted jobs came to.");
  private static final Metric PEAK =
      new Metric(
          "peakCores", "Most cores in use", Unit.COUNT, Metric.Better.NEITHER, "By the record.");

  /** Each side of a date reaches no further than this. */
  private static final long LONGEST = 13 * Durations.WEEK;

  public WhatChanged() {
    super(
        "changed",
        "What changed, and did it help?",
        "Compares two periods, and tells more work from a change of the machine or the rules.",
        DATE);
  }

  @Override
  public int listPosition() {
    return 0;
  }

  @Override
  public Topic topic() {
    return Topic.DIAGNOSIS;
  }

  @Override
  public boolean needsCalibration() {
    return false;
  }

  private static Span covered(JobTable jobs) {
    return new Span(
        jobs.coveredFrom().orElse(jobs.firstSubmit()), jobs.lastSubmit() + Durations.SECOND);
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    return inquiry
        .scenario()
        .value(SettingPaths.CORES)
        .filter(cores -> jobs.has(JobFields.START) && covered(jobs).length() >= 13 * Durations.DAY)
        .map(cores -> Map.of());
  }

  @Override
  public String needs() {
    return "It needs a log of two weeks or more that records when jobs started.";
  }

  /** One side of the comparison, by the record. */
  private record Side(Span span, FilteredResults results) {
    double value(Metric metric) {
      return Comparison.of(results).value(0, metric);
    }

    int jobs() {
      return results.rows(0, FilteredResults.Scope.COMPARED).length;
    }

    double work() {
      return StatUtils.sum(
              Rows.values(
                  results.rows(0, FilteredResults.Scope.SUBMITTED),
                  results.get(0).attempts()::coreHours))
          * Durations.DAY
          / new Period(span, results.get(0).index().gaps()).length();
    }

    int peak() {
      return results.timelines(0).used().peak(span.from(), span.to());
    }
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    ScenarioResult record = inquiry.record().orElseThrow();
    JobTable jobs = record.jobs();
    Span covered = covered(jobs);
    boolean dated = !inputs.get(DATE).isEmpty();
    long reach = dated ? LONGEST : Math.min(30 * Durations.DAY, covered.length() / 2);
    long date = jobs.instant(inputs.get(DATE), covered.to() - reach);
    List<Side> sides =
        Stream.of(new Span(date - reach, date), new Span(date, date + reach))
            .map(covered::intersect)
            .map(span -> new Side(span, FilteredResults.of(List.of(record), 0).within(span)))
            .toList();
    if (sides.stream()
        .anyMatch(side -> side.span.length() < 3 * Durations.DAY || side.jobs() == 0)) {
      throw new InputException(
          "The log needs three days of jobs on each side of "
              + jobs.clock().formatDay(date)
              + ". It runs from "
              + covered.format(jobs.clock())
              + ".");
    }
    Answer answer =
        explained(inquiry, sides.get(0), sides.get(1), record)
            .caveat(
                "The periods are "
                    + sides.get(0).span.format(jobs.clock())
                    + ", and from then to "
                    + jobs.clock().format(sides.get(1).span.to())
                    + ".");
    List<String> breaks =
        dated
            ? List.of()
            : new Weeks(inquiry.plain().run(inquiry.progress()))
                .breaks(covered, 3).stream().sorted().map(jobs.clock()::formatDay).toList();
    return answer.and(
        breaks.isEmpty()
            ? ""
            : "The site seems to behave differently from "
                + Words.list(breaks)
                + " on. Give such a day as the date, to see what it did.");
  }

  private static Answer explained(Inquiry inquiry, Side before, Side after, ScenarioResult record) {
    var control = new Control(inquiry, before.span, after.span);
    FilteredResults both =
        FilteredResults.of(List.of(control.result, record), 0).within(after.span);
    Comparison.Figures later = Comparison.of(both).figures(1);
    double recorded = later.after(Metrics.MEAN_WAIT);
    double spread = Math.exp(control.margin());
    var byRules =
        new KeyFigure(
            BY_RULES,
            later.before(Metrics.MEAN_WAIT),
            recorded,
            Math.max(0, (recorded + Durations.MINUTE) / spread - Durations.MINUTE),
            (recorded + Durations.MINUTE) * spread - Durations.MINUTE);
    boolean few = Math.min(before.jobs(), after.jobs()) < Judge.FEWEST_JOBS;
    var causes =
        new Causes(
            control,
            before.value(Metrics.MEAN_WAIT),
            byRules,
            after.work() / before.work(),
            machineFactor(before, after, control));
    DataTable steps = causes.table();
    Answer answer =
        Answer.of(
                few
                    ? "Too few jobs to tell what changed."
                    : causes.headline(record.jobs().clock().formatDay(after.span.from())),
                Answer.Lead.to("Waiting"))
            .trusted(few ? Trust.NONE : causes.trust())
            .figure(
                KeyFigure.exact(
                    Metrics.MEAN_WAIT,
                    before.value(Metrics.MEAN_WAIT),
                    after.value(Metrics.MEAN_WAIT)))
            .figure(byRules)
            .figure(KeyFigure.exact(WORK, before.work(), after.work()));
    answer =
        Stream.of(Metrics.UTILISATION, Metrics.P95_WAIT)
            .map(metric -> KeyFigure.exact(metric, before.value(metric), after.value(metric)))
            .reduce(answer, Answer::figure, (one, other) -> other)
            .figure(KeyFigure.exact(PEAK, before.peak(), after.peak()));
    return forWhom(
            answer
                .and(causes.byWork())
                .and(causes.bySite())
                .and(stop(after))
                .chart(
                    "The mean wait from the earlier period to the later one, cause by cause.",
                    () -> Figures.bars(steps, "", -1))
                .table(steps),
            before,
            after)
        .because(
            "We learned the site from the jobs before the date, and replayed the later jobs on it. Such a replay may miss by a factor of "
                + Wording.about(spread, Unit.NUMBER)
                + ", so only a larger difference counts as a change of the site.");
  }

  /** The peak use tells of the machine's size only where the replay would have reached another. */
  private static double machineFactor(Side before, Side after, Control control) {
    int replayed =
        control.result.index().timelines().used().peak(after.span.from(), after.span.to());
    double factor = (double) after.peak() / before.peak();
    return Math.abs(Math.log(factor)) > 0.05
            && Math.abs(Math.log((double) after.peak() / replayed)) > 0.05
        ? factor
        : 1;
  }

  /** Hours in which jobs waited and none started, on a machine that was all but empty. */
  private static String stop(Side after) {
    Timelines timelines = after.results.timelines(0);
    int peak = after.peak();
    long hours =
        LongStream.iterate(
                after.span.from(), hour -> hour < after.span.to(), hour -> hour + Durations.HOUR)
            .filter(
                hour ->
                    timelines.used().peak(hour, hour + Durations.HOUR) < 0.02 * peak
                        && timelines.waiting().mean(hour, hour + Durations.HOUR) >= 1)
            .count();
    return hours < 3
        ? ""
        : "In the later period the machine stood still for "
            + Unit.count(hours, "hour")
            + " while jobs waited, which counts as a change of the site.";
  }

  private static Answer forWhom(Answer answer, Side before, Side after) {
    return Groups.kinds(before.results).stream()
        .findFirst()
        .map(
            kind -> {
              Grouping groups =
                  Grouping.byTopNames(
                      before.results.within(before.span.union(after.span)), kind, 8, false);
              List<List<FilteredResults>> parts =
                  List.of(before.results.split(groups), after.results.split(groups));
              TableOf<Integer> rows =
                  TableOf.range(groups.labels().size()).text(groups.field(), groups.labels()::get);
              List<String> labels = List.of("earlier", "later");
              IntStream.range(0, 2)
                  .forEach(
                      side ->
                          rows.number(
                              new Field(
                                  labels.get(side),
                                  labels.get(side),
                                  Unit.DURATION,
                                  "The mean wait."),
                              group ->
                                  Comparison.of(parts.get(side).get(group))
                                      .value(0, Metrics.MEAN_WAIT)));
              DataTable table =
                  rows.build("Mean wait by " + Unit.inSentence(kind.label()), LogClock.UNDATED);
              String most =
                  IntStream.range(0, table.size())
                      .filter(
                          row ->
                              Series.values(table).stream()
                                  .noneMatch(column -> column.isMissing(row)))
                      .boxed()
                      .max(
                          Comparator.comparingDouble(
                              row ->
                                  Math.abs(
                                      table.columns().get(2).number(row)
                                          - table.columns().get(1).number(row))))
                      .map(
                          row ->
                              "Waits moved most for "
                                  + Groups.spoken(kind, groups.labels().get(row))
                                  + ", from "
                                  + table.columns().get(1).format(row, table.clock())
                                  + " to "
                                  + table.columns().get(2).format(row, table.clock())
                                  + ".")
                      .orElse("");
              return most.isEmpty()
                  ? answer
                  : answer
                      .and(most, Answer.Lead.to("Groups"))
                      .chart("Whose waits moved.", () -> Figures.dots(table, "", "Mean wait"))
                      .table(table);
            })
        .orElse(answer);
  }
}
