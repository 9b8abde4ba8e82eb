package org.schedwright.forecast.internal;

import java.awt.Color;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Style;
import org.schedwright.forecast.internal.errors.Band;
import org.schedwright.forecast.internal.futures.Moment;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.Unit;

/** A row for each running and each waiting job. */
final class Timeline {
  private Timeline() {}

  private static void bars(XYPlot plot, XYIntervalSeries series, Color colour, String label) {
    var dataset = new XYIntervalSeriesCollection();
    dataset.addSeries(series);
    var renderer = new XYBarRenderer();
    renderer.setUseYInterval(true);
    renderer.setBarPainter(new StandardXYBarPainter());
    renderer.setShadowVisible(false);
    renderer.setSeriesPaint(0, colour);
    Style.add(plot, dataset, renderer);
    if (!series.isEmpty()) {
      Style.legend(plot, label, colour);
    }
  }

  static Figure of(Forecast forecast, List<Forecast.Entry> marked) {
    Moment moment = forecast.moment;
    JobTable jobs = forecast.past().jobs;
    int[] running = Sorting.sorted(moment.running, moment::remaining);
    List<Forecast.Entry> waiting = forecast.dated();
    int rows = running.length + waiting.size();
    double span =
        Math.max(
            Durations.MINUTE,
            1.1
                * StatUtils.percentile(
                    waiting.stream().mapToDouble(entry -> entry.band().latest()).toArray(), 90));
    ScaleAxis up = ScaleAxis.of("Jobs", Scale.linear(Unit.COUNT), 0, rows);
    up.setInverted(true);
    XYPlot plot =
        Style.plot(
            ScaleAxis.time(
                new Span(moment.now - (long) (span / 20), moment.now + (long) span), jobs.clock()),
            up);
    fill(plot, forecast, running, marked, span);
    plot.addDomainMarker(new ValueMarker(moment.now, Palette.INK, Style.DASHED));
    return new Figure(
        Style.chart("The queue's future", "Dashed: now", plot),
        () -> forecast.table(forecast.entries()),
        false,
        (time, level) ->
            Optional.of((int) Math.max(0, Math.min(rows - 1, level)))
                .map(
                    row ->
                        new Hit.OfValue(
                            row < running.length
                                ? "Job "
                                    + jobs.id(running[row])
                                    + "\nShould end in "
                                    + Durations.format(moment.remaining(running[row]))
                                : tooltip(jobs, waiting.get(row - running.length)))));
  }

  private static String tooltip(JobTable jobs, Forecast.Entry entry) {
    return "Job "
        + jobs.id(entry.job())
        + "\nStarts in "
        + entry.band().format()
        + "\n"
        + entry.reason();
  }

  private static void fill(
      XYPlot plot, Forecast forecast, int[] running, List<Forecast.Entry> marked, double span) {
    Moment moment = forecast.moment;
    List<XYIntervalSeries> series =
        IntStream.range(0, 4).mapToObj(i -> new XYIntervalSeries(i, false, true)).toList();
    IntStream.range(0, running.length)
        .forEach(
            row ->
                series
                    .get(0)
                    .add(
                        moment.now,
                        forecast.past().start[running[row]],
                        moment.now + moment.remaining(running[row]),
                        row,
                        row,
                        row + 1));
    int row = running.length;
    for (Forecast.Entry entry : forecast.dated()) {
      Band band = entry.band().map(wait -> moment.now + wait);
      series
          .get(marked.contains(entry) ? 2 : 1)
          .add(band.median(), band.earliest(), band.latest(), row, row, row + 1);
      series
          .get(3)
          .add(
              band.median(),
              band.median() - span / 400,
              band.median() + span / 400,
              row,
              row,
              row + 1);
      row++;
    }
    bars(plot, series.get(0), Palette.OTHERS, "running");
    bars(plot, series.get(1), Palette.tint(Palette.BLUE, 0.35), "80% interval of the start");
    bars(plot, series.get(2), Palette.VERMILION, "the chosen job");
    bars(plot, series.get(3), Palette.BLUE, "median");
  }
}
