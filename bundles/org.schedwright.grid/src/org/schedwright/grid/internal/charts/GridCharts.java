package org.schedwright.grid.internal.charts;

import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.annotations.XYBoxAnnotation;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.TextAnchor;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Distributions;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Lettering;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Scatter;
import org.schedwright.charts.Series;
import org.schedwright.charts.Style;
import org.schedwright.charts.TimePlots;
import org.schedwright.charts.Viewport;
import org.schedwright.grid.internal.analysis.GridTables;
import org.schedwright.grid.internal.analysis.LifeCycles;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** The jobs of a grid, on their way through the broker. */
final class GridCharts {
  private GridCharts() {}

  /** By the state's place in the life cycle. */
  private static Color colour(JobState state) {
    return new Color(
        new int[] {
              0x332288, 0xAA4499, 0xDDCC77, 0xCC6677, 0x88CCEE, 0x44AA99, 0xD55E00, 0x117733,
              0x661100, 0x888888
            }
            [state.ordinal()]);
  }

  static List<Color> colours(FilteredResults results, GridTables tables) {
    return tables.scenarios().stream().map(results::get).map(Palette::of).toList();
  }

  /** Dots on a logarithmic axis, since a job runs for hours and is matched in seconds. */
  static Figure states(Viewport view) {
    var tables = new GridTables(view.results());
    DataTable table = tables.states();
    List<Column> stages = Series.values(table);
    List<Column> scenarios =
        IntStream.range(0, table.size())
            .<Column>mapToObj(
                row ->
                    DoubleColumn.of(
                        view.results()
                            .get(tables.scenarios().get(row))
                            .field("mean time", Unit.DURATION),
                        stages.size(),
                        stage -> stages.get(stage).number(row)))
            .toList();
    Series.requireValues(scenarios);
    List<String> labels = LifeCycles.STAGES.stream().map(JobState::label).toList();
    XYPlot plot =
        Style.plot(
            ScaleAxis.categories("", labels),
            ScaleAxis.of(
                "Mean per job (log)",
                Scale.logarithmic(Unit.DURATION),
                Style.range(scenarios).getMin() / 2,
                1.6 * Style.range(scenarios).getMax()));
    Style.layOnSide(plot);
    Series.markers(plot, scenarios, colours(view.results(), tables), false);
    Style.legend(plot, scenarios, colours(view.results(), tables));
    return new Figure(
        Style.chart(table.title(), Style.subtitle("", view.results(), false), plot),
        () -> table,
        false,
        (place, time) ->
            Optional.of((int) Math.max(0, Math.min(labels.size() - 1, Math.round(place))))
                .map(
                    stage -> new Hit.OfValue(Series.tooltip(labels.get(stage), scenarios, stage))));
  }

  static Figure failures(Viewport view) {
    return stacked(
        view.results(),
        new GridTables(view.results()).failures(),
        "Jobs",
        Stream.of(
                JobState.RUNNING,
                JobState.READY,
                JobState.FAILED,
                JobState.CANCELLED,
                JobState.SUBMITTED)
            .map(GridCharts::colour)
            .toList(),
        "Retried or given up",
        (lives, job) -> lives.retries(job) > 0 || !lives.succeeded(job));
  }

  private static Figure stacked(
      FilteredResults results,
      DataTable table,
      String axis,
      List<Color> colours,
      String picked,
      BiPredicate<LifeCycles, Integer> test) {
    List<String> names = ((TextColumn) table.columns().get(0)).names();
    XYPlot plot = Series.stackedBars("Scenario", names, axis, Series.values(table), colours);
    return new Figure(
        Style.chart(table.title(), Style.subtitle("", results, false), plot),
        () -> table,
        false,
        Series.byScenario(names, "", Series.values(table), picked, rule(test)));
  }

  private static Pick.Rule rule(BiPredicate<LifeCycles, Integer> test) {
    return (shown, index) -> {
      if (GridHistory.of(shown.get(index).schedule()).isEmpty()) {
        return job -> false;
      }
      LifeCycles lives = LifeCycles.of(shown.get(index).index());
      return job -> lives.has(job) && test.test(lives, job);
    };
  }

  static Figure latencies(Viewport view) {
    var tables = new GridTables(view.results());
    return Distributions.cumulative(
        view.results(),
        tables.latencies(),
        tables.scenarios(),
        "Jobs done",
        "The share of all jobs that were done with at most each overhead",
        bound -> rule((lives, job) -> !(lives.overhead(job) <= bound)));
  }

  static Figure overheads(Viewport view) {
    var tables = new GridTables(view.results());
    ScenarioResult lead = view.results().get(tables.lead());
    int[] jobs = tables.succeeded();
    return Scatter.of(
        tables.overheads(jobs),
        Style.subtitle(
            lead.name() + "; above the line, overhead exceeds the run", view.results(), false),
        lead,
        row -> lead.index().key(jobs[row]));
  }

  static Figure throughput(Viewport view) {
    FilteredResults results = view.results();
    var tables = new GridTables(results);
    TimeBins bins = TimeBins.of(tables.busy(), results.clock(), 400);
    DataTable table = tables.throughput(bins);
    List<Column> rates = Series.values(table);
    double top = 1.05 * Math.max(1, Style.range(rates).getMax());
    XYPlot plot =
        Style.plot(
            ScaleAxis.of("Jobs submitted per hour", Scale.linear(Unit.NUMBER), 0, top),
            ScaleAxis.of("Jobs per hour", Scale.linear(Unit.NUMBER), 0, top));
    List<Color> colours = List.of(colour(JobState.SCHEDULED), colour(JobState.DONE));
    double[] offered = Rows.values(Rows.all(bins.count()), rates.get(0)::number);
    XYLineAndShapeRenderer dots = Series.lines(plot, offered, rates.subList(1, 3), colours);
    dots.setDefaultLinesVisible(false);
    dots.setDefaultShapesVisible(true);
    IntStream.range(0, 2)
        .forEach(series -> dots.setSeriesShape(series, new Ellipse2D.Double(-2, -2, 4, 4)));
    plot.addAnnotation(new XYLineAnnotation(0, 0, top, top, Style.DASHED, Palette.INK));
    Style.legend(plot, rates.subList(1, 3), colours);
    Figure.Probe byTime = TimePlots.submitted(results, tables.lead(), bins, rates);
    return new Figure(
        Style.chart(
            table.title(),
            Style.subtitle(
                results.get(tables.lead()).name() + "; a dot" + TimePlots.per(bins),
                results,
                false),
            plot),
        () -> table,
        false,
        (x, y) ->
            IntStream.range(0, offered.length)
                .boxed()
                .min(
                    Comparator.comparingDouble(
                        bin -> Math.abs(offered[bin] - x) + Math.abs(rates.get(1).number(bin) - y)))
                .flatMap(bin -> byTime.at(bins.get(bin).from(), 0)));
  }

  /** Of the selected job, or else the one with the largest overhead. */
  static Figure lifeLine(Viewport view) {
    var tables = new GridTables(view.results());
    ScenarioResult lead = view.results().get(tables.lead());
    LifeCycles lives = LifeCycles.of(lead.index());
    int job =
        (view.selected().isPresent()
                ? lead.index().find(view.selected().getAsLong())
                : tables.slowest())
            .stream()
                .filter(lives::has)
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            "Select a job that was submitted in " + lead.name() + "."));
    DataTable table = lives.lifeLine(job);
    List<String> labels =
        IntStream.range(0, table.size())
            .mapToObj(row -> table.columns().get(0).format(row, table.clock()))
            .toList();
    XYPlot plot = waterfall(table, labels);
    return new Figure(
        Style.chart(
            "Life line of job " + Lettering.shorten(lead.jobs().id(job), 40),
            lead.name()
                + (view.selected().isPresent()
                    ? ""
                    : "; the largest overhead, until you select a job"),
            plot),
        () -> table,
        false,
        (time, place) ->
            Optional.of((int) Math.max(0, Math.min(table.size() - 1, Math.round(place))))
                .map(
                    row ->
                        new Hit.OfJob(
                            Series.tooltip(labels.get(row), table.columns().subList(2, 5), row),
                            lead.name(),
                            lead.index().key(job))));
  }

  /** A bar for each state, from where the one before it ends. */
  private static XYPlot waterfall(DataTable life, List<String> states) {
    Column after = life.column("after");
    int last = life.size() - 1;
    double end = Math.max(Durations.SECOND, after.number(last));
    XYPlot plot =
        Style.plot(
            ScaleAxis.of("Time since its submission", Scale.linear(Unit.DURATION), 0, 1.3 * end),
            ScaleAxis.categories("State", states));
    plot.getRangeAxis().setInverted(true);
    for (int row = 0; row <= last; row++) {
      double to = Math.max(after.number(row) + end / 300, after.number(Math.min(row + 1, last)));
      plot.addAnnotation(
          new XYBoxAnnotation(
              after.number(row),
              row + 0.36,
              to,
              row - 0.36,
              null,
              null,
              colour(JobState.valueOf(states.get(row).toUpperCase(Locale.ROOT)))));
      String site = ((TextColumn) life.column(JobFields.SITE.id())).get(row);
      var text =
          new XYTextAnnotation(
              row == last
                  ? ""
                  : " "
                      + life.column("time").format(row, life.clock())
                      + (site.isEmpty() ? "" : ", " + Lettering.shorten(site, 18)),
              to,
              row);
      text.setTextAnchor(TextAnchor.CENTER_LEFT);
      text.setFont(Lettering.SMALL);
      plot.addAnnotation(text);
    }
    return plot;
  }
}
