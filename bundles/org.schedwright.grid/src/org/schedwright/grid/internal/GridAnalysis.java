package org.schedwright.grid.internal;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.JobAnalysis;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ResultTable;
import org.schedwright.grid.internal.analysis.GridFigures;
import org.schedwright.grid.internal.analysis.GridTables;
import org.schedwright.grid.internal.analysis.LifeCycles;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;

/** Measures a grid's broker and sites. */
public final class GridAnalysis extends AbstractPlugin implements Analysis {
  private static final String VIEW = "Sites";

  public GridAnalysis() {
    super("grid", "Grids", "Turnaround, overhead and success, and the load on each site.");
  }

  @Override
  public int listPosition() {
    return 30;
  }

  @Override
  public Map<Metric, Double> measure(FilteredResults results, int scenario) {
    return GridHistory.of(results.get(scenario).schedule()).isPresent()
        ? GridFigures.of(results, scenario).metrics()
        : Map.of();
  }

  @Override
  public List<ResultTable> tables() {
    return List.of(
        ResultTable.of(
                new Place(VIEW, "Sites", 1),
                (results, progress) -> ofLead(results, GridTables::sites))
            .exportedAs("sites"),
        ResultTable.of(
            new Place(VIEW, "Time per State", 2),
            (results, progress) -> new ResultTable.Content("", new GridTables(results).states())),
        ResultTable.of(
            new Place(VIEW, "Batches", 3),
            (results, progress) -> ofLead(results, GridTables::batches)));
  }

  private static ResultTable.Content ofLead(
      FilteredResults results, Function<GridTables, DataTable> table) {
    var tables = new GridTables(results);
    return new ResultTable.Content(
        "In " + results.get(tables.lead()).name() + ".", table.apply(tables));
  }

  @Override
  public List<Metric> headlines() {
    return List.of(GridFigures.TURNAROUND, Metrics.MAKESPAN);
  }

  @Override
  public List<String> views(FilteredResults results) {
    return results.all().stream().anyMatch(result -> GridHistory.of(result.schedule()).isPresent())
        ? List.of("Grid", VIEW)
        : List.of();
  }

  /** Each job's site, and its time in each state. */
  public static final class OfJobs extends AbstractPlugin implements JobAnalysis {
    public OfJobs() {
      super("grid", "Life cycles", "Each job's site, and its time in each state.");
    }

    @Override
    public int listPosition() {
      return 30;
    }

    @Override
    public List<Column> columns(IndexedSchedule index) {
      return GridHistory.of(index.schedule()).isPresent()
          ? LifeCycles.of(index).columns()
          : List.of();
    }
  }
}
