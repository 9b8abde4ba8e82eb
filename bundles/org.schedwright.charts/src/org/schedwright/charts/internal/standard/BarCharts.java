package org.schedwright.charts.internal.standard;

import java.awt.Color;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.internal.groups.Breakdowns;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.Viewport;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;

/** One scenario's jobs, a bar per class. */
public final class BarCharts {
  /** What a chart's bars stand for. */
  private record Bars(
      FilteredResults results,
      int scenario,
      FilteredResults.Scope scope,
      Grouping grouping,
      DataTable table) {
    Column values() {
      return table.columns().get(1);
    }

    Figure figure(String title, String subtitle, IntFunction<Color> colour) {
      List<Column> values = List.of(values());
      Series.requireValues(values);
      DoubleSummaryStatistics range = Style.range(values);
      Field field = values().field();
      double margin = 0.04 * (Math.max(0, range.getMax()) - Math.min(0, range.getMin()));
      XYPlot plot =
          Style.plot(
              ScaleAxis.categories(grouping.name(), grouping.labels()),
              ScaleAxis.of(
                  field.label(),
                  Scale.linear(field.unit()),
                  range.getMin() < 0 ? range.getMin() - margin : 0,
                  Math.max(0, range.getMax()) + margin));
      plot.setDomainGridlinesVisible(false);
      Style.layOnSide(plot);
      Series.bars(plot, values(), colour);
      return new Figure(
          Style.chart(title, Style.subtitle(subtitle, results, false), plot),
          () -> table,
          false,
          Series.byClass(
              grouping,
              results.get(scenario).name(),
              scope,
              table.columns().subList(1, table.columns().size())));
    }
  }

  private BarCharts() {}

  public static Figure counts(String title, Viewport view, Grouping grouping) {
    FilteredResults results = view.results();
    return workload(
        title,
        results,
        grouping,
        Breakdowns.counts(results, results.lead(), FilteredResults.Scope.SUBMITTED, grouping));
  }

  static Figure accuracy(Viewport view) {
    if (!view.results().get(view.results().lead()).jobs().has(JobFields.LIMIT)) {
      throw new InputException("This log does not record time limits.");
    }
    return counts("Request accuracy", view, Breakdowns.byAccuracy());
  }

  static Figure topUsers(Viewport view) {
    Grouping users = Grouping.byTopNames(view.results(), JobFields.USER, view.rows(), false);
    return workload("Top users", view.results(), users, Breakdowns.usage(view.results(), users));
  }

  private static Figure workload(
      String title, FilteredResults results, Grouping grouping, DataTable table) {
    ScenarioResult lead = results.get(results.lead());
    return new Bars(results, results.lead(), FilteredResults.Scope.SUBMITTED, grouping, table)
        .figure(title, "The workload of " + lead.name(), bar -> Palette.of(lead));
  }

  static Figure winnersAndLosers(Viewport view) {
    FilteredResults results = view.results();
    String against = against(results);
    Grouping users = Breakdowns.winnersAndLosers(results, view.rows());
    if (users.labels().isEmpty()) {
      throw new InputException(
          "No user's wait differs: " + against + ". Change a setting in the What-if view.");
    }
    var bars =
        new Bars(
            results,
            results.challenger(),
            FilteredResults.Scope.COMPARED,
            users,
            Breakdowns.waitChanges(results, users));
    double gain = -bars.values().number(0);
    String winner =
        gain > 0
            ? "User "
                + users.labels().get(0)
                + " gains most in total: "
                + Durations.format(gain)
                + " less"
            : "No user gains";
    Column lost = Breakdowns.waitChanges(results, users).column(Breakdowns.LOST.id());
    int worst =
        IntStream.range(0, lost.size())
            .reduce((a, b) -> lost.number(b) > lost.number(a) ? b : a)
            .orElseThrow();
    String loser =
        "User "
            + users.labels().get(worst)
            + " loses "
            + Unit.count((long) lost.number(worst), "job")
            + ", counted as waiting to the end";
    return bars.figure(
        "Winners and losers",
        against + ". " + (lost.number(worst) > 0 ? loser : winner),
        bar -> bars.values().number(bar) < 0 ? Palette.BLUE : Palette.VERMILION);
  }

  static Figure waitChanges(Viewport view) {
    FilteredResults results = view.results();
    String against = against(results);
    Grouping changes = Breakdowns.byChange();
    int middle = changes.labels().size() / 2;
    List<Color> colours = List.of(Palette.BLUE, Palette.OTHERS, Palette.VERMILION);
    return new Bars(
            results,
            results.challenger(),
            FilteredResults.Scope.COMPARED,
            changes,
            Breakdowns.counts(
                results, results.challenger(), FilteredResults.Scope.COMPARED, changes))
        .figure(
            "Change in each job's wait",
            against,
            bar -> colours.get(1 + Integer.signum(bar - middle)));
  }

  private static String against(FilteredResults results) {
    if (results.size() < 2) {
      throw new InputException(
          "This chart compares two scenarios. Tick another, or duplicate this one.");
    }
    return results.get(results.challenger()).name()
        + " against "
        + results.get(results.baseline()).name();
  }
}
