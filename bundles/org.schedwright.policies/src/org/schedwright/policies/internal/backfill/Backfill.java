package org.schedwright.policies.internal.backfill;

import java.util.List;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/**
 * Backfilling around reservations that are made anew in each pass. With one reservation it is EASY.
 */
public final class Backfill extends AbstractPlugin implements Step {
  static final Setting<Integer> DEPTH =
      Setting.integer("depth", "Reservation depth", 1, 1, 1_000_000)
          .usually(1, 32)
          .unit("jobs")
          .help(
              "How many waiting jobs of each partition get a reservation that backfilled jobs may"
                  + " not delay.");
  public static final Setting<String> ORDER =
      Setting.choice("order", "Backfill order", List.of("queue", "shortest"))
          .help(
              "Which job gets a gap first: the next in the queue, or the one with the shortest"
                  + " expected run.");
  private static final Setting<Long> WINDOW = BackfillLimits.window(0);
  private static final Setting<Long> INTERVAL = BackfillLimits.interval(0);
  private static final Setting<Integer> TESTED = BackfillLimits.tested(0);

  public Backfill() {
    super(
        "backfill",
        "Backfill",
        "Lets a job start early if that delays no reservation.",
        DEPTH,
        ORDER,
        WINDOW,
        INTERVAL,
        TESTED);
  }

  @Override
  public Stage stage() {
    return Stage.BACKFILL;
  }

  @Override
  public void install(Site site, Settings settings) {
    boolean shortestFirst = settings.get(ORDER).equals("shortest");
    var limits =
        BackfillLimits.of(settings.get(DEPTH), settings.get(WINDOW), settings.get(TESTED), 0);
    boolean easy =
        limits.equals(BackfillLimits.of(1, 0, 0, 0))
            && site.nodes().isEmpty()
            && site.machine().partitions().isEmpty();
    ShownReservations.offer(site, limits, () -> new PlannedBookings(site));
    site.onPass(
        settings.get(INTERVAL),
        easy ? new EasyPass(site, shortestFirst) : general(site, limits, shortestFirst));
  }

  /** Steps below this one may yet add limits, so the choice is made in each pass. */
  private static Runnable general(Site site, BackfillLimits limits, boolean shortestFirst) {
    var bookings = new PlannedBookings(site);
    var listing = new DeepPass(site, limits, shortestFirst, bookings);
    var searching = new SearchingPass(site, limits, shortestFirst, bookings);
    return () -> (searching.isExact() ? searching : listing).run();
  }
}
