package org.schedwright.analysis.internal.time;

import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.Unit;

/** Figures over time. Each table has the start of each bin first. */
public final class TimeSeries {

  private static final Field ARRIVALS =
      new Field("jobs", "Jobs", Unit.COUNT, "The jobs submitted in the bin.");

  private TimeSeries() {}

  /** The mean of each scenario, then the peak of each, then the capacity of each. */
  public static DataTable coresInUse(FilteredResults results, TimeBins bins) {
    List<Column> columns = new ArrayList<>();
    eachScenario(
        results,
        columns,
        i -> means(results, i, "mean cores in use", results.timelines(i).used(), bins));
    eachScenario(
        results,
        columns,
        i -> peaks(results, i, "peak cores in use", results.timelines(i).used(), bins));
    eachScenario(
        results,
        columns,
        i ->
            column(
                results,
                i,
                "cores available",
                Unit.COUNT,
                bins,
                span ->
                    results.get(i).schedule().capacity()
                        - results.get(i).schedule().use().closed().mean(span.from(), span.to())));
    return bins.table("Cores in use", results.clock(), columns);
  }

  /** The part of each resource that the lead scenario's jobs held, whatever the filter. */
  public static DataTable resources(FilteredResults results, TimeBins bins) {
    ScenarioResult lead = results.get(results.lead());
    List<MachineUse.Resource> others = lead.schedule().use().resources();

    if (others.isEmpty()) {
      throw new InputException(
          lead.schedule().recorded() && lead.schedule().use().machine().nodes() > 0
              ? "The record does not say which nodes were busy. Select a simulated scenario."
              : "The platform has no node groups of its own. Give it some in its editor to see nodes,"
                  + " memory and GPUs.");
    }
    Span life = lead.index().span();
    var cores =
        new MachineUse.Resource(
            "Cores", lead.schedule().capacity(), lead.index().timelines().used());
    Stream<MachineUse.Resource> all = Stream.concat(Stream.of(cores), others.stream());
    return bins.table(
        "Resources in use",
        results.clock(),
        all.map(resource -> share(resource, bins, life)).toList());
  }

  private static Column share(MachineUse.Resource resource, TimeBins bins, Span life) {
    var field =
        new Field(
            resource.name(), resource.name(), Unit.FRACTION, "The part of it that jobs held.");
    ToDoubleFunction<Span> held =
        span -> resource.used().mean(span.from(), span.to()) / resource.capacity();
    return DoubleColumn.of(
        field, bins.count(), bin -> held.applyAsDouble(bins.get(bin).intersect(life)));
  }

  /** The mean cores in use by the log, then in one scenario. */
  public static DataTable recordedCores(FilteredResults results, int scenario, TimeBins bins) {
    ScenarioResult result = results.get(scenario);
    LongColumn start = result.jobs().longs(JobFields.START);
    LongColumn run = result.jobs().longs(JobFields.RUN);
    LongColumn cores = result.jobs().recordedCores();
    StepFunction recorded =
        StepFunction.of(
            Rows.where(
                results.rows(scenario, FilteredResults.Scope.FILTERED),
                row -> !start.isMissing(row) && !run.isMissing(row)),
            start::get,
            row -> start.get(row) + run.get(row),
            row -> (int) Math.max(0, cores.get(row)));
    return bins.table(
        "Recorded and simulated use",
        results.clock(),
        List.of(
            DoubleColumn.of(
                new Field("recorded", "Recorded", Unit.NUMBER, "Mean cores in use by the log."),
                bins.count(),
                bin -> recorded.mean(bins.get(bin).from(), bins.get(bin).to())),
            means(
                results, scenario, "mean cores in use", results.timelines(scenario).used(), bins)));
  }

  /** The peak of each scenario, then the mean of each. */
  public static DataTable queueLength(FilteredResults results, TimeBins bins) {
    List<Column> columns = new ArrayList<>();
    eachScenario(
        results,
        columns,
        i -> peaks(results, i, "peak jobs waiting", results.timelines(i).waiting(), bins));
    eachScenario(
        results,
        columns,
        i -> means(results, i, "mean jobs waiting", results.timelines(i).waiting(), bins));
    return bins.table("Queue length", results.clock(), columns);
  }

  private static void eachScenario(
      FilteredResults results, List<Column> columns, IntFunction<Column> column) {
    IntStream.range(0, results.size()).mapToObj(column).forEach(columns::add);
  }

  private static Column means(
      FilteredResults results, int scenario, String what, StepFunction level, TimeBins bins) {
    return column(
        results, scenario, what, Unit.NUMBER, bins, span -> level.mean(span.from(), span.to()));
  }

  private static Column peaks(
      FilteredResults results, int scenario, String what, StepFunction level, TimeBins bins) {
    return column(
        results, scenario, what, Unit.COUNT, bins, span -> level.peak(span.from(), span.to()));
  }

  /** Missing before the scenario's first job and after its last. */
  private static Column column(
      FilteredResults results,
      int scenario,
      String what,
      Unit unit,
      TimeBins bins,
      ToDoubleFunction<Span> value) {
    Span life = results.get(scenario).index().span();
    return DoubleColumn.of(
        results.get(scenario).field(what, unit),
        bins.count(),
        bin -> {
          Span span = bins.get(bin).intersect(life);
          return span.length() == 0 ? Double.NaN : value.applyAsDouble(span);
        });
  }

  /** The mean wait of the compared jobs that arrived in each bin, per scenario. */
  public static DataTable meanWaits(FilteredResults results, TimeBins bins) {
    List<Column> columns = new ArrayList<>();
    eachScenario(
        results,
        columns,
        scenario -> {
          Attempts attempts = results.get(scenario).attempts();
          int[] rows = results.rows(scenario, FilteredResults.Scope.COMPARED);
          double[] waits = byArrival(attempts, rows, bins, attempts::waited);
          double[] counts = byArrival(attempts, rows, bins, row -> 1);
          return DoubleColumn.of(
              results.get(scenario).field("mean wait", Unit.DURATION),
              bins.count(),
              bin -> waits[bin] / counts[bin]);
        });
    return bins.table("Wait over time", results.clock(), columns);
  }

  public static DataTable arrivals(FilteredResults results, TimeBins bins) {
    double[] counts =
        byArrival(
            results.get(results.lead()).attempts(),
            results.rows(results.lead(), FilteredResults.Scope.FILTERED),
            bins,
            row -> 1);
    return bins.table("Arrivals", results.clock(), List.of(DoubleColumn.of(ARRIVALS, counts)));
  }

  private static double[] byArrival(
      Attempts attempts, int[] rows, TimeBins bins, IntToDoubleFunction value) {
    double[] sums = new double[bins.count()];
    for (int row : rows) {
      int bin = bins.indexOf(attempts.arrival()[row]);
      if (bin >= 0) {
        sums[bin] += value.applyAsDouble(row);
      }
    }
    return sums;
  }

  /** The lead scenario's mean cores in use, a column per class. Every job must have a class. */
  public static DataTable coresByClass(FilteredResults results, TimeBins bins, Grouping grouping) {
    Attempts attempts = results.get(results.lead()).attempts();
    IntUnaryOperator classes = grouping.classifier().on(results, results.lead());
    double[][] cores = new double[grouping.labels().size()][bins.count()];
    var all = new Span(bins.from(), bins.get(bins.count() - 1).to());
    for (int row :
        Rows.where(
            results.rows(results.lead(), FilteredResults.Scope.FILTERED), attempts::started)) {
      Span ran = new Span(attempts.start()[row], attempts.end()[row]).intersect(all);
      for (int bin = bins.indexOf(ran.from());
          ran.length() > 0 && bin <= bins.indexOf(ran.to() - 1);
          bin++) {
        cores[classes.applyAsInt(row)][bin] +=
            (double) attempts.cores()[row] * ran.intersect(bins.get(bin)).length() / bins.width();
      }
    }
    List<Column> columns =
        IntStream.range(0, cores.length)
            .<Column>mapToObj(
                group -> {
                  String label = grouping.labels().get(group);
                  return DoubleColumn.of(
                      new Field(
                          grouping.name() + " " + label, label, Unit.NUMBER, "mean cores in use"),
                      cores[group]);
                })
            .toList();
    return bins.table("Cores in use", results.clock(), columns);
  }

  /** The seven days whose arrivals waited longest in total in the lead scenario. */
  public static Span worstWeek(FilteredResults results) {
    Span extent = results.extent();
    long midnight =
        results
            .clock()
            .local(extent.from())
            .truncatedTo(ChronoUnit.DAYS)
            .toInstant()
            .toEpochMilli();
    var days =
        new TimeBins(midnight, Durations.DAY, (int) ((extent.to() - midnight) / Durations.DAY) + 7);
    Attempts attempts = results.get(results.lead()).attempts();
    double[] waits =
        byArrival(
            attempts,
            Rows.where(
                results.rows(results.lead(), FilteredResults.Scope.FILTERED), attempts::started),
            days,
            attempts::waited);
    int worst =
        IntStream.rangeClosed(0, waits.length - 7)
            .boxed()
            .max(Comparator.comparingDouble(day -> StatUtils.sum(waits, day, 7)))
            .orElseThrow();
    // By the calendar, since a change to or from summer time shifts the bins by an hour.
    ZonedDateTime first = results.clock().local(midnight).plusDays(worst);
    return new Span(
        first.toInstant().toEpochMilli(), first.plusWeeks(1).toInstant().toEpochMilli());
  }
}
