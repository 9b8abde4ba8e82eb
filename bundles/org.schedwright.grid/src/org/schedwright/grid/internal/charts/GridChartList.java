package org.schedwright.grid.internal.charts;

import java.util.List;
import java.util.stream.Stream;
import org.schedwright.analysis.Place;
import org.schedwright.charts.Chart;
import org.schedwright.model.plugin.PluginGroup;

/** The charts of a grid, in the order of the report. */
public final class GridChartList extends PluginGroup {
  private static final String VIEW = "Grid";

  public GridChartList() {
    super(Chart.class, 30);
  }

  @Override
  protected List<Chart> create() {
    return Stream.concat(ofBroker().stream(), ofSites().stream()).toList();
  }

  private static List<Chart> ofBroker() {
    var states = new Place(VIEW, "States", 1);
    return List.of(
        Chart.of(
            "time-per-state",
            "Time in each state",
            "Where a job's time goes between its submission and its output.",
            states,
            GridCharts::states),
        Chart.of(
            "latency",
            "Latency distribution",
            "The share of jobs that were done within each overhead. A higher line is better.",
            states,
            GridCharts::latencies),
        Chart.of(
            "overhead",
            "Overhead against run time",
            "What the grid adds to each job, against its own run time.",
            new Place(VIEW, "Load", 3),
            GridCharts::overheads),
        Chart.of(
            "throughput",
            "Throughput against offered load",
            "Whether the broker keeps up with what it is sent.",
            new Place(VIEW, "Load", 2),
            GridCharts::throughput));
  }

  private static List<Chart> ofSites() {
    var balance = new Place(VIEW, "Balance", 6);
    return List.of(
        Chart.of(
            "site-utilisation",
            "Utilisation by site",
            "How full each site was, over time.",
            new Place(VIEW, "Site Use", 4),
            view -> GridSiteCharts.heatMap(view, false)),
        Chart.of(
            "site-queues",
            "Queues by site",
            "How many jobs waited at each site, over time.",
            new Place(VIEW, "Site Queues", 5),
            view -> GridSiteCharts.heatMap(view, true)),
        Chart.of(
            "imbalance",
            "Imbalance",
            "How unevenly the sites were loaded, over time.",
            balance,
            GridSiteCharts::imbalance),
        Chart.of(
            "capability",
            "Nominal and true capability",
            "What each site offers on paper, and under its background load.",
            balance,
            GridSiteCharts::capability),
        Chart.of(
            "failures",
            "Success and failure",
            "How many jobs succeeded at once, after retries, or not at all.",
            new Place(VIEW, "Failures", 7),
            GridCharts::failures),
        Chart.of(
            "life-line",
            "Life line",
            "One job's way through the broker and the sites.",
            new Place(VIEW, "Life Line", 8),
            GridCharts::lifeLine));
  }
}
