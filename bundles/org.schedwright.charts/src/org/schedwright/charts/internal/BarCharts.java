package org.schedwright.charts.internal;

import java.awt.Color;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.internal.Breakdowns;
import org.schedwright.analysis.internal.Grouping;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;

/** One scenario's jobs, a bar per class. */
final class BarCharts {
  /** What a chart's bars stand for. */
  private record Bars(
      Scene scene, int scenario, Scene.Scope scope, Grouping grouping, DataTable table) {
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
          Style.chart(title, Style.subtitle(subtitle, scene, false), plot),
          () -> table,
          false,
          Series.byClass(
              grouping,
              scene.get(scenario).name(),
              scope,
              table.columns().subList(1, table.columns().size())));
    }
  }

  private BarCharts() {}

  static Figure counts(String title, Viewport view, Grouping grouping) {
    Scene scene = view.scene();
    return workload(
        title,
        scene,
        grouping,
        Breakdowns.counts(scene, scene.lead(), Scene.Scope.SUBMITTED, grouping));
  }

  static Figure accuracy(Viewport view) {
    if (!view.scene().get(view.scene().lead()).jobs().has(JobFields.LIMIT)) {
      throw new InputException("This log does not record time limits.");
    }
    return counts("Request accuracy", view, Grouping.byAccuracy());
  }

  static Figure topUsers(Viewport view) {
    Grouping users = Grouping.byTopNames(view.scene(), JobFields.USER, view.rows(), false);
    return workload("Top users", view.scene(), users, Breakdowns.usage(view.scene(), users));
  }

  private static Figure workload(String title, Scene scene, Grouping grouping, DataTable table) {
    ScenarioResult lead = scene.get(scene.lead());
    return new Bars(scene, scene.lead(), Scene.Scope.SUBMITTED, grouping, table)
        .figure(title, "The workload of " + lead.name(), bar -> Palette.of(lead));
  }

  static Figure winnersAndLosers(Viewport view) {
    Scene scene = view.scene();
    String against = against(scene);
    Grouping users = Breakdowns.winnersAndLosers(scene, view.rows());
    if (users.labels().isEmpty()) {
      throw new InputException(
          "No user's wait differs: " + against + ". Change a setting in the What-if view.");
    }
    var bars =
        new Bars(
            scene,
            scene.challenger(),
            Scene.Scope.COMPARED,
            users,
            Breakdowns.waitChanges(scene, users));
    double gain = -bars.values().number(0);
    String winner =
        gain > 0
            ? "User "
                + users.labels().get(0)
                + " gains most: "
                + Durations.format(gain)
                + " less in all"
            : "No user gains";
    Column lost = Breakdowns.waitChanges(scene, users).column(Breakdowns.LOST.id());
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
    Scene scene = view.scene();
    String against = against(scene);
    Grouping changes = Grouping.byChange();
    int middle = changes.labels().size() / 2;
    List<Color> colours = List.of(Palette.BLUE, Palette.OTHERS, Palette.VERMILION);
    return new Bars(
            scene,
            scene.challenger(),
            Scene.Scope.COMPARED,
            changes,
            Breakdowns.counts(scene, scene.challenger(), Scene.Scope.COMPARED, changes))
        .figure(
            "Change in each job's wait",
            against,
            bar -> colours.get(1 + Integer.signum(bar - middle)));
  }

  private static String against(Scene scene) {
    if (scene.size() < 2) {
      throw new InputException(
          "This chart compares two scenarios. Tick another, or duplicate this one.");
    }
    return scene.get(scene.challenger()).name() + " against " + scene.get(scene.baseline()).name();
  }
}
