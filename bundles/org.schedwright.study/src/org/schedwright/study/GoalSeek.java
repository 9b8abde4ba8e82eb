package org.schedwright.study;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.internal.goals.Goal;
import org.schedwright.model.plugin.Metric;

/**
 * Finds how far a setting can go before a metric breaks its bound, or must go until it holds. It
 * steps from today's value towards where the metric seems to meet the bound, since a replay far
 * beyond that is the slowest and tells least.
 *
 * @param tried by the factor on today's value
 * @param edge the hardest factor from which the bound holds at all easier ones. It is empty if the
 *     bound was not crossed, since the end of a range is no finding.
 */
public record GoalSeek(
    NavigableMap<Double, Effect> tried, boolean holdsToday, OptionalDouble edge) {
  /** The longest first step, and the last, as logarithms of factors. */
  private static final double FIRST_STEP = 0.1;

  private static final double FINEST = 0.02;

  /** Where so many steps towards the easy end have not helped, that end is tried next. */
  private static final int STEPS_TO_EASE = 4;

  /** On a full machine, waits grow by about so many per cent for each per cent of load. */
  private static final double STEEPEST = 15;

  /**
   * The factors between which a setting may move.
   *
   * @param change gives equal changes for factors that come to the same
   */
  public record Axis(double easiest, double hardest, DoubleFunction<Change> change) {}

  public static GoalSeek of(Inquiry inquiry, Axis axis, Metric metric, double bound) {
    NavigableMap<Double, Effect> tried = new TreeMap<>();
    Map<Change, Effect> known = new HashMap<>();
    Predicate<Double> meets =
        factor ->
            Judge.keeps(Objects.requireNonNull(tried.get(factor)).after(metric), metric, bound);
    Predicate<Double> dropsMore = factor -> Objects.requireNonNull(tried.get(factor)).dropsMore();
    DoublePredicate holds =
        factor -> {
          tried.put(
              factor,
              known.computeIfAbsent(
                  axis.change.apply(factor), change -> inquiry.compare(List.of(change)).get(0)));
          return meets.test(factor) && !dropsMore.test(factor);
        };
    boolean today = holds.test(1);
    DoubleUnaryOperator excess =
        factor -> Math.log(Objects.requireNonNull(tried.get(factor)).after(metric) / bound);
    double room = Math.abs(excess.applyAsDouble(1)) / STEEPEST;
    boolean crossed =
        today
            ? cross(
                factor -> !holds.test(factor),
                excess,
                room < FIRST_STEP ? Math.max(FINEST, room) : FIRST_STEP,
                axis.hardest,
                Integer.MAX_VALUE)
            : cross(holds, excess, FIRST_STEP, axis.easiest, STEPS_TO_EASE);
    List<Double> hardestFirst =
        List.copyOf(axis.hardest < axis.easiest ? tried.keySet() : tried.descendingKeySet());
    Optional<Double> edge =
        Goal.Reach.along(hardestFirst, meets, dropsMore).throughout().filter(found -> crossed);
    return new GoalSeek(tried, today, edge.map(OptionalDouble::of).orElse(OptionalDouble.empty()));
  }

  /**
   * Tries factors from 1 towards the end. False if none of them is on the other side.
   *
   * @param excess of a factor that was tried: the logarithm of its metric over the bound
   */
  private static boolean cross(
      DoublePredicate isAcross, DoubleUnaryOperator excess, double first, double end, int steps) {
    double reach = Math.abs(Math.log(end));
    DoubleUnaryOperator factor =
        distance -> distance == reach ? end : Math.pow(end, distance / reach);
    DoubleUnaryOperator miss = factor.andThen(excess);
    double near = 0;
    double far = Math.min(first, reach);
    for (int step = 1; !isAcross.test(factor.applyAsDouble(far)); step++) {
      if (far == reach) {
        return false;
      }
      near = far;
      double aim = secant(miss, 0, far) + FINEST / 2;
      double next =
          aim > far ? Math.max(far + 0.95 * FINEST * step, Math.min(aim, 3 * far)) : 2 * far;
      far = step < steps ? Math.min(next, reach) : reach;
    }
    while (far - near > FINEST) {
      double aim = secant(miss, near, far);
      double margin = Math.min((far - near) / 2, Math.max(0.95 * FINEST, (far - near) / 6));
      double middle =
          aim > near && aim < far
              ? Math.max(near + margin, Math.min(far - margin, aim))
              : (near + far) / 2;
      if (isAcross.test(factor.applyAsDouble(middle))) {
        far = middle;
      } else {
        near = middle;
      }
    }
    return true;
  }

  /** Where the line through two points of a function is 0. It is NaN if a value is not finite. */
  private static double secant(DoubleUnaryOperator function, double one, double other) {
    double first = function.applyAsDouble(one);
    double second = function.applyAsDouble(other);
    return Double.isFinite(first - second)
        ? one + (other - one) * first / (first - second)
        : Double.NaN;
  }

  public Effect at(double factor) {
    return Objects.requireNonNull(tried.get(factor));
  }

  /** The factors that came to different changes, rising. */
  public List<Double> factors() {
    Set<Change> seen = new HashSet<>();
    return tried.keySet().stream().filter(factor -> seen.add(at(factor).change())).toList();
  }
}
