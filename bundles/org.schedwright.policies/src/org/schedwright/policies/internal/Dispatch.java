package org.schedwright.policies.internal;

import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Starts jobs from the head of the queue. */
public final class Dispatch extends AbstractPlugin implements Step {
  public Dispatch() {
    super(
        "dispatch",
        "Start in order",
        "Starts jobs from the head of the queue until one does not fit.");
  }

  @Override
  public Stage stage() {
    return Stage.START;
  }

  @Override
  public void install(Site site, Settings settings) {
    site.onPass(() -> startInOrder(site));
  }

  /** Returns the first job that lacks cores, or none. A job held by a limit blocks nobody. */
  static int startInOrder(Site site) {
    JobQueue queue = site.queue();
    for (int job = queue.first(); job != Jobs.NONE; job = queue.after(job)) {
      if (site.isAllowed(job)) {
        if (site.jobs().cores(job) > site.freeCores()) {
          return job;
        }
        site.start(job);
      }
    }
    return Jobs.NONE;
  }
}
