package org.schedwright.policies.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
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
    List<Integer> places = IntStream.range(0, offer.nodes().length).boxed().toList();
    Stream<Integer> order =
        offer.nodeCount() > 0
            ? places.stream().sorted(Comparator.comparingInt(place -> offer.room()[place]))
            : pack(places, place -> offer.room()[place], offer.cores()).stream();
    return order.mapToInt(place -> place).toArray();
  }

  private static int[] consecutive(Placer.Offer offer) {
    List<int[]> runs = new ArrayList<>();
    int first = 0;
    for (int i = 1; i <= offer.nodes().length; i++) {
      if (i == offer.nodes().length || offer.nodes()[i] != offer.nodes()[i - 1] + 1) {
        runs.add(IntStream.range(first, i).toArray());
        first = i;
      }
    }
    IntUnaryOperator worth = place -> offer.nodeCount() > 0 ? 1 : offer.room()[place];
    int needed = offer.nodeCount() > 0 ? offer.nodeCount() : offer.cores();
    return pack(runs, run -> Arrays.stream(run).map(worth).sum(), needed).stream()
        .flatMapToInt(Arrays::stream)
        .toArray();
  }

  /** The largest pieces, until one can hold all the rest: then the smallest that can. */
  private static <T> List<T> pack(List<T> pieces, ToIntFunction<T> size, int needed) {
    List<T> falling = new ArrayList<>(pieces);
    falling.sort(Comparator.comparingInt(piece -> -size.applyAsInt(piece)));
    int taken = 0;
    int left = needed;
    while (size.applyAsInt(falling.get(taken)) < left) {
      left -= size.applyAsInt(falling.get(taken++));
    }
    int rest = left;
    T last =
        falling.stream()
            .skip(taken)
            .filter(piece -> size.applyAsInt(piece) >= rest)
            .min(Comparator.comparingInt(size))
            .orElseThrow();
    return Stream.concat(falling.stream().limit(taken), Stream.of(last)).toList();
  }
}
