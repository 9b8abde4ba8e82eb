package org.schedwright.charts.internal;

import java.awt.Color;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.Layer;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.analysis.internal.sla.ClassDesign;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Unit;

/** A sweep over one class's share of the jobs. */
final class DesignCharts {
  private DesignCharts() {}

  static Figure waits(SweepTable sweep, ClassDesign design) {
    return figure(
        "Wait per class",
        "",
        sweep,
        design,
        Stream.concat(design.waits().stream(), design.tightestWaits().stream()).toList(),
        lines -> Style.valueAxis("Wait", lines));
  }

  static Figure attainment(SweepTable sweep, ClassDesign design) {
    Figure figure =
        figure(
            "Attainment and utilisation",
            "Dashed: target",
            sweep,
            design,
            design.fractions(),
            lines ->
                ScaleAxis.of(
                    "Part",
                    Scale.linear(Unit.FRACTION),
                    Math.max(0, Style.range(lines).getMin() - 0.05),
                    1.01));
    design
        .targets()
        .filter(Double::isFinite)
        .forEach(
            target ->
                figure
                    .chart()
                    .getXYPlot()
                    .addRangeMarker(new ValueMarker(target, Palette.INK, Style.DASHED)));
    return figure;
  }

  private static Figure figure(
      String title,
      String remark,
      SweepTable sweep,
      ClassDesign design,
      List<Metric> metrics,
      Function<List<Column>, ScaleAxis> axis) {
    List<Integer> points = design.points();
    List<Column> lines =
        metrics.stream()
            .<Column>map(
                metric ->
                    DoubleColumn.of(
                        metric.field(), points.size(), row -> sweep.value(points.get(row), metric)))
            .toList();
    Series.requireValues(lines);
    double[] shares = points.stream().mapToDouble(design::share).toArray();
    XYPlot plot =
        Style.plot(
            ScaleAxis.of(
                sweep.labels().get(0),
                Scale.linear(Unit.NUMBER),
                shares[0] - 1,
                shares[shares.length - 1] + 1),
            axis.apply(lines));
    List<Color> colours = Palette.classes(lines.size());
    Series.lines(plot, shares, lines, colours).setDefaultShapesVisible(shares.length <= 30);
    design
        .largestShare()
        .ifPresent(
            share ->
                plot.addDomainMarker(
                    new IntervalMarker(shares[0] - 1, share, Palette.GRID), Layer.BACKGROUND));
    Style.legend(plot, lines, colours);
    String shaded = design.largestShare().isPresent() ? "Shaded: it holds in every period" : "";
    return new Figure(
        Style.chart(
            title,
            Stream.of(remark, shaded)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(". ")),
            plot),
        sweep::table,
        false,
        (x, y) ->
            IntStream.range(0, shares.length)
                .boxed()
                .min(Comparator.comparingDouble(row -> Math.abs(shares[row] - x)))
                .map(
                    row ->
                        new Hit.OfPoint(
                            Series.tooltip(sweep.describe(points.get(row), 0), lines, row),
                            points.get(row))));
  }
}
