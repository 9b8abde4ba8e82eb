package org.schedwright.policies.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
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
          .help("How many waiting jobs get a reservation that backfilled jobs may not delay.");
  static final Setting<String> ORDER =
      Setting.choice("order", "Backfill order", List.of("queue", "shortest"))
          .help(
              "Which job gets a gap first: the next in the queue, or the one with the shortest"
                  + " expected run.");

  public Backfill() {
    super(
        "backfill",
        "Backfill",
        "Lets a job start early if that delays no reservation.",
        DEPTH,
        ORDER);
  }

  @Override
  public Stage stage() {
    return Stage.BACKFILL;
  }

  @Override
  public void install(Site site, Settings settings) {
    boolean shortestFirst = settings.get(ORDER).equals("shortest");
    int depth = settings.get(DEPTH);
    site.onPass(
        depth == 1 ? new EasyPass(site, shortestFirst) : new DeepPass(site, depth, shortestFirst));
  }

  /**
   * Offers each job after the given one that fits the gap, shortest first, and in queue order among
   * equals.
   */
  static void offerShortestFirst(
      Site site, int after, long duration, int lastingCores, IntConsumer offer) {
    JobQueue queue = site.queue();
    int free = site.freeCores();
    int job = queue.nextFit(after, free, duration, lastingCores);
    if (job == Jobs.NONE) {
      return;
    }
    List<Integer> candidates = new ArrayList<>();
    for (; job != Jobs.NONE; job = queue.nextFit(job, free, duration, lastingCores)) {
      candidates.add(job);
    }
    candidates.sort(Comparator.comparingLong(site.jobs()::expected));
    candidates.forEach(offer::accept);
  }
}
