package org.schedwright.usage.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ResultTable;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/** What jobs used of what they asked for, and who left most unused. */
public final class Efficiency extends AbstractPlugin implements Analysis {
  static final String VIEW = "Waste";
  static final Metric FAILED =
      new Metric(
          "failedCoreHours",
          "Failed core-hours",
          Unit.NUMBER,
          Metric.Better.NEITHER,
          "The work of the jobs that failed, by the log.");
  static final Metric TIMED_OUT =
      new Metric(
          "timedOutCoreHours",
          "Timed-out core-hours",
          Unit.NUMBER,
          Metric.Better.NEITHER,
          "The work of the jobs that were killed at their time limit, by the log.");
  private static final int MOST = 1000;

  public Efficiency() {
    super("efficiency", "Efficiency", "What jobs used of what they asked for.");
  }

  @Override
  public int listPosition() {
    return 95;
  }

  @Override
  public Map<Metric, Double> measure(FilteredResults results, int scenario) {
    var waste = new Waste(results.get(scenario).schedule());
    Map<Metric, Double> values = new LinkedHashMap<>();
    int[] rows = results.rows(scenario, FilteredResults.Scope.SUBMITTED);
    waste.kinds.forEach(kind -> values.put(kind.efficiency, waste.of(kind, rows).efficiency()));
    if (waste.knowsStates()) {
      values.put(FAILED, waste.lost(JobFields.FAILED, rows));
      values.put(TIMED_OUT, waste.lost(JobFields.TIMED_OUT, rows));
    }
    return values;
  }

  @Override
  public List<String> notes(FilteredResults results) {
    return results.all().stream()
            .anyMatch(result -> Waste.isUpperBound(Waste.Kind.GPUS, result.jobs()))
        ? List.of(Waste.PEAK_ONLY)
        : List.of();
  }

  /** For the lead scenario, by the first kind of waste that the log shows, falling. */
  static DataTable by(FilteredResults results, Field field) {
    var waste = new Waste(results.get(results.lead()).schedule());
    if (waste.kinds.isEmpty()) {
      throw new InputException(
          "This log records neither what its jobs used nor their time limits.");
    }
    Grouping grouping = Grouping.byTopNames(results, field, MOST, false);
    List<int[]> rows =
        results.split(grouping).stream()
            .map(part -> part.rows(results.lead(), FilteredResults.Scope.SUBMITTED))
            .toList();
    TableOf<Integer> table =
        TableOf.range(rows.size()).text(grouping.field(), grouping.labels()::get);
    for (Waste.Kind kind : waste.kinds) {
      List<Waste.Sums> sums = rows.stream().map(own -> waste.of(kind, own)).toList();
      table
          .number(kind.wasted, group -> sums.get(group).unused())
          .number(kind.efficiency.field(), group -> sums.get(group).efficiency());
    }
    if (waste.knowsStates()) {
      table
          .number(FAILED.field(), group -> waste.lost(JobFields.FAILED, rows.get(group)))
          .number(TIMED_OUT.field(), group -> waste.lost(JobFields.TIMED_OUT, rows.get(group)));
    }
    DataTable all = table.build("Waste by " + field.id(), results.clock());
    return all.select(Rows.sorted(Rows.all(all.size()), all.columns().get(1), true));
  }

  @Override
  public List<ResultTable> tables() {
    return Stream.of(JobFields.USER, JobFields.ACCOUNT)
        .map(
            field ->
                ResultTable.of(
                        new Place(VIEW, "By " + field.label()),
                        (results, progress) ->
                            new ResultTable.Content(
                                "In "
                                    + results.get(results.lead()).name()
                                    + ", for the jobs that report their use.",
                                by(results, field)))
                    .exportedAs("waste by " + field.id()))
        .toList();
  }
}
