package org.schedwright.policies.internal.backfill;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.schedwright.model.Lazy;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;

/**
 * The reservations as they stand after a pass, for people to look at. The passes themselves make
 * only those that could matter to a start.
 */
final class ShownReservations implements IntToDoubleFunction {
  private static final int MOST = 500;

  private final Site site;
  private final BackfillLimits limits;
  private final Lazy<Bookings> bookings;
  private final Map<Integer, Long> starts = new HashMap<>();
  private List<Long> state = List.of();

  private ShownReservations(Site site, BackfillLimits limits, Supplier<Bookings> bookings) {
    this.site = site;
    this.limits = limits;
    this.bookings = new Lazy<>(bookings);
  }

  /** Every pass begins by clearing its bookings, so it can share them. */
  static void offer(Site site, BackfillLimits limits, Supplier<Bookings> bookings) {
    site.describe(Plan.RESERVED, new ShownReservations(site, limits, bookings));
  }

  @Override
  public double applyAsDouble(int job) {
    List<Long> now = List.of(site.now(), (long) site.queue().size(), (long) site.freeCores());
    if (!now.equals(state)) {
      state = now;
      reserve(bookings.get());
    }
    return starts.containsKey(job) ? starts.getOrDefault(job, 0L) : Double.NaN;
  }

  private void reserve(Bookings booked) {
    starts.clear();
    booked.clear();
    int[] reserved = new int[site.machine().partitions().size() + 1];
    Arrays.stream(site.queue().toArray())
        .filter(site::isAllowed)
        .limit(Math.min(MOST, limits.tested()))
        .forEach(
            job -> {
              long start =
                  reserved[site.partition(job) + 1] < limits.depth()
                      ? booked.reserve(job, site.now() + limits.window())
                      : Plan.NEVER;
              if (start != Plan.NEVER) {
                reserved[site.partition(job) + 1]++;
                starts.put(job, start);
              }
            });
    booked.abandon();
  }
}
