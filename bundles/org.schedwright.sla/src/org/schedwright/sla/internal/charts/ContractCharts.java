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
  private static final int MOST_LINES = 9;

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
            ClassCharts::fates),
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
            "violation-budget",
            "Late jobs to spare",
            "How each objective's allowance of late jobs is used up within its period. Below zero, it is missed.",
            new Place(VIEW, "Attainment", 1),
            ContractCharts::toSpare),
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
            ClassCharts::cost));
  }

  private static String lead(FilteredResults results) {
    return results.get(results.lead()).name();
  }

  private static DataTable bySubmission(FilteredResults results, int scenario, TimeBins bins) {
    return new Violations(results.ledBy(scenario)).overTime(bins);
  }

  /** With one scenario its classes are stacked, and otherwise each scenario has a line. */
  static Figure overTime(Viewport view) {
    FilteredResults results = view.results();
    TimeBins bins = view.bins(6);
    List<Integer> scenarios = new AuditTables(results).scenarios();
    boolean one = scenarios.size() == 1;
    DataTable table =
        one
            ? bySubmission(results, scenarios.get(0), bins)
            : bins.table(
                "Violations over time",
                results.clock(),
                scenarios.stream()
                    .<Column>map(
                        scenario -> {
                          List<Column> sums =
                              Series.cumulative(
                                  Series.values(bySubmission(results, scenario, bins)));
                          return DoubleColumn.of(
                              results.get(scenario).field("late jobs", Unit.COUNT),
                              bins.count(),
                              sums.get(sums.size() - 1)::number);
                        })
                    .toList());
    List<Column> values = Series.values(table);
    List<Color> colours =
        one
            ? Palette.classes(values.size())
            : scenarios.stream().map(results::get).map(Palette::of).toList();
    XYPlot plot =
        Style.timePlot(
            results,
            ScaleAxis.of(
                "Late jobs",
                Scale.linear(Unit.COUNT),
                0,
                Math.max(
                    1, 1.06 * Style.range(one ? Series.cumulative(values) : values).getMax())));
    if (one) {
      Series.stack(plot, bins, values, colours);
    } else {
      Series.steps(plot, bins, values, colours, Style.line(1.3f));
    }
    Style.legend(plot, values, colours);
    int picked = scenarios.contains(results.lead()) ? results.lead() : scenarios.get(0);
    return TimePlots.figure(
        view,
        table.title(),
        "By submission" + TimePlots.per(bins),
        plot,
        table,
        (time, level) ->
            Optional.of(bins.indexOf((long) time))
                .filter(bin -> bin >= 0)
                .map(
                    bin ->
                        new Hit.OfJobs(
                            Series.tooltip(bins.get(bin).format(results.clock()), values, bin),
                            late(results, picked, bins.get(bin)))));
  }

  /** The objectives of every scenario or, if that is too many to tell apart, of the lead. */
  private static List<AuditTables.Line> lines(FilteredResults results) {
    List<AuditTables.Line> all = new AuditTables(results).lines();
    return all.stream()
        .filter(
            line ->
                all.size() <= MOST_LINES
                    || hasOneObjective(all)
                    || line.scenario() == results.lead())
        .toList();
  }

  private static boolean hasOneObjective(List<AuditTables.Line> lines) {
    return lines.stream().map(AuditTables.Line::label).distinct().count() == 1;
  }

  private static Field field(
      FilteredResults results, List<AuditTables.Line> lines, AuditTables.Line line) {
    String scenario = results.get(line.scenario()).name();
    String label =
        hasOneObjective(lines)
            ? scenario
            : lines.stream().allMatch(other -> other.scenario() == line.scenario())
                ? line.label()
                : scenario + ", " + line.label();
    return new Field(label, label, Unit.FRACTION, "");
  }

  private static List<Color> colours(FilteredResults results, List<AuditTables.Line> lines) {
    return hasOneObjective(lines)
        ? lines.stream().map(line -> Palette.of(results.get(line.scenario()))).toList()
        : Palette.classes(lines.size());
  }

  static Figure toSpare(Viewport view) {
    FilteredResults results = view.results();
    TimeBins bins = view.bins(3);
    List<AuditTables.Line> lines = lines(results);
    List<Column> values =
        lines.stream()
            .<Column>map(
                line ->
                    DoubleColumn.of(
                        field(results, lines, line), line.standing().lateJobsToSpare(bins)))
            .toList();
    if (Style.range(values).getCount() == 0) {
      throw new InputException("No objective counts late jobs.");
    }
    double most = Math.max(0.01, Style.range(values).getMax());
    // A line that has fallen far below zero has nothing more to tell.
    ScaleAxis axis =
        ScaleAxis.of(
            "Of the period's jobs",
            Scale.linear(Unit.FRACTION),
            Math.max(-2 * most, Math.min(0, Style.range(values).getMin()) - most / 10),
            1.1 * most);
    Figure figure =
        TimePlots.steps(
            view,
            bins,
            bins.table("Late jobs to spare", results.clock(), values),
            axis,
            values,
            colours(results, lines),
            "Below the dashed line, the period is missed",
            results.lead());
    figure.chart().getXYPlot().addRangeMarker(new ValueMarker(0, Palette.INK, Style.DASHED));
    return figure;
  }

  private static Pick late(FilteredResults results, int scenario, Span span) {
    return new Pick(
        "Late, and submitted " + span.format(results.clock()),
        results.get(scenario).name(),
        FilteredResults.Scope.FILTERED,
        Violations.lateIn(span));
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

  static Figure attainment(Viewport view) {
    FilteredResults results = view.results();
    List<AuditTables.Line> lines = lines(results);
    boolean one = hasOneObjective(lines);
    List<Column> values =
        lines.stream()
            .<Column>map(
                line ->
                    DoubleColumn.of(
                        field(results, lines, line),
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
    List<Color> colours = colours(results, lines);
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
        one ? lines.get(0).label() + "; dashed: target" : "Dashed: target",
        plot,
        new AuditTables(results).periods(),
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
            "All jobs, by submission",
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
    List<Color> colours = List.of(ClassCharts.FATES.get(0), ClassCharts.FATES.get(1), Palette.INK);
    Series.bars(plot, sums.get(0), bar -> colours.get(0));
    Series.markers(plot, sums.subList(1, 3), colours.subList(1, 3), false);
    Style.legend(plot, sums, colours);
    return new Figure(
        Style.chart(table.title(), Style.subtitle("", results, false), plot),
        () -> table,
        false,
        Series.byScenario(names, "", sums, "Late", Violations.lateIn(Span.ALWAYS)));
  }
}
