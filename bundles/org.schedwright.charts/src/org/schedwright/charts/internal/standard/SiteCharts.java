package org.schedwright.charts.internal.standard;

import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.internal.groups.Shares;
import org.schedwright.analysis.internal.time.TimeSeries;
import org.schedwright.analysis.internal.time.WeeklyPattern;
import org.schedwright.analysis.internal.waits.WaitCauses;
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
import org.schedwright.model.Progress;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** A site's resources, its accounts, its week, and the causes of its waits. */
public final class SiteCharts {
  private SiteCharts() {}

  static Figure resources(Viewport view) {
    FilteredResults results = view.results();
    TimeBins bins = view.bins(5);
    DataTable table = TimeSeries.resources(results, bins);
    List<Column> parts = Series.values(table);
    List<Color> colours = IntStream.rangeClosed(1, parts.size()).mapToObj(Palette::series).toList();
    XYPlot plot =
        Style.timePlot(results, ScaleAxis.of("In use", Scale.linear(Unit.FRACTION), 0, 1.04));
    Series.steps(plot, bins, parts, colours, Style.line(1.3f));
    Style.legend(plot, parts, colours);
    return new Figure(
        Style.chart(
            table.title(),
            results.get(results.lead()).name() + "; all jobs; mean" + TimePlots.per(bins),
            plot),
        () -> table,
        true,
        TimePlots.running(results, results.lead(), bins, parts));
  }

  static Figure shares(Viewport view) {
    FilteredResults results = view.results();
    Shares shares = Shares.of(results, view.rows());
    List<Column> usage = shares.table().columns().subList(2, results.size() + 2);
    Column entitled = shares.table().columns().get(1);
    List<Column> all = Series.block(shares.table(), results.size() + 1, 0);
    Series.requireValues(usage);
    XYPlot plot =
        Style.plot(
            ScaleAxis.categories(shares.grouping().name(), shares.grouping().labels()),
            ScaleAxis.of(
                "Part of all that was billed",
                Scale.linear(Unit.FRACTION),
                0,
                1.06 * Style.range(all).getMax()));
    Style.layOnSide(plot);
    plot.setDomainGridlinesVisible(false);
    Series.bars(plot, entitled, bar -> Palette.GRID);
    Series.markers(plot, usage, Palette.of(results), false);
    Style.legend(plot, "Share", Palette.OTHERS);
    Style.legend(plot, results);
    String remark =
        results.get(results.lead()).schedule().use().machine().associations().isEmpty()
            ? "The platform lists no accounts, so shares are equal"
            : "";
    return new Figure(
        Style.chart(shares.table().title(), Style.subtitle(remark, results, false), plot),
        shares::table,
        false,
        Series.byClass(
            shares.grouping(),
            results.get(results.lead()).name(),
            FilteredResults.Scope.FILTERED,
            all));
  }

  static Figure causes(Viewport view) {
    FilteredResults results = view.results();
    DataTable means = WaitCauses.totals(results, true, view.progress());
    Series.requireValues(Series.values(means));
    List<String> names = ((TextColumn) means.columns().get(0)).names();
    List<Column> limits = WaitCauses.byLimit(results, 3, view.progress());
    List<Column> causes = new ArrayList<>();
    List<Color> colours = new ArrayList<>();
    for (Column column : Series.values(means)) {
      WaitCause cause = WaitCause.valueOf(column.field().id().toUpperCase(Locale.ROOT));
      List<Column> pieces = cause == WaitCause.LIMIT ? named(column, limits) : List.of(column);
      causes.addAll(pieces);
      IntStream.range(0, pieces.size())
          .forEach(i -> colours.add(Palette.tint(colour(cause), 1 - 0.22 * i)));
    }
    XYPlot plot = Series.stackedBars("Scenario", names, "Mean per job", causes, colours);
    return new Figure(
        Style.chart(means.title(), Style.subtitle("", results, false), plot),
        () -> WaitCauses.totals(results, false, Progress.NONE),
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

  /** The named limits, and then what is left of all limits. */
  private static List<Column> named(Column all, List<Column> limits) {
    var rest =
        new Field(
            all.field().id(),
            limits.isEmpty() ? all.field().label() : "Other limits",
            Unit.DURATION,
            all.field().help());
    return Stream.concat(
            limits.stream(),
            Stream.of(
                DoubleColumn.of(
                    rest,
                    all.size(),
                    row ->
                        Math.max(
                            0,
                            Math.floor(
                                all.number(row)
                                    - limits.stream()
                                        .mapToDouble(limit -> limit.number(row))
                                        .sum())))))
        .toList();
  }

  static Figure weeklyPattern(Viewport view) {
    FilteredResults results = view.results();
    String name = results.get(results.lead()).name();
    DataTable table = WeeklyPattern.utilisation(results);
    int hours = WeeklyPattern.HOURS;
    List<String> days = ((TextColumn) table.columns().get(0)).names();
    Column values = table.columns().get(2);
    String zone =
        results.clock().dated()
            ? results.clock().zone().toString()
            : "nominal: the log has no dates";
    JFreeChart chart =
        HeatMaps.chart(
            "Utilisation by day and hour",
            Style.subtitle(name, results, false),
            ScaleAxis.categories(
                "Hour of the day (" + zone + ")",
                IntStream.range(0, hours).mapToObj(Integer::toString).toList()),
            ScaleAxis.categories("Day", days),
            hours,
            values);
    chart.getXYPlot().getRangeAxis().setInverted(true);
    return new Figure(
        chart,
        () -> table,
        false,
        (x, y) -> {
          int cell = HeatMaps.cell(x, y, hours, values.size());
          String when = days.get(cell / hours) + " " + cell % hours + ":00";
          return Optional.of(
              new Hit.OfJobs(
                  Series.tooltip(when, List.of(values), cell),
                  new Pick(
                      "Running in the hour from " + when,
                      name,
                      FilteredResults.Scope.FILTERED,
                      WeeklyPattern.runningIn(cell))));
        });
  }

  /** Muted, so that no cause is taken for a scenario. */
  private static Color colour(WaitCause cause) {
    return new Color(
        new int[] {
              0x88CCEE, 0x332288, 0x999933, 0xAA4499, 0xCC6677, 0x44AA99, 0xDDCC77, 0x888888,
              0xDDDDDD, 0x117733, 0x6699CC, 0x661100
            }
            [cause.ordinal()]);
  }
}
