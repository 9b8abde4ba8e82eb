package org.schedwright.sla.internal.charts;

import java.awt.Color;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.TimePlots;
import org.schedwright.charts.Viewport;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.audit.AuditTables;
import org.schedwright.sla.internal.audit.Costs;
import org.schedwright.sla.internal.audit.ObjectiveResult;
import org.schedwright.sla.internal.audit.Violations;

/** Scenarios against their contracts. */
public final class ContractCharts extends PluginGroup {
  private static final String VIEW = "SLA";
  private static final List<Color> FATES =
      IntStream.of(0x88CCEE, 0xD55E00, 0x661100, 0xDDCC77, 0x332288, 0xDDDDDD)
          .mapToObj(Color::new)
          .toList();

  public ContractCharts() {
    super(Chart.class, 20);
  }

  @Override
  protected List<Chart> create() {
    var who = new Place(VIEW, "Class and Customer", 3);
    var money = new Place(VIEW, "Revenue and Cost", 6);
    return List.of(
        Chart.of(
            "violations-over-time",
            "Violations over time",
            "When the jobs were submitted that missed an objective.",
            new Place(VIEW, "Violations", 2),
            ContractCharts::overTime),
        Chart.of(
            "jobs-by-class",
            "Jobs by class",
            "What became of the jobs that asked for each class.",
            who,
            ContractCharts::fates),
        Chart.of(
            "violations-by-customer",
            "Violations by customer",
            "Who has the most late jobs.",
            who,
            ContractCharts::byCustomer),
        Chart.of(
            "attainment",
            "Attainment per period",
            "How much of what was promised was kept in each accounting period, against the target.",
            new Place(VIEW, "Attainment", 1),
            ContractCharts::attainment),
        Chart.of(
            "lateness",
            "How late",
            "By how much the late jobs missed their objective.",
            new Place(VIEW, "How Late", 4),
            ContractCharts::lateness),
        Chart.of(
            "budgets",
            "Budget burn-down",
            "How much of each class's budget is left, over time.",
            new Place(VIEW, "Budgets", 5),
            ContractCharts::burnDown),
        Chart.of(
            "revenue",
            "Revenue and penalties",
            "What each scenario earns, and what its violations cost.",
            money,
            ContractCharts::money),
        Chart.of(
            "cost-of-guarantees",
            "Cost of the guarantees",
            "How long each class waits with the contracts enforced, and without.",
            money,
            ContractCharts::cost));
  }

  private static String lead(FilteredResults results) {
    return results.get(results.lead()).name();
  }

  static Figure overTime(Viewport view) {
    FilteredResults results = view.results();
    TimeBins bins = view.bins(6);
    DataTable table = new Violations(results).overTime(bins);
    List<Column> classes = Series.values(table);
    List<Color> colours = Palette.classes(classes.size());
    XYPlot plot =
        Style.timePlot(
            results,
            ScaleAxis.of(
                "Late jobs",
                Scale.linear(Unit.COUNT),
                0,
                Math.max(1, 1.06 * Style.range(Series.cumulative(classes)).getMax())));
    Series.stack(plot, bins, classes, colours);
    Style.legend(plot, classes, colours);
    return TimePlots.figure(
        view,
        table.title(),
        lead(results) + "; by submission" + TimePlots.per(bins),
        plot,
        table,
        (time, level) -> {
          int bin = bins.indexOf((long) time);
          return Optional.of(bin)
              .filter(found -> found >= 0)
              .map(
                  found ->
                      new Hit.OfJobs(
                          Series.tooltip(bins.get(bin).format(results.clock()), classes, bin),
                          late(results, results.lead(), bins.get(bin))));
        });
  }

  private static Pick late(FilteredResults results, int scenario, Span span) {
    return new Pick(
        "Late, and submitted " + span.format(results.clock()),
        results.get(scenario).name(),
        FilteredResults.Scope.FILTERED,
        Violations.lateIn(span));
  }

  static Figure fates(Viewport view) {
    var violations = new Violations(view.results());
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
        Style.chart(
            table.title(), Style.subtitle(lead(view.results()), view.results(), false), plot),
        () -> table,
        false,
        Series.byClass(classes, lead(view.results()), FilteredResults.Scope.SUBMITTED, counts));
  }

  static Figure byCustomer(Viewport view) {
    return lateJobs(
        "Violations by customer",
        view.results(),
        new Violations(view.results()).lateByCustomer(view.rows()),
        false);
  }

  static Figure lateness(Viewport view) {
    return lateJobs("How late", view.results(), Violations.byLateness(), true);
  }

  private static Figure lateJobs(
      String title, FilteredResults results, Grouping grouping, boolean joined) {
    var tables = new AuditTables(results);
    DataTable table = tables.lateJobs(grouping);
    XYPlot plot =
        Series.dots(
            grouping,
            "Late jobs",
            Series.values(table),
            tables.scenarios().stream().map(results::get).map(Palette::of).toList(),
            joined);
    return new Figure(
        Style.chart(title, Style.subtitle("", results, false), plot),
        () -> table,
        false,
        Series.byClass(
            grouping, lead(results), FilteredResults.Scope.FILTERED, Series.values(table)));
  }

  /** With one objective, a line for each scenario. Otherwise one for each objective of the lead. */
  static Figure attainment(Viewport view) {
    FilteredResults results = view.results();
    var tables = new AuditTables(results);
    boolean one = tables.lines().stream().map(AuditTables.Line::label).distinct().count() == 1;
    List<AuditTables.Line> lines =
        tables.lines().stream().filter(line -> one || line.scenario() == results.lead()).toList();
    List<Column> values =
        lines.stream()
            .<Column>map(
                line ->
                    DoubleColumn.of(
                        new Field(
                            "",
                            one ? results.get(line.scenario()).name() : line.label(),
                            Unit.FRACTION,
                            ""),
                        line.standing().periods(),
                        line.standing()::attainment))
            .toList();
    if (Style.range(values).getCount() == 0) {
      throw new InputException("No objective covers a job of " + lead(results) + ".");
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
            results,
            ScaleAxis.of(
                "Attainment",
                Scale.linear(Unit.FRACTION),
                Math.max(0, lowest - room),
                1 + room / 2));
    List<Color> colours =
        one
            ? lines.stream().map(line -> Palette.of(results.get(line.scenario()))).toList()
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
    return TimePlots.figure(
        view,
        "Attainment per period",
        (one ? lines.get(0).label() : lead(results)) + "; dashed: target",
        plot,
        tables.periods(),
        periodProbe(results, lines, values));
  }

  private static void drawPeriods(
      XYPlot plot, ObjectiveResult standing, Column values, Color colour, Color targetColour) {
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
      FilteredResults results, List<AuditTables.Line> lines, List<Column> values) {
    ObjectiveResult first = lines.get(0).standing();
    List<Column> alike =
        values.stream().filter(column -> column.size() == first.periods()).toList();
    int scenario =
        lines.stream().anyMatch(line -> line.scenario() == results.lead())
            ? results.lead()
            : lines.get(0).scenario();
    return (time, level) ->
        IntStream.range(0, first.periods())
            .filter(period -> first.span(period).contains((long) time))
            .<Hit>mapToObj(
                period ->
                    new Hit.OfJobs(
                        Series.tooltip(first.span(period).format(results.clock()), alike, period),
                        late(results, scenario, first.span(period))))
            .findFirst();
  }

  static Figure burnDown(Viewport view) {
    TimeBins bins = view.bins(3);
    DataTable table = Costs.burnDown(view.results(), bins);
    List<Column> left = Series.values(table);
    Series.requireValues(left);
    Figure figure =
        TimePlots.steps(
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
            lead(view.results()) + "; all jobs, by submission",
            view.results().lead());
    figure.chart().getXYPlot().addRangeMarker(new ValueMarker(0, Palette.INK, Style.DASHED));
    return figure;
  }

  static Figure money(Viewport view) {
    FilteredResults results = view.results();
    DataTable table = new AuditTables(results).money();
    List<Column> sums = Series.values(table);
    List<String> names = ((TextColumn) table.columns().get(0)).names();
    DoubleSummaryStatistics range = Style.range(sums);
    XYPlot plot =
        Style.plot(
            ScaleAxis.categories("Scenario", names),
            ScaleAxis.of(
                "Amount",
                Scale.linear(Unit.MONEY),
                Math.min(0, 1.06 * range.getMin()),
                1.06 * range.getMax()));
    Style.layOnSide(plot);
    plot.setDomainGridlinesVisible(false);
    List<Color> colours = List.of(FATES.get(0), FATES.get(1), Palette.INK);
    Series.bars(plot, sums.get(0), bar -> colours.get(0));
    Series.markers(plot, sums.subList(1, 3), colours.subList(1, 3), false);
    Style.legend(plot, sums, colours);
    return new Figure(
        Style.chart(table.title(), Style.subtitle("", results, false), plot),
        () -> table,
        false,
        Series.byScenario(names, "", sums, "Late", Violations.lateIn(Span.ALWAYS)));
  }

  static Figure cost(Viewport view) {
    FilteredResults results = view.results();
    Costs.Enforcement cost = Costs.enforcement(results, view.progress());
    Grouping classes = new Violations(results).byClass();
    List<Column> waits = Series.values(cost.waits());
    XYPlot plot =
        Series.dots(
            classes,
            "Mean wait",
            waits,
            List.of(Palette.series(0), Palette.of(results.get(results.lead()))),
            false);
    return new Figure(
        Style.chart(cost.waits().title(), Style.subtitle(cost.statement(), results, false), plot),
        cost::waits,
        false,
        Series.byClass(classes, lead(results), FilteredResults.Scope.COMPARED, waits));
  }
}
