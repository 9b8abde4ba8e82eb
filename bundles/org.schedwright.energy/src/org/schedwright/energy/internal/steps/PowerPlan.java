package org.schedwright.energy.internal.steps;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongToDoubleFunction;
import org.schedwright.energy.internal.series.HourlySeries;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/**
 * What running jobs may draw until their limits, against a cap. Watts are those above the resting
 * machine, before the PUE.
 */
final class PowerPlan {
  /** The power that is kept for the first job that lacks it. */
  private record Booking(int job, long from, long to, double watts) {}

  private static final Booking NONE = new Booking(Jobs.NONE, 0, 0, 0);
  private static final double SLACK = 1e-6;

  /** So many of the cap's changes are looked through for a start. */
  private static final int MOST_TRIES = 2000;

  private final Site site;
  private final HourlySeries cap;
  private final LongToDoubleFunction room;
  private final double leastRoom;
  private final IntToDoubleFunction watts;
  private final NavigableMap<Long, Double> ends = new TreeMap<>();
  private final Map<Integer, Long> endOf = new HashMap<>();
  private double drawn;
  private Booking booking = NONE;

  PowerPlan(Site site, HourlySeries cap, DoubleUnaryOperator toRoom, IntToDoubleFunction watts) {
    this.site = site;
    this.cap = cap;
    this.watts = watts;
    room = time -> toRoom.applyAsDouble(cap.at(time)) + SLACK;
    leastRoom = toRoom.applyAsDouble(cap.statistics().getMin()) + SLACK;
  }

  private long length(int job) {
    return site.jobs().asked(job) + site.machine().grace();
  }

  void started(int job) {
    endOf.put(job, site.now() + length(job));
    ends.merge(site.now() + length(job), watts.applyAsDouble(job), Double::sum);
    drawn += watts.applyAsDouble(job);
    booking = booking.job == job ? NONE : booking;
  }

  void ended(int job) {
    ends.computeIfPresent(
        Objects.requireNonNull(endOf.remove(job)),
        (end, sum) ->
            sum - watts.applyAsDouble(job) < SLACK ? null : sum - watts.applyAsDouble(job));
    drawn -= watts.applyAsDouble(job);
  }

  /** A job that is past its expected end still draws. */
  private double drawnAt(long time) {
    return time <= site.now()
        ? drawn
        : drawn
            - ends.subMap(site.now(), false, time, true).values().stream()
                .mapToDouble(sum -> sum)
                .sum();
  }

  /** Running jobs only end, so the tightest moments are the start and each change of the cap. */
  private boolean fits(double need, long from, long to) {
    for (long time = from; time < to && drawn + need > leastRoom; time = cap.next(time)) {
      if (drawnAt(time) + need > room.applyAsDouble(time)) {
        return false;
      }
    }
    return true;
  }

  private boolean fitsNow(int job) {
    return fits(watts.applyAsDouble(job), site.now(), site.now() + length(job));
  }

  boolean allows(int job) {
    return fitsNow(job)
        && (job == booking.job
            || fits(
                watts.applyAsDouble(job) + booking.watts,
                Math.max(site.now(), booking.from),
                Math.min(booking.to, site.now() + length(job))));
  }

  /**
   * Keeps power for the head of the queue, if it lacks any, from the first time at which it would
   * have it.
   */
  void book(int head) {
    booking = NONE;
    long time = site.now();
    for (int tries = 0;
        head != Jobs.NONE && tries < MOST_TRIES && time != Long.MAX_VALUE;
        tries++) {
      if (fits(watts.applyAsDouble(head), time, time + length(head))) {
        booking =
            time == site.now()
                ? NONE
                : new Booking(head, time, time + length(head), watts.applyAsDouble(head));
        return;
      }
      time =
          Math.min(
              cap.next(time), Objects.requireNonNullElse(ends.higherKey(time), Long.MAX_VALUE));
    }
  }
}
