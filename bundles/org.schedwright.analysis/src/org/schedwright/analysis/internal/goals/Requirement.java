package org.schedwright.analysis.internal.goals;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;

/**
 * A bound on a metric, such as {@code p95Wait < 4 h}. The bound stays text until the metric's unit
 * is known.
 */
public record Requirement(String metric, String operator, String bound) {
  private static final Pattern FORM =
      Pattern.compile("\\s*([^<>=]*[^<>=\\s])\\s*([<>]=?)\\s*(\\S.*?)\\s*");

  /** With commas between them. */
  public static List<Requirement> parse(String text) {
    return Setting.names(text).stream()
        .map(
            part -> {
              Matcher form = FORM.matcher(part);
              if (!form.matches()) {
                throw new InputException(
                    "Write \""
                        + part
                        + "\" as a metric, < or > and a bound, such as p95Wait < 4 h.");
              }
              return new Requirement(form.group(1), form.group(2), form.group(3));
            })
        .toList();
  }

  /** By its key, or an error that lists those there are. */
  public static Metric find(String id, Collection<Metric> known) {
    return known.stream()
        .filter(one -> one.id().equalsIgnoreCase(id))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "There is no metric \""
                        + id
                        + "\" here. There are: "
                        + known.stream().map(Metric::id).collect(Collectors.joining(", "))
                        + "."));
  }

  public double limit(Metric known) {
    if (known.field().unit() == Unit.DURATION) {
      return Durations.parse(bound);
    }
    double number = Setting.number("", metric, 0, -1e18, 1e18).parse(bound.replace("%", ""));
    if (known.field().unit() == Unit.FRACTION && !bound.endsWith("%") && number > 1) {
      throw new InputException(
          metric + " is a part of the whole. If you mean " + bound + "%, write the sign.");
    }
    return number / (bound.endsWith("%") ? 100 : 1);
  }

  /** As written, but a duration with no unit gets the one in which it is read. */
  public String describe(Metric known) {
    return this + (known.field().unit() == Unit.DURATION && bound.matches("[\\d.]+") ? " s" : "");
  }

  /**
   * By how much the worse end of the point's interval is on the wrong side, as a part of the bound.
   * 0 if it holds, and infinite with no figure.
   */
  public double excess(SweepTable.Point point) {
    if (point.metrics().isEmpty()) {
      return Double.POSITIVE_INFINITY;
    }
    Metric known = find(metric, point.metrics().keySet());
    double limit = limit(known);
    double beyond =
        (operator.startsWith("<") ? 1 : -1)
                * (point.metrics().getOrDefault(known, Double.NaN) - limit)
            + point.margins().getOrDefault(known, 0.0);
    if (beyond < 0 || beyond == 0 && operator.endsWith("=")) {
      return 0;
    }
    return Double.isNaN(beyond)
        ? Double.POSITIVE_INFINITY
        : Math.max(Double.MIN_NORMAL, beyond / (limit == 0 ? 1 : Math.abs(limit)));
  }

  @Override
  public String toString() {
    return metric + " " + operator + " " + bound;
  }
}
