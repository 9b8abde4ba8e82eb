package org.schedwright.policies.internal.backfill;

import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Backfilling by the rules of Slurm 22.05. */
public final class SlurmBackfill extends AbstractPlugin implements Step {
  private static final Setting<Long> INTERVAL = BackfillLimits.interval(30 * Durations.SECOND);
  private static final Setting<Long> WINDOW = BackfillLimits.window(Durations.DAY);
  private static final Setting<Integer> TESTED = BackfillLimits.tested(500);
  private static final Setting<Long> RESOLUTION =
      Setting.duration(
              "resolution", "Resolution", Durations.MINUTE, Durations.SECOND, Durations.HOUR)
          .help("Reservations of nodes begin and end at multiples of this.");
  private static final Setting<Integer> DEPTH =
      Setting.integer("depth", "Reservation depth", 0, 0, 1_000_000)
          .usually(0, 32)
          .unit("jobs")
          .help("How many jobs of each partition get a reservation; 0 for all that are tested.");
  private static final Setting<Integer> PER_USER =
      Setting.integer("perUser", "Tested per user", 0, 0, 1_000_000)
          .usually(0, 100)
          .unit("jobs")
          .help("A pass looks at no more jobs of one user than this; 0 for no bound.");

  private static final Setting<Integer> PER_PARTITION =
      Setting.integer("perPartition", "Tested per partition", 0, 0, 1_000_000)
          .usually(0, 500)
          .unit("jobs")
          .help("A pass looks at no more jobs of one partition than this; 0 for no bound.");

  private static final Setting<Integer> PER_ARRAY =
      Setting.integer("perArray", "Reserved per array", 20, 0, 1_000_000)
          .usually(0, 100)
          .unit("tasks")
          .help(
              "A pass reserves for no more tasks of one array than this, and then goes on to the jobs behind it; 0 for no bound.");

  private static final Setting<Boolean> ROUNDS_UP =
      Setting.flag("roundsUp", "Reservations end late", false)
          .help(
              "Their ends are rounded up to the resolution, as from Slurm 24.11 on. Earlier versions round down.");

  public SlurmBackfill() {
    super(
        "slurm-backfill",
        "Slurm backfill",
        "Goes through the queue at intervals, and starts each job or reserves whole nodes for it.",
        INTERVAL,
        WINDOW,
        RESOLUTION,
        TESTED,
        DEPTH,
        PER_USER,
        PER_PARTITION,
        PER_ARRAY,
        ROUNDS_UP);
  }

  @Override
  public Stage stage() {
    return Stage.BACKFILL;
  }

  @Override
  public void install(Site site, Settings settings) {
    Bookings bookings =
        site.nodes()
            .filter(nodes -> !site.machine().groups().isEmpty())
            .<Bookings>map(
                nodes ->
                    new WholeNodeBookings(
                        site, nodes, settings.get(RESOLUTION), settings.get(ROUNDS_UP)))
            .orElseGet(() -> new PlannedBookings(site));
    BackfillLimits limits =
        BackfillLimits.of(
                settings.get(DEPTH),
                settings.get(WINDOW),
                settings.get(TESTED),
                settings.get(PER_USER))
            .within(settings.get(PER_PARTITION), settings.get(PER_ARRAY));
    ShownReservations.offer(site, limits, () -> bookings);
    site.onPass(settings.get(INTERVAL), new DeepPass(site, limits, false, bookings));
  }
}
