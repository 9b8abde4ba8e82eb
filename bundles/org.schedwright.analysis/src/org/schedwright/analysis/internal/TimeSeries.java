package org.schedwright.analysis.internal;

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
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.StepFunction;
import org.schedwright.model.internal.result.Attempts;
import org.schedwright.model.internal.result.MachineUse;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;

/** Figures over time. Each table has the start of each bin first. */
public final class TimeSeries {
  private static final Field TIME =
      new Field("time", "From", Unit.INSTANT, "The start of the bin.");
  private static final Field ARRIVALS =
      new Field("jobs", "Jobs", Unit.COUNT, "The jobs submitted in the bin.");

  private TimeSeries() {}

  /** The mean of each scenario, then the peak of each, then the capacity of each. */
  public static DataTable coresInUse(Scene scene, TimeBins bins) {
    List<Column> columns = new ArrayList<>();
    eachScenario(
        scene, columns, i -> means(scene, i, "mean cores in use", scene.timelines(i).used(), bins));
    eachScenario(
        scene, columns, i -> peaks(scene, i, "peak cores in use", scene.timelines(i).used(), bins));
    eachScenario(
        scene,
        columns,
        i ->
            column(
                scene,
                i,
                "cores available",
                Unit.COUNT,
                bins,
                span ->
                    scene.get(i).schedule().capacity()
                        - scene.get(i).schedule().use().closed().mean(span.from(), span.to())));
    return table("Cores in use", scene, bins, columns);
  }

  /** The part of each resource that the lead scenario's jobs held, whatever the filter. */
  public static DataTable resources(Scene scene, TimeBins bins) {
    ScenarioResult lead = scene.get(scene.lead());
    List<MachineUse.Resource> others = lead.schedule().use().resources();
    if (others.isEmpty() && !lead.schedule().recorded() && lead.schedule().grid().isPresent()) {
      throw new InputException("The platform is a grid. See Site Use in the Grid view.");
    }
    if (others.isEmpty()) {
      throw new InputException(
          lead.schedule().recorded()
              ? "The record does not say which nodes were busy. Select a simulated scenario."
              : "The platform is one pool of cores. Give it node groups in its editor to see nodes,"
                  + " memory and GPUs.");
    }
    Span life = lead.index().span();
    return table(
        "Resources in use",
        scene,
        bins,
        Stream.concat(
                Stream.of(
                    new MachineUse.Resource(
                        "Cores", lead.schedule().capacity(), lead.index().timelines().used())),
                others.stream())
            .<Column>map(
                resource ->
                    DoubleColumn.of(
                        new Field(
                            resource.name(),
                            resource.name(),
                            Unit.FRACTION,
                            "The part of it that jobs held."),
                        bins.count(),
                        bin -> {
                          Span span = bins.get(bin).intersect(life);
                          return resource.used().mean(span.from(), span.to()) / resource.capacity();
                        }))
            .toList());
  }

  /** The mean cores in use by the log, then in one scenario. */
  public static DataTable recordedCores(Scene scene, int scenario, TimeBins bins) {
    ScenarioResult result = scene.get(scenario);
    LongColumn start = result.jobs().longs(JobFields.START);
    LongColumn run = result.jobs().longs(JobFields.RUN);
    LongColumn cores = result.jobs().recordedCores();
    StepFunction recorded =
        StepFunction.of(
            Rows.where(
                scene.rows(scenario, Scene.Scope.FILTERED),
                row -> !start.isMissing(row) && !run.isMissing(row)),
            start::get,
            row -> start.get(row) + run.get(row),
            row -> (int) Math.max(0, cores.get(row)));
    return table(
        "Recorded and simulated use",
        scene,
        bins,
        List.of(
            DoubleColumn.of(
                new Field("recorded", "Recorded", Unit.NUMBER, "Mean cores in use by the log."),
                bins.count(),
                bin -> recorded.mean(bins.get(bin).from(), bins.get(bin).to())),
            means(scene, scenario, "mean cores in use", scene.timelines(scenario).used(), bins)));
  }

  /** The peak of each scenario, then the mean of each. */
  public static DataTable queueLength(Scene scene, TimeBins bins) {
    List<Column> columns = new ArrayList<>();
    eachScenario(
        scene,
        columns,
        i -> peaks(scene, i, "peak jobs waiting", scene.timelines(i).waiting(), bins));
    eachScenario(
        scene,
        columns,
        i -> means(scene, i, "mean jobs waiting", scene.timelines(i).waiting(), bins));
    return table("Queue length", scene, bins, columns);
  }

  private static void eachScenario(Scene scene, List<Column> columns, IntFunction<Column> column) {
    IntStream.range(0, scene.size()).mapToObj(column).forEach(columns::add);
  }

  private static Column means(
      Scene scene, int scenario, String what, StepFunction level, TimeBins bins) {
    return column(
        scene, scenario, what, Unit.NUMBER, bins, span -> level.mean(span.from(), span.to()));
  }

  private static Column peaks(
      Scene scene, int scenario, String what, StepFunction level, TimeBins bins) {
    return column(
        scene, scenario, what, Unit.COUNT, bins, span -> level.peak(span.from(), span.to()));
  }

  /** Missing before the scenario's first job and after its last. */
  private static Column column(
      Scene scene,
      int scenario,
      String what,
      Unit unit,
      TimeBins bins,
      ToDoubleFunction<Span> value) {
    Span life = scene.get(scenario).index().span();
    return DoubleColumn.of(
        Breakdowns.of(scene.get(scenario), what, unit),
        bins.count(),
        bin -> {
          Span span = bins.get(bin).intersect(life);
          return span.length() == 0 ? Double.NaN : value.applyAsDouble(span);
        });
  }

  /** The mean wait of the compared jobs that arrived in each bin, per scenario. */
  public static DataTable meanWaits(Scene scene, TimeBins bins) {
    List<Column> columns = new ArrayList<>();
    eachScenario(
        scene,
        columns,
        scenario -> {
          Attempts attempts = scene.get(scenario).attempts();
          int[] rows = scene.rows(scenario, Scene.Scope.COMPARED);
          double[] waits = byArrival(attempts, rows, bins, attempts::waited);
          double[] counts = byArrival(attempts, rows, bins, row -> 1);
          return DoubleColumn.of(
              Breakdowns.of(scene.get(scenario), "mean wait", Unit.DURATION),
              bins.count(),
              bin -> waits[bin] / counts[bin]);
        });
    return table("Wait over time", scene, bins, columns);
  }

  public static DataTable arrivals(Scene scene, TimeBins bins) {
    double[] counts =
        byArrival(
            scene.get(scene.lead()).attempts(),
            scene.rows(scene.lead(), Scene.Scope.FILTERED),
            bins,
            row -> 1);
    return table("Arrivals", scene, bins, List.of(DoubleColumn.of(ARRIVALS, counts)));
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
  public static DataTable coresByClass(Scene scene, TimeBins bins, Grouping grouping) {
    Attempts attempts = scene.get(scene.lead()).attempts();
    IntUnaryOperator classes = grouping.classifier().on(scene, scene.lead());
    double[][] cores = new double[grouping.labels().size()][bins.count()];
    var all = new Span(bins.from(), bins.get(bins.count() - 1).to());
    for (int row : Rows.where(scene.rows(scene.lead(), Scene.Scope.FILTERED), attempts::started)) {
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
    return table("Cores in use", scene, bins, columns);
  }

  /** The seven days whose arrivals waited longest in total in the lead scenario. */
  public static Span worstWeek(Scene scene) {
    Span extent = scene.extent();
    long midnight =
        scene.clock().local(extent.from()).truncatedTo(ChronoUnit.DAYS).toInstant().toEpochMilli();
    var days =
        new TimeBins(midnight, Durations.DAY, (int) ((extent.to() - midnight) / Durations.DAY) + 7);
    Attempts attempts = scene.get(scene.lead()).attempts();
    double[] waits =
        byArrival(
            attempts,
            Rows.where(scene.rows(scene.lead(), Scene.Scope.FILTERED), attempts::started),
            days,
            attempts::waited);
    int worst =
        IntStream.rangeClosed(0, waits.length - 7)
            .boxed()
            .max(Comparator.comparingDouble(day -> StatUtils.sum(waits, day, 7)))
            .orElseThrow();
    // By the calendar, since a change to or from summer time shifts the bins by an hour.
    ZonedDateTime first = scene.clock().local(midnight).plusDays(worst);
    return new Span(
        first.toInstant().toEpochMilli(), first.plusWeeks(1).toInstant().toEpochMilli());
  }

  public static DataTable table(String title, Scene scene, TimeBins bins, List<Column> values) {
    Column times = LongColumn.of(TIME, bins.count(), bin -> bins.get(bin).from());
    return new DataTable(
        title, scene.clock(), Stream.concat(Stream.of(times), values.stream()).toList());
  }
}
