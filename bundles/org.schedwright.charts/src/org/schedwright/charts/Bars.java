package org.schedwright.charts;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;

/** The simplest chart of a table. */
public final class Bars {
  private Bars() {}

  /**
   * A bar for each row. The first column names the rows and the second has their values. A row that
   * is named as a scenario gets its colour.
   */
  public static Figure of(Viewport view, DataTable table, String subtitle) {
    FilteredResults results = view.results();
    Column names = table.columns().get(0);
    List<Column> values = table.columns().subList(1, 2);
    Series.requireValues(values);
    List<String> labels =
        IntStream.range(0, table.size()).mapToObj(row -> names.format(row, table.clock())).toList();
    DoubleSummaryStatistics range = Style.range(values);
    Field field = values.get(0).field();
    XYPlot plot =
        Style.plot(
            ScaleAxis.categories(names.field().label(), labels),
            ScaleAxis.of(
                field.label(),
                Scale.linear(field.unit()),
                Math.min(0, 1.04 * range.getMin()),
                Math.max(0, 1.04 * range.getMax())));
    plot.setDomainGridlinesVisible(false);
    Style.layOnSide(plot);
    Series.bars(
        plot,
        values.get(0),
        bar ->
            results.indexOf(labels.get(bar)) < 0
                ? Palette.BLUE
                : Palette.of(results.get(results.indexOf(labels.get(bar)))));
    return new Figure(
        Style.chart(table.title(), Style.subtitle(subtitle, results, false), plot),
        () -> table,
        false,
        (place, level) ->
            Optional.of((int) Math.max(0, Math.min(labels.size() - 1, Math.round(place))))
                .map(
                    row ->
                        new Hit.OfValue(
                            Series.tooltip(labels.get(row), Series.values(table), row))));
  }
}
