package org.schedwright.analysis.internal.goals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;

/**
 * The least or the greatest value of a sweep's one axis at which some requirements hold. Every
 * value is tried, so the curve may have any shape.
 */
public record Goal(List<Requirement> requirements, boolean least) {
  /**
   * Where a goal is reached along some cases.
   *
   * @param first the first that qualifies
   * @param relapse the last that fails after that
   * @param throughout the one from which all qualify
   * @param passedOver those before the first that would do but for dropping jobs
   */
  public record Reach<T>(
      Optional<T> first, Optional<T> relapse, Optional<T> throughout, long passedOver) {
    /** The cases go from the most wanted to the least. */
    public static <T> Reach<T> along(List<T> cases, Predicate<T> meets, Predicate<T> dropsMore) {
      Predicate<T> fails = meets.negate().or(dropsMore);
      List<T> onward = cases.stream().dropWhile(fails).toList();
      Optional<T> relapse = onward.stream().filter(fails).reduce((earlier, later) -> later);
      int from = relapse.map(onward::lastIndexOf).orElse(-1) + 1;
      return new Reach<>(
          onward.stream().findFirst(),
          relapse,
          onward.stream().skip(from).findFirst(),
          cases.stream().takeWhile(fails).filter(meets).count());
    }
  }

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
    Reach<Integer> reach =
        Reach.along(
            order,
            point -> meets(sweep.point(point)),
            point -> Judge.dropsMore(sweep.value(point, Metrics.DROPPED), 0));
    String passedOver =
        reach.passedOver == 0
            ? ""
            : " " + Unit.count(reach.passedOver, "value") + " would do but for dropping jobs.";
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
    if (reach.first.isEmpty()) {
      return new SweepTable.Finding(
          "No value in the range keeps " + wanted + "." + passedOver, List.of(), metrics, bounds);
    }
    int found = reach.first.get();
    return new SweepTable.Finding(
        "The "
            + (least ? "least" : "greatest")
            + " that keeps "
            + wanted
            + ": "
            + sweep.describe(found, 0)
            + "."
            + (found == order.get(0) ? " That is the end of the range, so widen it." : "")
            + relapse(sweep, reach)
            + passedOver,
        List.of(found),
        metrics,
        bounds);
  }

  private static String relapse(SweepTable sweep, Reach<Integer> reach) {
    String recovery =
        reach
            .throughout
            .map(point -> ", and holds throughout from " + sweep.valueAt(point, 0) + " on")
            .orElse("");
    return reach
        .relapse
        .map(point -> " It fails again at " + sweep.valueAt(point, 0) + recovery + ".")
        .orElse("");
  }
}
