package org.schedwright.study.internal.ask;

import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.internal.time.Trends;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Wording;

/** A figure as every page shows it: under its label, with a line on its range or its trend. */
public record Tile(String label, String value, String detail) {
  public static Tile of(KeyFigure figure) {
    boolean none =
        figure.metric().equals(Metrics.DROPPED) && figure.after() == 0 && !(figure.before() > 0);
    return new Tile(
        Metrics.longLabel(figure.metric()),
        none ? "none" : Wording.values(figure),
        Wording.range(figure));
  }

  /** A period's value, against that of the one before. */
  public static Tile against(KeyFigure figure) {
    return new Tile(
        Metrics.longLabel(figure.metric()),
        text(figure.metric(), figure.after()),
        Double.isNaN(figure.before())
            ? ""
            : change(figure) + ", from " + text(figure.metric(), figure.before()));
  }

  public static Tile of(Trends.Trend trend) {
    KeyFigure lately = trend.lately();
    return new Tile(
        Metrics.longLabel(trend.metric()),
        text(trend.metric(), trend.value()),
        Double.isNaN(lately.after() - lately.before())
            ? ""
            : "Trend: " + change(lately) + " in " + Durations.format(trend.period()));
  }

  private static String text(Metric metric, double value) {
    Unit unit = metric.field().unit();
    return unit == Unit.FRACTION
        ? Wording.about(value, unit)
        : unit.format(value, LogClock.UNDATED);
  }

  private static String change(KeyFigure figure) {
    String difference =
        Comparison.difference(
            new Metric(figure.metric().field(), Metric.Better.HIGHER),
            figure.before(),
            figure.after());
    return difference.isEmpty() ? "no change" : difference;
  }
}
