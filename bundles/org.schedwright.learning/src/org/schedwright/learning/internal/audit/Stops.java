package org.schedwright.learning.internal.audit;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;

/** A site's closures, as seen from one moment. */
final class Stops {
  private final long[] changes;
  private final StepFunction whole;
  private final StepFunction partial;
  private final long[] announced;
  private final StepFunction planned;
  private long now;
  private boolean stopped;
  private int closedCores;
  private long next;

  Stops(List<Closure> closures) {
    changes =
        closures.stream()
            .flatMapToLong(closure -> LongStream.of(closure.from(), closure.to()))
            .sorted()
            .distinct()
            .toArray();
    Function<IntUnaryOperator, StepFunction> sum =
        weight ->
            StepFunction.of(
                Rows.all(closures.size()),
                i -> closures.get(i).from(),
                i -> Math.min(Span.ALWAYS.to(), closures.get(i).to()),
                weight);
    whole = sum.apply(i -> closures.get(i).count() == 0 ? 1 : 0);
    planned = sum.apply(i -> closures.get(i).kind().isAnnounced() ? 1 : 0);
    partial = sum.apply(i -> closures.get(i).count());
    announced =
        closures.stream()
            .filter(closure -> closure.kind().isAnnounced())
            .mapToLong(Closure::from)
            .toArray();
  }

  long changeBefore(long time) {
    int at = Arrays.binarySearch(changes, time);
    at = (at >= 0 ? at : -at - 1) - 1;
    return at < 0 ? Long.MIN_VALUE : changes[at];
  }

  /** True during an announced stop. */
  boolean isAnnounced() {
    return planned.peak(now, now + 1) > 0;
  }

  void moveTo(long now) {
    this.now = now;
    stopped = whole.peak(now, now + 1) > 0;
    closedCores = partial.peak(now, now + 1);
    int at = Math.abs(Arrays.binarySearch(announced, now) + 1);
    next = at < announced.length ? announced[at] : Long.MAX_VALUE;
  }

  boolean isStopped() {
    return stopped;
  }

  int closedCores() {
    return closedCores;
  }

  /** When the next announced stop begins. */
  long next() {
    return next;
  }
}
