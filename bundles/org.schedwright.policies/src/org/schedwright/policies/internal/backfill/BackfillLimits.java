package org.schedwright.policies.internal.backfill;

import org.schedwright.model.Durations;
import org.schedwright.model.plugin.Setting;

/**
 * How far a backfill pass looks.
 *
 * @param depth the most reservations per partition
 * @param window no reservation begins later than this from now
 * @param tested the most jobs looked at
 * @param perUser the most of those from one user
 * @param perArray the most reservations for the tasks of one array
 */
record BackfillLimits(
    int depth, long window, int tested, int perUser, int perPartition, int perArray) {
  /** 0 is no bound. */
  static BackfillLimits of(int depth, long window, int tested, int perUser) {
    return new BackfillLimits(
        orAll(depth),
        window == 0 ? 1000 * Durations.MAX : window,
        orAll(tested),
        orAll(perUser),
        Integer.MAX_VALUE,
        Integer.MAX_VALUE);
  }

  BackfillLimits within(int testedPerPartition, int reservedPerArray) {
    return new BackfillLimits(
        depth, window, tested, perUser, orAll(testedPerPartition), orAll(reservedPerArray));
  }

  private static int orAll(int most) {
    return most == 0 ? Integer.MAX_VALUE : most;
  }

  static Setting<Long> window(long byDefault) {
    return Setting.duration("window", "Window", byDefault, 0, Durations.MAX)
        .usually(0, 7 * Durations.DAY)
        .help(
            "A job that could start only later than this gets no reservation, and may starve; 0 for"
                + " no bound.");
  }

  static Setting<Long> interval(long byDefault) {
    return Setting.duration("interval", "Interval", byDefault, 0, Durations.DAY)
        .usually(0, 10 * Durations.MINUTE)
        .help("The least time from one backfill pass to the next.");
  }

  static Setting<Integer> tested(int byDefault) {
    return Setting.integer("tested", "Jobs tested", byDefault, 0, 1_000_000)
        .usually(0, 1000)
        .unit("jobs")
        .help("A pass looks at no more of the queue than this; 0 for all of it.");
  }
}
