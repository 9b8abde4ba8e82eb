package org.schedwright.learning.internal.rules;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.model.Durations;

/**
 * Tells a rule from chance. An occasion is a day on which a holder had a job that had room and that
 * the rule would keep back. Were there no such rule, that job would start at the pace at which its
 * like start otherwise.
 */
final class Occasions {
  /**
   * Each occasion is obeyed by chance at most about one time in three, so this many leave one in
   * ten thousand.
   */
  private static final double ENOUGH = 8;

  /**
   * How many obeyed occasions it takes to make up for a broken one, and for each further figure
   * that was fitted.
   */
  private static final double PER_BREACH = 1.5;

  private static final double PER_FIGURE = 4;

  private final History history;
  private final Map<Long, Double> kept = new HashMap<>();
  private final Set<Long> broken = new HashSet<>();
  private double otherWaiting;
  private int otherStarts;

  Occasions(History history) {
    this.history = history;
  }

  private long occasion(int holder, long time) {
    return (long) holder << Integer.SIZE | (time - history.span.from()) / Durations.DAY;
  }

  /** A job had room for so many milliseconds, and did not start. */
  void waited(boolean barred, int holder, long time, double millis) {
    if (barred) {
      kept.merge(occasion(holder, time), millis, Double::sum);
    } else {
      otherWaiting += millis;
    }
  }

  void started(boolean barred, int holder, long time) {
    if (barred) {
      broken.add(occasion(holder, time));
    } else {
      otherStarts++;
    }
  }

  /** Each counts by the chance that a job would have started in it. */
  private double obeyed(long until) {
    double pace = otherStarts / (otherWaiting + (otherStarts + 1.0) * Durations.MINUTE);
    long days = (until - history.span.from()) / Durations.DAY;
    return kept.entrySet().stream()
        .filter(day -> !broken.contains(day.getKey()) && day.getKey().intValue() <= days)
        .mapToDouble(day -> -StrictMath.expm1(-pace * day.getValue()))
        .sorted()
        .sum();
  }

  /** For a rule with so many figures besides its first. */
  boolean standOut(int figures) {
    return obeyed(history.lastArrival)
        >= ENOUGH + PER_BREACH * broken.size() + PER_FIGURE * figures;
  }

  /**
   * False if its evidence lies at the log's end, where nothing tells a new rule from a passing
   * state.
   */
  boolean areSettled() {
    return obeyed(history.lastArrival - Math.min(2 * Durations.WEEK, history.length() / 4))
        >= ENOUGH / 2;
  }
}
