package org.schedwright.charts.internal;

import java.awt.Color;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.internal.Grouping;
import org.schedwright.analysis.internal.Pick;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.Span;
import org.schedwright.analysis.internal.TimeBins;
import org.schedwright.analysis.internal.TimeSeries;
import org.schedwright.model.Durations;
import org.schedwright.model.internal.result.Attempts;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/** Charts over the shared time axis. */
final class TimeCharts {
  private static final int STACKED_NAMES = 8;

  /** The jobs that belong to a bin. */
  @FunctionalInterface
  private interface Belonging {
    boolean test(Attempts attempts, int row, Span bin);
  }

  private static final Belonging ARRIVED =
      (attempts, row, bin) -> bin.contains(attempts.arrival()[row]);
  private static final Belonging RAN =
      (attempts, row, bin) ->
          attempts.started(row)
              && attempts.start()[row] < bin.to()
              && attempts.end()[row] > bin.from();
  private static final Belonging WAITED =
      (attempts, row, bin) ->
          attempts.started(row)
              && new Span(attempts.arrival()[row], attempts.start()[row]).intersect(bin).length()
                  > 0;

  private TimeCharts() {}

  private static Pick.Rule rule(Belonging belonging, Span bin) {
    return (scene, scenario) -> {
      Attempts attempts = scene.get(scenario).attempts();
      return row -> belonging.test(attempts, row, bin);
    };
  }

  static String per(TimeBins bins) {
    return " per " + Durations.format(bins.width());
  }

  static Figure coresInUse(Viewport view) {
    Scene scene = view.scene();
    TimeBins bins = view.bins(scene.size() > 2 ? 6 : 3);
    DataTable table = TimeSeries.coresInUse(scene, bins);
    List<Column> means = Series.block(table, scene.size(), 0);
    double top = Math.max(1, Style.range(Series.block(table, 3 * scene.size(), 0)).getMax());
    XYPlot plot =
        Style.timePlot(scene, ScaleAxis.of("Cores", Scale.linear(Unit.COUNT), 0, 1.06 * top));
    List<Color> colours = Palette.of(scene);
    Series.steps(
        plot,
        bins,
        Series.block(table, scene.size(), 1),
        colours.stream().map(colour -> Palette.tint(colour, 0.35)).toList(),
        Style.line(1));
    boolean oneMachine =
        scene.results().stream().map(result -> result.schedule().use().machine()).distinct().count()
            == 1;
    Series.steps(
        plot,
        bins,
        Series.block(table, scene.size(), 2),
        oneMachine ? Collections.nCopies(scene.size(), Palette.INK) : colours,
        Style.DASHED);
    Series.steps(plot, bins, means, colours, Style.line(1.3f));
    Style.legend(plot, scene);
    return figure(
        view,
        "Cores in use",
        "Mean" + per(bins) + "; faint: peak; dashed: capacity",
        plot,
        table,
        overlay(scene, plot, bins, means, "Running", Scene.Scope.FILTERED, RAN));
  }

  static Figure queueLength(Viewport view) {
    TimeBins bins = view.bins(view.scene().size() > 2 ? 6 : 2);
    return lines(
        view,
        bins,
        TimeSeries.queueLength(view.scene(), bins),
        "Jobs",
        "Peak" + per(bins),
        (plot, peaks) ->
            overlay(view.scene(), plot, bins, peaks, "Waiting", Scene.Scope.FILTERED, WAITED));
  }

  static Figure waits(Viewport view) {
    TimeBins bins = view.bins(6);
    return lines(
        view,
        bins,
        TimeSeries.meanWaits(view.scene(), bins),
        "Wait",
        "Mean of the jobs submitted" + per(bins),
        (plot, means) ->
            overlay(view.scene(), plot, bins, means, "Submitted", Scene.Scope.COMPARED, ARRIVED));
  }

  private static Figure lines(
      Viewport view,
      TimeBins bins,
      DataTable table,
      String axis,
      String subtitle,
      BiFunction<XYPlot, List<Column>, Figure.Probe> probe) {
    List<Column> values = Series.block(table, view.scene().size(), 0);
    XYPlot plot = Style.timePlot(view.scene(), Style.valueAxis(axis, values));
    Series.steps(plot, bins, values, Palette.of(view.scene()), Style.line(1.2f));
    Style.legend(plot, view.scene());
    return figure(view, table.title(), subtitle, plot, table, probe.apply(plot, values));
  }

  /** For columns that all belong to one scenario. A click leads to the jobs that ran then. */
  static Figure.Probe running(Scene scene, int scenario, TimeBins bins, List<Column> values) {
    return during(scene, scenario, bins, values, "Running ", RAN);
  }

  static Figure.Probe submitted(Scene scene, int scenario, TimeBins bins, List<Column> values) {
    return during(scene, scenario, bins, values, "Submitted ", ARRIVED);
  }

  private static Figure.Probe during(
      Scene scene,
      int scenario,
      TimeBins bins,
      List<Column> values,
      String verb,
      Belonging belonging) {
    return (time, level) -> {
      int bin = bins.indexOf((long) time);
      String when = bins.get(bin).format(scene.clock());
      return bin < 0
          ? Optional.empty()
          : Optional.of(
              new Hit.OfJobs(
                  Series.tooltip(when, values, bin),
                  new Pick(
                      verb + when,
                      scene.get(scenario).name(),
                      Scene.Scope.FILTERED,
                      rule(belonging, bins.get(bin)))));
    };
  }

  private static Figure.Probe overlay(
      Scene scene,
      XYPlot plot,
      TimeBins bins,
      List<Column> values,
      String verb,
      Scene.Scope scope,
      Belonging belonging) {
    return (time, level) -> {
      int bin = bins.indexOf((long) time);
      String when = bins.get(bin).format(scene.clock());
      return Series.nearest(plot, values, bin, level).stream()
          .<Hit>mapToObj(
              scenario ->
                  new Hit.OfJobs(
                      Series.tooltip(when, values, bin),
                      new Pick(
                          verb + " " + when,
                          scene.get(scenario).name(),
                          scope,
                          rule(belonging, bins.get(bin)))))
          .findFirst();
    };
  }

  /** Columns of any meaning. A click leads to the jobs that one scenario was given then. */
  static Figure steps(
      Viewport view,
      TimeBins bins,
      DataTable table,
      ScaleAxis axis,
      List<Column> values,
      List<Color> colours,
      String subtitle,
      int scenario) {
    XYPlot plot = Style.timePlot(view.scene(), axis);
    Series.steps(plot, bins, values, colours, Style.line(1.3f));
    Style.legend(plot, values, colours);
    return figure(
        view,
        table.title(),
        subtitle,
        plot,
        table,
        submitted(view.scene(), scenario, bins, values));
  }

  static Figure arrivals(Viewport view) {
    Scene scene = view.scene();
    ScenarioResult lead = scene.get(scene.lead());
    TimeBins bins = view.bins(2);
    DataTable table = TimeSeries.arrivals(scene, bins);
    List<Column> counts = Series.block(table, 1, 0);
    XYPlot plot = Style.timePlot(scene, Style.valueAxis("Jobs", counts));
    Series.stack(plot, bins, counts, List.of(Palette.of(lead)));
    return figure(
        view,
        "Arrivals",
        "Jobs submitted" + per(bins) + " in " + lead.name(),
        plot,
        table,
        submitted(scene, scene.lead(), bins, counts));
  }

  static Figure coresBy(Viewport view, Field field) {
    Scene scene = view.scene();
    ScenarioResult lead = scene.get(scene.lead());
    TimeBins bins = view.bins(3);
    Grouping grouping = Grouping.byTopNames(scene, field, STACKED_NAMES, true);
    DataTable table = TimeSeries.coresByClass(scene, bins, grouping);
    List<Column> classes = Series.block(table, grouping.labels().size(), 0);
    int capacity = lead.schedule().capacity();
    double peak =
        IntStream.range(0, bins.count())
            .mapToDouble(bin -> classes.stream().mapToDouble(column -> column.number(bin)).sum())
            .max()
            .orElse(0);
    XYPlot plot =
        Style.timePlot(
            scene,
            ScaleAxis.of("Cores", Scale.linear(Unit.COUNT), 0, 1.06 * Math.max(capacity, peak)));
    List<Color> colours =
        IntStream.range(0, classes.size())
            .mapToObj(i -> i == classes.size() - 1 ? Palette.OTHERS : Palette.series(i + 1))
            .toList();
    Series.stack(plot, bins, classes, colours);
    plot.addRangeMarker(new ValueMarker(capacity, Palette.INK, Style.DASHED));
    IntStream.range(0, classes.size())
        .filter(i -> Style.range(List.of(classes.get(i))).getMax() > 0)
        .forEach(i -> Style.legend(plot, grouping.labels().get(i), colours.get(i)));
    return figure(
        view,
        "Cores in use by " + field.id(),
        lead.name() + "; mean" + per(bins) + "; dashed: capacity",
        plot,
        table,
        stacked(scene, bins, grouping, classes));
  }

  private static Figure.Probe stacked(
      Scene scene, TimeBins bins, Grouping grouping, List<Column> classes) {
    return (time, level) -> {
      int bin = bins.indexOf((long) time);
      double top = 0;
      for (int group = 0; bin >= 0 && group < classes.size(); group++) {
        top += classes.get(group).number(bin);
        if (level < top) {
          Pick all = grouping.pick(group, scene.get(scene.lead()).name(), Scene.Scope.FILTERED);
          String label = all.label() + ", running " + bins.get(bin).format(scene.clock());
          return Optional.of(
              new Hit.OfJobs(
                  label + "\nMean cores: " + classes.get(group).format(bin, scene.clock()),
                  new Pick(
                      label,
                      all.scenario(),
                      all.scope(),
                      (shown, index) ->
                          all.rule()
                              .on(shown, index)
                              .and(rule(RAN, bins.get(bin)).on(shown, index)))));
        }
      }
      return Optional.empty();
    };
  }

  static Figure figure(
      Viewport view,
      String title,
      String subtitle,
      XYPlot plot,
      DataTable table,
      Figure.Probe probe) {
    markSelected(view, plot);
    return new Figure(
        Style.chart(title, Style.subtitle(subtitle, view.scene(), true), plot),
        () -> table,
        true,
        probe);
  }

  /** Shades the selected job's life, from its arrival to its end. */
  private static void markSelected(Viewport view, XYPlot plot) {
    ScenarioResult lead = view.scene().get(view.scene().lead());
    Attempts attempts = lead.attempts();
    view.selected().stream()
        .mapToInt(key -> lead.index().find(key).orElse(-1))
        .filter(row -> row >= 0 && attempts.started(row))
        .forEach(
            row ->
                plot.addDomainMarker(
                    new IntervalMarker(
                        attempts.arrival()[row],
                        attempts.end()[row],
                        Palette.INK,
                        Style.LINE,
                        Palette.INK,
                        Style.LINE,
                        0.18f)));
  }
}
