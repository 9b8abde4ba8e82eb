package org.schedwright.charts;

import java.awt.Color;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jfree.chart.plot.IntervalMarker;
import org.jfree.chart.plot.XYPlot;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;

/** What charts over the shared time axis have in common. */
public final class TimePlots {
  /** The jobs that belong to a bin. */
  public enum Belonging {
    SUBMITTED,
    RUNNING,
    WAITING;

    private boolean test(Attempts attempts, int row, Span bin) {
      return switch (this) {
        case SUBMITTED -> bin.contains(attempts.arrival()[row]);
        case RUNNING ->
            attempts.started(row)
                && attempts.start()[row] < bin.to()
                && attempts.end()[row] > bin.from();
        case WAITING ->
            attempts.started(row)
                && new Span(attempts.arrival()[row], attempts.start()[row]).intersect(bin).length()
                    > 0;
      };
    }

    public Pick.Rule during(Span bin) {
      return (results, scenario) -> {
        Attempts attempts = results.get(scenario).attempts();
        return row -> test(attempts, row, bin);
      };
    }

    private Optional<Hit> hit(
        FilteredResults results,
        int scenario,
        FilteredResults.Scope scope,
        Span span,
        String values) {
      String when = span.format(results.clock());
      return Optional.of(
          new Hit.OfJobs(
              when + values,
              new Pick(
                  name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT) + " " + when,
                  results.get(scenario).name(),
                  scope,
                  during(span))));
    }
  }

  private TimePlots() {}

  /** Such as " per 6 h". */
  public static String per(TimeBins bins) {
    return " per " + Durations.format(bins.width());
  }

  /** For columns that all belong to one scenario. A click leads to the jobs that ran then. */
  public static Figure.Probe running(
      FilteredResults results, int scenario, TimeBins bins, List<Column> values) {
    return during(results, scenario, bins, values, Belonging.RUNNING);
  }

  public static Figure.Probe submitted(
      FilteredResults results, int scenario, TimeBins bins, List<Column> values) {
    return during(results, scenario, bins, values, Belonging.SUBMITTED);
  }

  private static Figure.Probe during(
      FilteredResults results,
      int scenario,
      TimeBins bins,
      List<Column> values,
      Belonging belonging) {
    return (time, level) -> {
      int bin = bins.indexOf((long) time);
      return bin < 0
          ? Optional.empty()
          : belonging.hit(
              results,
              scenario,
              FilteredResults.Scope.FILTERED,
              bins.get(bin),
              Series.tooltip("", values, bin));
    };
  }

  /** For a column of each scenario. A click leads to the jobs of the nearest. */
  public static Figure.Probe overlay(
      FilteredResults results,
      XYPlot plot,
      TimeBins bins,
      List<Column> values,
      FilteredResults.Scope scope,
      Belonging belonging) {
    return (time, level) -> {
      int bin = bins.indexOf((long) time);
      return Series.nearest(plot, values, bin, level).stream()
          .boxed()
          .findFirst()
          .flatMap(
              scenario ->
                  belonging.hit(
                      results, scenario, scope, bins.get(bin), Series.tooltip("", values, bin)));
    };
  }

  /** Columns of any meaning. A click leads to the jobs that one scenario was given then. */
  public static Figure steps(
      Viewport view,
      TimeBins bins,
      DataTable table,
      ScaleAxis axis,
      List<Column> values,
      List<Color> colours,
      String subtitle,
      int scenario) {
    XYPlot plot = Style.timePlot(view.results(), axis);
    Series.steps(plot, bins, values, colours, Style.line(1.3f));
    Style.legend(plot, values, colours);
    return figure(
        view,
        table.title(),
        subtitle,
        plot,
        table,
        submitted(view.results(), scenario, bins, values));
  }

  public static Figure figure(
      Viewport view,
      String title,
      String subtitle,
      XYPlot plot,
      DataTable table,
      Figure.Probe probe) {
    markSelected(view, plot);
    return new Figure(
        Style.chart(title, Style.subtitle(subtitle, view.results(), true), plot),
        () -> table,
        true,
        probe);
  }

  /** Shades the selected job's life, from its arrival to its end. */
  private static void markSelected(Viewport view, XYPlot plot) {
    ScenarioResult lead = view.results().get(view.results().lead());
    Attempts attempts = lead.attempts();
    view.selected().stream()
        .mapToInt(key -> lead.index().find(key).orElse(-1))
        .filter(row -> row >= 0 && attempts.started(row))
        .forEach(
            row ->
                plot.addDomainMarker(
                    new IntervalMarker(
                        attempts.arrival()[row],
                        attempts.end()[row],
                        Palette.INK,
                        Style.LINE,
                        Palette.INK,
                        Style.LINE,
                        0.18f)));
  }
}
