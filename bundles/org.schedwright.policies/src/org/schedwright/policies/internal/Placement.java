package org.schedwright.policies.internal;

import java.util.Arrays;
import java.util.List;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.simulator.Placer;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Chooses the nodes for each job. */
public final class Placement extends AbstractPlugin implements Step {
  static final Setting<String> FIT =
      Setting.choice("fit", "Placement", List.of("first", "best", "consecutive"))
          .help(
              "The first nodes with room; those that leave the least over; or, as Slurm does, the"
                  + " fewest runs of neighbours.");
  private static final Setting<String> NODES =
      Setting.choice("nodes", "Node count", List.of("recorded", "any"))
          .help(
              "Whether a job spans as many nodes as the log says, or takes its cores wherever they"
                  + " are free.");

  public Placement() {
    super(
        "place",
        "Place",
        "Chooses the nodes for each job. Without it, placement is first fit.",
        FIT,
        NODES);
  }

  @Override
  public Stage stage() {
    return Stage.PLACE;
  }

  @Override
  public void install(Site site, Settings settings) {
    site.placeBy(
        switch (settings.get(FIT)) {
          case "best" -> Placement::bestFit;
          case "consecutive" -> Placement::consecutive;
          default -> Placer.FIRST_FIT;
        },
        settings.get(NODES).equals("recorded"));
  }

  private static int[] bestFit(Placer.Offer offer) {
    return offer.nodeCount() > 0
        ? Sorting.sorted(Rows.all(offer.nodes().length), place -> offer.room()[place])
        : pack(offer.room(), offer.room().length, offer.cores());
  }

  private static int[] consecutive(Placer.Offer offer) {
    int[] nodes = offer.nodes();
    int[] firsts = new int[nodes.length + 1];
    int[] worth = new int[nodes.length];
    int runs = 0;
    for (int place = 0; place < nodes.length; place++) {
      if (place == 0 || nodes[place] != nodes[place - 1] + 1) {
        firsts[runs++] = place;
      }
      worth[runs - 1] += offer.nodeCount() > 0 ? 1 : offer.room()[place];
    }
    firsts[runs] = nodes.length;
    int[] order = new int[nodes.length];
    int count = 0;
    for (int run : pack(worth, runs, offer.nodeCount() > 0 ? offer.nodeCount() : offer.cores())) {
      for (int place = firsts[run]; place < firsts[run + 1]; place++) {
        order[count++] = place;
      }
    }
    return Arrays.copyOf(order, count);
  }

  /**
   * The largest pieces, until one can hold all the rest: then the smallest that can. Of equal ones,
   * the first.
   */
  private static int[] pack(int[] sizes, int count, int needed) {
    int single = -1;
    for (int piece = 0; piece < count; piece++) {
      single =
          sizes[piece] >= needed && (single < 0 || sizes[piece] < sizes[single]) ? piece : single;
    }
    if (single >= 0) {
      return new int[] {single};
    }
    int[] falling = Sorting.sorted(Rows.all(count), piece -> -sizes[piece]);
    int taken = 0;
    int left = needed;
    while (sizes[falling[taken]] < left) {
      left -= sizes[falling[taken++]];
    }
    int last = taken;
    for (int i = taken + 1; i < count && sizes[falling[i]] >= left; i++) {
      last = sizes[falling[i]] < sizes[falling[last]] ? i : last;
    }
    falling[taken] = falling[last];
    return Arrays.copyOf(falling, taken + 1);
  }
}
