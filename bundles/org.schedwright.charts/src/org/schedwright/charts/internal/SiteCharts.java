package org.schedwright.charts.internal;

import java.awt.Color;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.Shares;
import org.schedwright.analysis.internal.TimeBins;
import org.schedwright.analysis.internal.TimeSeries;
import org.schedwright.analysis.internal.WaitCauses;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.WaitCause;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** A site's resources, its accounts, and the causes of its waits. */
final class SiteCharts {
  private SiteCharts() {}

  static Figure resources(Viewport view) {
    Scene scene = view.scene();
    TimeBins bins = view.bins(5);
    DataTable table = TimeSeries.resources(scene, bins);
    List<Column> parts = Series.values(table);
    List<Color> colours = IntStream.rangeClosed(1, parts.size()).mapToObj(Palette::series).toList();
    XYPlot plot =
        Style.timePlot(scene, ScaleAxis.of("In use", Scale.linear(Unit.FRACTION), 0, 1.04));
    Series.steps(plot, bins, parts, colours, Style.line(1.3f));
    Style.legend(plot, parts, colours);
    return new Figure(
        Style.chart(
            table.title(),
            scene.get(scene.lead()).name() + "; all jobs; mean" + TimeCharts.per(bins),
            plot),
        () -> table,
        true,
        TimeCharts.running(scene, scene.lead(), bins, parts));
  }

  static Figure shares(Viewport view) {
    Scene scene = view.scene();
    Shares shares = Shares.of(scene, view.rows());
    List<Column> usage = shares.table().columns().subList(2, scene.size() + 2);
    Column entitled = shares.table().columns().get(1);
    List<Column> all = Series.block(shares.table(), scene.size() + 1, 0);
    Series.requireValues(usage);
    XYPlot plot =
        Style.plot(
            ScaleAxis.categories(shares.grouping().name(), shares.grouping().labels()),
            ScaleAxis.of(
                "Part of all core time used",
                Scale.linear(Unit.FRACTION),
                0,
                1.06 * Style.range(all).getMax()));
    Style.layOnSide(plot);
    plot.setDomainGridlinesVisible(false);
    Series.bars(plot, entitled, bar -> Palette.GRID);
    Series.markers(plot, usage, Palette.of(scene), false);
    Style.legend(plot, "Share", Palette.OTHERS);
    Style.legend(plot, scene);
    String remark =
        scene.get(scene.lead()).schedule().use().machine().associations().isEmpty()
            ? "The platform lists no accounts, so shares are equal"
            : "";
    return new Figure(
        Style.chart(shares.table().title(), Style.subtitle(remark, scene, false), plot),
        shares::table,
        false,
        Series.byClass(
            shares.grouping(), scene.get(scene.lead()).name(), Scene.Scope.FILTERED, all));
  }

  static Figure causes(Viewport view) {
    Scene scene = view.scene();
    DataTable means = WaitCauses.totals(scene, true, view.progress());
    List<Column> causes = Series.values(means);
    Series.requireValues(causes);
    List<String> names = ((TextColumn) means.columns().get(0)).names();
    List<Color> colours =
        causes.stream()
            .map(
                cause ->
                    Palette.cause(WaitCause.valueOf(cause.field().id().toUpperCase(Locale.ROOT))))
            .toList();
    XYPlot plot = Series.stackedBars("Scenario", names, "Mean per job", causes, colours);
    return new Figure(
        Style.chart(means.title(), Style.subtitle("", scene, false), plot),
        () -> WaitCauses.totals(scene, false, Progress.NONE),
        false,
        Series.byScenario(
            names,
            ", per job",
            causes,
            "Waited",
            (shown, index) ->
                row ->
                    shown.get(index).attempts().started(row)
                        && shown.get(index).attempts().waited(row) > 0));
  }
}
