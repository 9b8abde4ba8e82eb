package org.schedwright.sla.internal.charts;

import java.awt.Color;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.Layer;
import org.schedwright.analysis.SweepTable;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.SweepChart;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.audit.ClassDesign;

/** A sweep over one class's share of the jobs. */
public final class DesignCharts extends AbstractPlugin implements SweepChart {
  public DesignCharts() {
    super(
        "class-design",
        "Design of a class",
        "Waits and attainment as a class's share of the jobs grows.");
  }

  @Override
  public List<Supplier<Figure>> of(SweepTable sweep) {
    return ClassDesign.of(sweep)
        .<List<Supplier<Figure>>>map(
            design -> List.of(() -> waits(sweep, design), () -> attainment(sweep, design)))
        .orElse(List.of());
  }

  public static Figure waits(SweepTable sweep, ClassDesign design) {
    return figure(
        "Wait per class",
        "",
        sweep,
        design,
        Stream.concat(design.waits().stream(), design.tightestWaits().stream()).toList(),
        lines -> Style.valueAxis("Wait", lines));
  }

  public static Figure attainment(SweepTable sweep, ClassDesign design) {
    Figure figure =
        figure(
            "Attainment and utilisation",
            "Dashed: target",
            sweep,
            design,
            design.fractions(),
            lines ->
                ScaleAxis.of(
                    "Attainment and utilisation",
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
                "Jobs drawn for " + design.className() + " (%)",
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
