package org.schedwright.policies.internal.backfill;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Nodes;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Starts jobs from the head of the queue. */
public final class Dispatch extends AbstractPlugin implements Step {
  public static final Setting<Long> PAUSE =
      Setting.duration("pause", "Least pause", 0, 0, Durations.DAY)
          .usually(0, 5 * Durations.MINUTE)
          .help("The scheduler looks at the queue again no sooner than this.");

  private static final Setting<Integer> DEPTH =
      Setting.integer("depth", "Jobs looked at", 0, 0, 1_000_000)
          .usually(0, 500)
          .unit("jobs")
          .help("After an event, only so many at the head of the queue may start; 0 for all.");
  private static final Setting<Long> FULL =
      Setting.duration(
              "full", "Whole queue every", Durations.MINUTE, Durations.SECOND, Durations.DAY)
          .usually(Durations.SECOND, 10 * Durations.MINUTE)
          .help("How often it looks beyond those.");

  public Dispatch() {
    super(
        "dispatch",
        "Start in order",
        "Starts jobs from the head of the queue. One that does not fit blocks the nodes of its"
            + " partition.",
        PAUSE,
        DEPTH,
        FULL);
  }

  @Override
  public Stage stage() {
    return Stage.START;
  }

  @Override
  public void install(Site site, Settings settings) {
    var depth = new QueueDepth(site, settings.get(DEPTH), settings.get(FULL));
    IntUnaryOperator reservations = site.jobs().codes(JobFields.RESERVATION);
    Runnable pass =
        site.nodes()
            .filter(nodes -> !site.machine().partitions().isEmpty())
            .<Runnable>map(
                nodes -> () -> startByPartition(site, nodes, depth.begin(), reservations))
            .orElse(
                () -> {
                  IntPredicate within = depth.begin();
                  // Jobs that a limit holds are passed over one by one, which is in vain while none
                  // is small enough.
                  if (site.holds() == Site.Holds.NOTHING
                      || site.queue().nextFit(Jobs.NONE, site.freeCores(), Long.MAX_VALUE, 0)
                          != Jobs.NONE) {
                    startInOrder(site, within);
                  }
                });

    site.onPass(settings.get(PAUSE), pass);
  }

  /** Returns the first job that lacks room, or none. A job held by a limit blocks nobody. */
  static int startInOrder(Site site, IntPredicate within) {
    JobQueue queue = site.queue();
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(job)) {
      if (site.isAllowed(job)) {
        if (!site.fits(job) || !within.test(job)) {
          return job;
        }
        site.start(job);
      } else {
        job = site.lastHeldLike(job);
      }
    }
    return Jobs.NONE;
  }

  private static void startByPartition(
      Site site, Nodes nodes, IntPredicate within, IntUnaryOperator reservations) {
    JobQueue queue = site.queue();
    var open = new BitSet();
    open.set(0, nodes.count());
    var unblocked = new BitSet();
    unblocked.set(0, site.machine().partitions().size() + 1);
    for (int job = queue.first();
        job != Jobs.NONE && !open.isEmpty() && site.freeCores() > 0;
        job = queue.nextIn(job, unblocked, Jobs.NONE)) {
      if (!site.isAllowed(job)) {
        job = site.lastHeldLike(job);
      } else if (!within.test(job)) {
        return;
      } else if (!nodes.start(job, open)) {
        unblocked.set(site.partition(job) + 1, reservations.applyAsInt(job) >= 0);
        open.andNot(nodes.partition(job));
      }
    }
  }
}
