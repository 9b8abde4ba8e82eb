package org.schedwright.policies.internal.backfill;

import java.util.BitSet;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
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

  public Dispatch() {
    super(
        "dispatch",
        "Start in order",
        "Starts jobs from the head of the queue. One that does not fit blocks the nodes of its"
            + " partition.",
        PAUSE);
  }

  @Override
  public Stage stage() {
    return Stage.START;
  }

  @Override
  public void install(Site site, Settings settings) {
    site.onPass(
        settings.get(PAUSE),
        site.nodes()
            .filter(nodes -> !site.machine().partitions().isEmpty())
            .<Runnable>map(nodes -> () -> startByPartition(site, nodes))
            .orElse(() -> startInOrder(site)));
  }

  /** Returns the first job that lacks room, or none. A job held by a limit blocks nobody. */
  static int startInOrder(Site site) {
    JobQueue queue = site.queue();
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(job)) {
      if (site.isAllowed(job)) {
        if (!site.fits(job)) {
          return job;
        }
        site.start(job);
      } else {
        job = site.lastHeldLike(job);
      }
    }
    return Jobs.NONE;
  }

  private static void startByPartition(Site site, Nodes nodes) {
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
      } else if (!nodes.start(job, open)) {
        unblocked.clear(site.partition(job) + 1);
        open.andNot(nodes.partition(job));
      }
    }
  }
}
