package org.schedwright.analysis.internal.goals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;

/**
 * The least or the greatest value of a sweep's one axis at which some requirements hold. Every
 * value is tried, so the curve may have any shape.
 */
public record Goal(List<Requirement> requirements, boolean least) {
  private boolean meets(SweepTable.Point point) {
    return requirements.stream().allMatch(requirement -> requirement.excess(point) == 0);
  }

  /** The values rise along the axis. */
  public SweepTable.Finding in(SweepTable sweep) {
    if (sweep.metrics().isEmpty()) {
      return new SweepTable.Finding("No value has a result.", List.of(), List.of(), List.of());
    }
    List<Integer> order = new ArrayList<>(sweep.points().keySet());
    if (!least) {
      Collections.reverse(order);
    }
    Predicate<Integer> meets = point -> meets(sweep.point(point));
    Predicate<Integer> qualifies = meets.and(point -> sweep.value(point, Metrics.DROPPED) == 0);
    List<Integer> onward = order.stream().dropWhile(qualifies.negate()).toList();
    long dropping = order.stream().takeWhile(qualifies.negate()).filter(meets).count();
    String passedOver =
        dropping == 0
            ? ""
            : " " + Unit.count(dropping, "value") + " would do but for dropping jobs.";
    List<Metric> metrics =
        requirements.stream().map(one -> Requirement.find(one.metric(), sweep.metrics())).toList();
    List<Double> bounds =
        IntStream.range(0, metrics.size())
            .mapToObj(i -> requirements.get(i).limit(metrics.get(i)))
            .toList();
    String wanted =
        IntStream.range(0, metrics.size())
                .mapToObj(i -> requirements.get(i).describe(metrics.get(i)))
                .collect(Collectors.joining(" and "))
            + (sweep.points().values().stream().anyMatch(point -> !point.margins().isEmpty())
                ? ", over the whole 95% interval"
                : "");
    if (onward.isEmpty()) {
      return new SweepTable.Finding(
          "No value in the range keeps " + wanted + "." + passedOver, List.of(), metrics, bounds);
    }
    int found = onward.get(0);
    return new SweepTable.Finding(
        "The "
            + (least ? "least" : "greatest")
            + " that keeps "
            + wanted
            + ": "
            + sweep.describe(found, 0)
            + "."
            + (found == order.get(0) ? " That is the end of the range, so widen it." : "")
            + relapse(sweep, onward, qualifies)
            + passedOver,
        List.of(found),
        metrics,
        bounds);
  }

  private static String relapse(
      SweepTable sweep, List<Integer> onward, Predicate<Integer> qualifies) {
    int last =
        IntStream.range(0, onward.size())
            .filter(place -> !qualifies.test(onward.get(place)))
            .max()
            .orElse(-1);
    if (last < 0) {
      return "";
    }
    return " It fails again at "
        + sweep.valueAt(onward.get(last), 0)
        + (last + 1 < onward.size()
            ? ", and holds throughout from " + sweep.valueAt(onward.get(last + 1), 0) + " on."
            : ".");
  }
}
