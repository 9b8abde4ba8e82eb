package org.schedwright.grid.internal.charts;

import java.awt.Color;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.PaintScaleLegend;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Figure;
import org.schedwright.charts.HeatMaps;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.TimePlots;
import org.schedwright.charts.Viewport;
import org.schedwright.grid.internal.analysis.GridFigures;
import org.schedwright.grid.internal.analysis.GridTables;
import org.schedwright.grid.internal.analysis.LifeCycles;
import org.schedwright.grid.internal.analysis.SiteUse;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** The sites of a grid. */
final class GridSiteCharts {
  private static final int PIXELS_PER_SITE = 7;

  private GridSiteCharts() {}

  private static Pick sentTo(FilteredResults results, int scenario, String site) {
    return new Pick(
        "Sent to " + site,
        results.get(scenario).name(),
        FilteredResults.Scope.SUBMITTED,
        (shown, index) ->
            JobColumns.of(shown.get(index).index())
                .find(LifeCycles.SITE.id())
                .map(TextColumn.class::cast)
                .<IntPredicate>map(sites -> row -> sites.get(row).equals(site))
                .orElse(row -> false));
  }

  static Figure heatMap(Viewport view, boolean queues) {
    FilteredResults results = view.results();
    var tables = new GridTables(results);
    int lead = tables.lead();
    TimeBins bins = TimeBins.of(tables.busy(), results.clock(), view.width() / 5);
    SiteUse use = GridFigures.of(results, lead).sites(bins);
    List<Integer> sites = use.largest(Math.max(4, (view.height() - 70) / PIXELS_PER_SITE));
    int across = bins.count();
    IntFunction<String> name = cell -> use.sites().get(sites.get(cell / across)).name();
    DataTable table = use.overTime(sites, queues, results.clock());
    Column values = table.columns().get(2);
    requireSizes(List.of(values));
    ScaleAxis shades =
        ScaleAxis.of(
            values.field().label(),
            queues ? Scale.logarithmic(Unit.COUNT) : Scale.linear(Unit.FRACTION),
            0,
            Math.max(1, Style.range(List.of(values)).getMax()));
    XYPlot plot =
        Style.plot(
            ScaleAxis.time(tables.busy(), results.clock()),
            ScaleAxis.categories(
                "Site", sites.stream().map(site -> use.sites().get(site).name()).toList()));
    PaintScaleLegend legend = shade(plot, bins, values, shades);
    String which =
        sites.size() < use.sites().size()
            ? "; the largest " + sites.size() + " of " + use.sites().size() + " sites"
            : "";
    JFreeChart chart =
        Style.chart(
            table.title(), Style.subtitle(results.get(lead).name() + which, results, true), plot);
    chart.addSubtitle(legend);
    return new Figure(
        chart,
        () -> table,
        !results.window().equals(Span.ALWAYS),
        (time, place) -> {
          int cell = HeatMaps.cell(bins.indexOf((long) time), place, across, table.size());
          return Optional.of(
              new Hit.OfJobs(
                  Series.tooltip(
                      name.apply(cell) + "\n" + bins.get(cell % across).format(results.clock()),
                      List.of(values),
                      cell),
                  sentTo(results, lead, name.apply(cell))));
        });
  }

  /** A row of cells for each site, from the top. */
  private static PaintScaleLegend shade(
      XYPlot plot, TimeBins bins, Column values, ScaleAxis shades) {
    plot.getRangeAxis().setInverted(true);
    plot.setDomainGridlinesVisible(false);
    plot.setRangeGridlinesVisible(false);
    int[] cells = Rows.all(values.size());
    return HeatMaps.cells(
        plot,
        new double[][] {
          Rows.values(cells, cell -> bins.get(cell % bins.count()).from() + bins.width() / 2.0),
          Rows.values(cells, cell -> cell / bins.count()),
          Rows.values(cells, cell -> shades.position(values.number(cell)))
        },
        bins.width(),
        1,
        shades);
  }

  static Figure imbalance(Viewport view) {
    var tables = new GridTables(view.results());
    TimeBins bins = view.bins(6);
    DataTable table = tables.imbalance(bins);
    List<Column> values = Series.values(table);
    requireSizes(values);
    return TimePlots.steps(
        view,
        bins,
        table,
        ScaleAxis.of(
            "Imbalance",
            Scale.linear(Unit.FRACTION),
            0,
            Math.max(0.01, 1.06 * Style.range(values).getMax())),
        values,
        GridCharts.colours(view.results(), tables),
        "The standard deviation of the sites' utilisation" + TimePlots.per(bins),
        tables.lead());
  }

  static Figure capability(Viewport view) {
    FilteredResults results = view.results();
    var tables = new GridTables(results);
    DataTable all = tables.sites();
    DataTable shown = all.select(Rows.all(Math.min(all.size(), view.rows())));
    Column cores = shown.column("cores");
    List<Column> both =
        Stream.of("speed", "trueSpeed")
            .<Column>map(
                id ->
                    DoubleColumn.of(
                        new Field(id, id.equals("speed") ? "Nominal" : "True", Unit.NUMBER, ""),
                        shown.size(),
                        row -> cores.number(row) * shown.column(id).number(row)))
            .toList();
    requireSizes(both);
    List<String> names =
        IntStream.range(0, shown.size())
            .mapToObj(row -> shown.columns().get(0).format(row, shown.clock()))
            .toList();
    XYPlot plot =
        Style.plot(
            ScaleAxis.categories("Site", names),
            ScaleAxis.of(
                "Cores × speed", Scale.linear(Unit.NUMBER), 0, 1.04 * Style.range(both).getMax()));
    Style.layOnSide(plot);
    plot.setDomainGridlinesVisible(false);
    List<Color> colours = List.of(Palette.OTHERS, Palette.of(results.get(tables.lead())));
    IntStream.range(0, 2).forEach(i -> Series.bars(plot, both.get(i), bar -> colours.get(i)));
    Style.legend(plot, both, colours);
    return new Figure(
        Style.chart(
            "Nominal and true capability",
            results.get(tables.lead()).name() + "; under the mean background load",
            plot),
        () -> all,
        false,
        (place, level) ->
            Optional.of((int) Math.max(0, Math.min(names.size() - 1, Math.round(place))))
                .map(
                    row ->
                        new Hit.OfJobs(
                            Series.tooltip(names.get(row), both, row),
                            sentTo(results, tables.lead(), names.get(row)))));
  }

  private static void requireSizes(List<Column> shares) {
    if (Style.range(shares).getCount() == 0) {
      throw new InputException("The log does not give the sites' sizes.");
    }
  }
}
