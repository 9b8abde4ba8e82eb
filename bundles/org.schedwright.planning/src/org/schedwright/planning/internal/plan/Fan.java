package org.schedwright.planning.internal.plan;

import java.awt.Color;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.model.Span;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.planning.internal.future.Future;

/**
 * The wait that 95% of jobs stay within: month by month in the record, and then as bands with and
 * without the plan.
 */
record Fan(
    Futures futures,
    Outcomes.Paths without,
    Outcomes.Paths with,
    List<Purchases.Order> orders,
    double promise) {
  private static final int PAST_MONTHS = 12;
  private static final double[] PERCENTS = {50, 10, 90};

  DataTable table() {
    JobTable log = futures.past.log;
    int back = (int) Math.min(PAST_MONTHS, (futures.past.end - log.firstSubmit()) / Future.MONTH);
    var table =
        new TableOf<>(IntStream.range(-back, futures.horizon).boxed().toList())
            .number(
                new Field(
                    "month",
                    "Middle of the month",
                    Unit.INSTANT,
                    "Months are counted from the log's end."),
                month -> futures.start(month) + Future.MONTH / 2.0)
            .number(
                field("record", "The record"), month -> month < 0 ? recorded(month) : Double.NaN);
    for (Outcomes.Paths paths : orders.isEmpty() ? List.of(without) : List.of(without, with)) {
      for (double percent : PERCENTS) {
        String end = percent == 50 ? "" : percent < 50 ? ", low" : ", high";
        table.number(
            field(
                (paths == without ? "today" : "planned")
                    + end.replace(", l", "L").replace(", h", "H"),
                (paths == without ? "Today's machine" : "With the plan") + end),
            month -> month < 0 ? Double.NaN : StatUtils.percentile(paths.p95()[month], percent));
      }
    }
    return table.build("The wait of 95% of jobs, by month", log.clock());
  }

  private static Field field(String id, String label) {
    return new Field(
        id, label, Unit.DURATION, "The wait that 95% of the month's jobs stay within.");
  }

  private double recorded(int month) {
    JobTable log = futures.past.log;
    LongColumn arrivals = log.arrivals();
    LongColumn starts = log.longs(JobFields.START);
    var span = new Span(futures.start(month), futures.start(month + 1));
    return StatUtils.percentile(
        Rows.values(
            Rows.where(
                Rows.all(log.size()),
                job -> span.contains(arrivals.get(job)) && !starts.isMissing(job)),
            job -> Math.max(0, starts.get(job) - arrivals.get(job))),
        95);
  }

  Figure figure() {
    DataTable table = table();
    List<Column> values = Series.values(table);
    double[] times = Rows.values(Rows.all(table.size()), table.columns().get(0)::number);
    DoubleSummaryStatistics range = Style.range(values);
    ScaleAxis axis =
        ScaleAxis.of(
            "95% wait (log)",
            Scale.logarithmic(Unit.DURATION),
            Math.max(promise / 200, Math.min(range.getMin(), promise) / 1.5),
            1.5 * Math.max(promise, range.getMax()));
    XYPlot plot =
        Style.plot(
            ScaleAxis.time(
                new Span((long) times[0] - Future.MONTH / 2, futures.start(futures.horizon)),
                table.clock()),
            axis);
    List<Color> colours = List.of(Palette.VERMILION, Palette.BLUE);
    Series.lines(plot, times, values.subList(0, 1), List.of(Palette.INK))
        .setDefaultShapesVisible(true);
    Style.legend(plot, values.subList(0, 1), List.of(Palette.INK));
    for (int band = 0; 3 * band + 1 < values.size(); band++) {
      band(plot, axis, times, values.subList(3 * band + 1, 3 * band + 4), colours.get(band));
    }
    plot.addRangeMarker(new ValueMarker(axis.position(promise), Palette.INK, Style.DASHED));
    orders.stream()
        .collect(
            Collectors.groupingBy(
                Purchases.Order::month,
                TreeMap::new,
                Collectors.mapping(
                    order -> "+" + Unit.count(order.count()) + " " + order.offer().name(),
                    Collectors.joining(", "))))
        .forEach((month, text) -> Style.mark(plot, futures.start(month), text, Palette.BLUE));
    return new Figure(
        Style.chart(table.title(), "Bands hold 8 months in 10; dashed: the promise", plot),
        () -> table,
        false,
        (time, level) ->
            IntStream.range(0, times.length)
                .boxed()
                .min(Comparator.comparingDouble(row -> Math.abs(times[row] - time)))
                .map(
                    row ->
                        new Hit.OfValue(
                            Series.tooltip(
                                table.clock().formatDay((long) times[row]), values, row))));
  }

  private static void band(
      XYPlot plot, ScaleAxis axis, double[] times, List<Column> columns, Color colour) {
    var series = new YIntervalSeries("");
    IntStream.range(0, times.length)
        .filter(row -> !columns.get(0).isMissing(row))
        .forEach(
            row ->
                series.add(
                    times[row],
                    axis.position(columns.get(0).number(row)),
                    axis.position(columns.get(1).number(row)),
                    axis.position(columns.get(2).number(row))));
    var dataset = new YIntervalSeriesCollection();
    dataset.addSeries(series);
    var renderer = new DeviationRenderer(true, series.getItemCount() < 4);
    renderer.setSeriesPaint(0, colour);
    renderer.setSeriesFillPaint(0, colour);
    renderer.setSeriesStroke(0, Style.LINE);
    renderer.setAlpha(0.18f);
    Style.add(plot, dataset, renderer);
    Style.legend(plot, columns.get(0).field().label(), colour);
  }
}
