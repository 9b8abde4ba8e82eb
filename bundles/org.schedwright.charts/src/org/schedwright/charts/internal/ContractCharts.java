package org.schedwright.charts.internal;

import java.awt.Color;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.internal.Grouping;
import org.schedwright.analysis.internal.Pick;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.Span;
import org.schedwright.analysis.internal.TimeBins;
import org.schedwright.analysis.internal.sla.AuditTables;
import org.schedwright.analysis.internal.sla.Costs;
import org.schedwright.analysis.internal.sla.Standing;
import org.schedwright.analysis.internal.sla.Violations;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** Scenarios against their contracts. */
final class ContractCharts {
  private static final List<Color> FATES =
      IntStream.of(0x88CCEE, 0xD55E00, 0x661100, 0xDDCC77, 0x332288, 0xDDDDDD)
          .mapToObj(Color::new)
          .toList();

  private ContractCharts() {}

  private static String lead(Scene scene) {
    return scene.get(scene.lead()).name();
  }

  static Figure overTime(Viewport view) {
    Scene scene = view.scene();
    TimeBins bins = view.bins(6);
    DataTable table = new Violations(scene).overTime(bins);
    List<Column> classes = Series.values(table);
    List<Color> colours = Palette.classes(classes.size());
    XYPlot plot =
        Style.timePlot(
            scene,
            ScaleAxis.of(
                "Late jobs",
                Scale.linear(Unit.COUNT),
                0,
                Math.max(1, 1.06 * Style.range(Series.cumulative(classes)).getMax())));
    Series.stack(plot, bins, classes, colours);
    Style.legend(plot, classes, colours);
    return TimeCharts.figure(
        view,
        table.title(),
        lead(scene) + "; by submission" + TimeCharts.per(bins),
        plot,
        table,
        (time, level) -> {
          int bin = bins.indexOf((long) time);
          return Optional.of(bin)
              .filter(found -> found >= 0)
              .map(
                  found ->
                      new Hit.OfJobs(
                          Series.tooltip(bins.get(bin).format(scene.clock()), classes, bin),
                          late(scene, scene.lead(), bins.get(bin))));
        });
  }

  private static Pick late(Scene scene, int scenario, Span span) {
    return new Pick(
        "Late, and submitted " + span.format(scene.clock()),
        scene.get(scenario).name(),
        Scene.Scope.FILTERED,
        Violations.lateIn(span));
  }

  static Figure fates(Viewport view) {
    var violations = new Violations(view.scene());
    DataTable table = violations.fates();
    List<Column> counts = Series.values(table);
    List<Column> parts =
        counts.stream()
            .<Column>map(
                column ->
                    DoubleColumn.of(
                        new Field(column.field().id(), column.field().label(), Unit.FRACTION, ""),
                        table.size(),
                        row ->
                            column.number(row)
                                / counts.stream().mapToDouble(other -> other.number(row)).sum()))
            .toList();
    Grouping classes = violations.byClass();
    XYPlot plot =
        Series.stackedBars(
            classes.name(), classes.labels(), "Jobs that asked for it", parts, FATES);
    return new Figure(
        Style.chart(table.title(), Style.subtitle(lead(view.scene()), view.scene(), false), plot),
        () -> table,
        false,
        Series.byClass(classes, lead(view.scene()), Scene.Scope.SUBMITTED, counts));
  }

  static Figure byCustomer(Viewport view) {
    return lateJobs(
        "Violations by customer",
        view.scene(),
        new Violations(view.scene()).lateByCustomer(view.rows()),
        false);
  }

  static Figure lateness(Viewport view) {
    return lateJobs("How late", view.scene(), Violations.byLateness(), true);
  }

  private static Figure lateJobs(String title, Scene scene, Grouping grouping, boolean joined) {
    var tables = new AuditTables(scene);
    DataTable table = tables.lateJobs(grouping);
    XYPlot plot =
        Series.dots(
            grouping,
            "Late jobs",
            Series.values(table),
            tables.scenarios().stream().map(scene::get).map(Palette::of).toList(),
            joined);
    return new Figure(
        Style.chart(title, Style.subtitle("", scene, false), plot),
        () -> table,
        false,
        Series.byClass(grouping, lead(scene), Scene.Scope.FILTERED, Series.values(table)));
  }

  /** With one objective, a line for each scenario. Otherwise one for each objective of the lead. */
  static Figure attainment(Viewport view) {
    Scene scene = view.scene();
    var tables = new AuditTables(scene);
    boolean one = tables.lines().stream().map(AuditTables.Line::label).distinct().count() == 1;
    List<AuditTables.Line> lines =
        tables.lines().stream().filter(line -> one || line.scenario() == scene.lead()).toList();
    List<Column> values =
        lines.stream()
            .<Column>map(
                line ->
                    DoubleColumn.of(
                        new Field(
                            "",
                            one ? scene.get(line.scenario()).name() : line.label(),
                            Unit.FRACTION,
                            ""),
                        line.standing().periods(),
                        line.standing()::attainment))
            .toList();
    if (Style.range(values).getCount() == 0) {
      throw new InputException("No objective covers a job of " + lead(scene) + ".");
    }
    double lowest =
        Math.min(
            Style.range(values).getMin(),
            lines.stream()
                .mapToDouble(line -> line.standing().objective().target())
                .min()
                .orElse(1));
    double room = 0.08 * Math.max(0.05, 1 - lowest);
    XYPlot plot =
        Style.timePlot(
            scene,
            ScaleAxis.of(
                "Attainment",
                Scale.linear(Unit.FRACTION),
                Math.max(0, lowest - room),
                1 + room / 2));
    List<Color> colours =
        one
            ? lines.stream().map(line -> Palette.of(scene.get(line.scenario()))).toList()
            : Palette.classes(lines.size());
    for (int i = 0; i < lines.size(); i++) {
      drawPeriods(
          plot,
          lines.get(i).standing(),
          values.get(i),
          colours.get(i),
          one ? Palette.INK : colours.get(i));
    }
    Style.legend(plot, values, colours);
    return TimeCharts.figure(
        view,
        "Attainment per period",
        (one ? lines.get(0).label() : lead(scene)) + "; dashed: target",
        plot,
        tables.periods(),
        periodProbe(scene, lines, values));
  }

  private static void drawPeriods(
      XYPlot plot, Standing standing, Column values, Color colour, Color targetColour) {
    int[] points = Rows.all(2 * standing.periods());
    Series.lines(
        plot,
        Rows.values(
            points,
            point ->
                point % 2 == 0 ? standing.span(point / 2).from() : standing.span(point / 2).to()),
        List.of(values.select(Arrays.stream(points).map(point -> point / 2).toArray())),
        List.of(colour));
    plot.addRangeMarker(new ValueMarker(standing.objective().target(), targetColour, Style.DASHED));
  }

  private static Figure.Probe periodProbe(
      Scene scene, List<AuditTables.Line> lines, List<Column> values) {
    Standing first = lines.get(0).standing();
    List<Column> alike =
        values.stream().filter(column -> column.size() == first.periods()).toList();
    int scenario =
        lines.stream().anyMatch(line -> line.scenario() == scene.lead())
            ? scene.lead()
            : lines.get(0).scenario();
    return (time, level) ->
        IntStream.range(0, first.periods())
            .filter(period -> first.span(period).contains((long) time))
            .<Hit>mapToObj(
                period ->
                    new Hit.OfJobs(
                        Series.tooltip(first.span(period).format(scene.clock()), alike, period),
                        late(scene, scenario, first.span(period))))
            .findFirst();
  }

  static Figure burnDown(Viewport view) {
    TimeBins bins = view.bins(3);
    DataTable table = Costs.burnDown(view.scene(), bins);
    List<Column> left = Series.values(table);
    Series.requireValues(left);
    Figure figure =
        TimeCharts.steps(
            view,
            bins,
            table,
            ScaleAxis.of(
                "Budget left",
                Scale.linear(Unit.FRACTION),
                Math.min(0, 1.04 * Style.range(left).getMin()),
                1.04),
            left,
            Palette.classes(left.size()),
            lead(view.scene()) + "; all jobs, by submission",
            view.scene().lead());
    figure.chart().getXYPlot().addRangeMarker(new ValueMarker(0, Palette.INK, Style.DASHED));
    return figure;
  }

  static Figure money(Viewport view) {
    Scene scene = view.scene();
    DataTable table = new AuditTables(scene).money();
    List<Column> sums = Series.values(table);
    List<String> names = ((TextColumn) table.columns().get(0)).names();
    DoubleSummaryStatistics range = Style.range(sums);
    XYPlot plot =
        Style.plot(
            ScaleAxis.categories("Scenario", names),
            ScaleAxis.of(
                "Amount",
                Scale.linear(Unit.NUMBER),
                Math.min(0, 1.06 * range.getMin()),
                1.06 * range.getMax()));
    Style.layOnSide(plot);
    plot.setDomainGridlinesVisible(false);
    List<Color> colours = List.of(FATES.get(0), FATES.get(1), Palette.INK);
    Series.bars(plot, sums.get(0), bar -> colours.get(0));
    Series.markers(plot, sums.subList(1, 3), colours.subList(1, 3), false);
    Style.legend(plot, sums, colours);
    return new Figure(
        Style.chart(table.title(), Style.subtitle("", scene, false), plot),
        () -> table,
        false,
        Series.byScenario(names, "", sums, "Late", Violations.lateIn(Span.ALWAYS)));
  }

  static Figure cost(Viewport view) {
    Scene scene = view.scene();
    Costs.Enforcement cost = Costs.enforcement(scene, view.progress());
    Grouping classes = new Violations(scene).byClass();
    List<Column> waits = Series.values(cost.waits());
    XYPlot plot =
        Series.dots(
            classes,
            "Mean wait",
            waits,
            List.of(Palette.series(0), Palette.of(scene.get(scene.lead()))),
            false);
    return new Figure(
        Style.chart(cost.waits().title(), Style.subtitle(cost.statement(), scene, false), plot),
        cost::waits,
        false,
        Series.byClass(classes, lead(scene), Scene.Scope.COMPARED, waits));
  }
}
