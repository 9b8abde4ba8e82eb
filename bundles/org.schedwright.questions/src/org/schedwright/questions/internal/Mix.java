package org.schedwright.questions.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Money;
import org.schedwright.model.Words;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Change;
import org.schedwright.study.NodeOffer;
import org.schedwright.study.NodeType;
import org.schedwright.study.Scenario;

/** Some nodes to buy. */
record Mix(List<Lot> lots) {
  /** So many of one type, for one of the places where it may go. */
  record Lot(NodeOffer offer, int count, int place) {}

  private static final int MOST = 21;

  /** With one type, the rest of the budget stays unspent, which shows what each part of it buys. */
  static List<Mix> within(double budget, List<NodeOffer> offers) {
    List<NodeOffer> dearestFirst =
        offers.stream().sorted(Comparator.comparingDouble(offer -> -offer.price())).toList();
    int types = Math.max(2, offers.size());
    int parts =
        IntStream.of(4, 3, 2)
            .filter(count -> splits(count, types).count() <= MOST)
            .findFirst()
            .orElse(1);
    return splits(parts, types)
        .map(split -> of(dearestFirst, split, budget / parts))
        .filter(mix -> !mix.lots.isEmpty())
        .distinct()
        .toList();
  }

  /** Every way to share so many equal parts among the types. */
  private static Stream<List<Integer>> splits(int parts, int types) {
    return types == 1
        ? Stream.of(List.of(parts))
        : IntStream.rangeClosed(0, parts)
            .boxed()
            .flatMap(
                first ->
                    splits(parts - first, types - 1)
                        .map(rest -> Stream.concat(Stream.of(first), rest.stream()).toList()));
  }

  /** What one type leaves of its part goes to the next. */
  private static Mix of(List<NodeOffer> offers, List<Integer> split, double part) {
    List<Lot> lots = new ArrayList<>();
    double left = 0;
    for (int type = 0; type < offers.size(); type++) {
      left += split.get(type) * part;
      int count =
          split.get(type) == 0 ? 0 : (int) Math.min(1e8, left / offers.get(type).price() + 1e-9);
      left -= count * offers.get(type).price();
      if (count > 0) {
        lots.add(new Lot(offers.get(type), count, 0));
      }
    }
    return new Mix(lots);
  }

  /** The same nodes, with one lot in another of its places. */
  List<Mix> elsewhere(Machine machine) {
    List<Mix> all = new ArrayList<>();
    for (Lot lot : lots) {
      for (int place = 1; place < lot.offer.places(machine).size(); place++) {
        var moved = new Lot(lot.offer, lot.count, place);
        all.add(new Mix(lots.stream().map(one -> one == lot ? moved : one).toList()));
      }
    }
    return all;
  }

  double cost() {
    return lots.stream().mapToDouble(lot -> lot.count * lot.offer.price()).sum();
  }

  /** Such as "1 gpu node and 4 cpu nodes for €84,000". */
  String inWords() {
    return Words.list(lots.stream().map(lot -> Unit.count(lot.count, lot.offer.noun())).toList())
        + " for "
        + Money.format(cost());
  }

  /** Such as "the cn nodes in long and short", for the lots that have a choice. */
  String where(Machine machine) {
    return Words.list(
        lots.stream()
            .filter(lot -> lot.offer.places(machine).size() > 1)
            .map(
                lot ->
                    "the "
                        + lot.offer.name()
                        + " nodes in "
                        + kindOfPlace(lot, machine)
                        + partitions(lot, machine))
            .toList());
  }

  private static String kindOfPlace(Lot lot, Machine machine) {
    int partitions = NodeType.partitions(lot.offer.places(machine).get(lot.place), machine).size();
    return partitions == 0
        ? "the node group "
        : partitions == 1 ? "the partition " : "the partitions ";
  }

  private static String partitions(Lot lot, Machine machine) {
    NodeGroup group = lot.offer.places(machine).get(lot.place);
    List<String> names = NodeType.partitions(group, machine);
    return names.isEmpty() ? group.name() : Words.list(names);
  }

  Change change(Scenario site, Machine machine) {
    String name =
        lots.stream()
            .map(
                lot ->
                    Unit.count(lot.count)
                        + " "
                        + lot.offer.name()
                        + (lot.place == 0 ? "" : " in " + partitions(lot, machine)))
            .collect(Collectors.joining(" + "));
    Change change = Change.of(name, asScaled(site, machine));
    for (Lot lot : lots) {
      Change bought = lot.offer.bought(lot.count, lot.place, site, machine);
      change = change.then(bought).setting(joined(change, bought));
    }
    return change;
  }

  /** A size that was set by hand would scale the new nodes away, so it is spelt out as counts. */
  private Map<String, String> asScaled(Scenario site, Machine machine) {
    if (machine.groups().isEmpty()
        || site.settings().stream()
            .anyMatch(setting -> setting.path().equals(SiteSettings.CORES) && setting.isAtBase())) {
      return Map.of();
    }
    Map<String, String> counts = new HashMap<>();
    machine
        .groups()
        .forEach(group -> counts.put(NodeOffer.countOf(group), Integer.toString(group.nodes())));
    counts.put(
        SiteSettings.CORES,
        Long.toString(
            machine.cores()
                + lots.stream()
                    .mapToLong(lot -> (long) lot.count * lot.offer.cores(machine))
                    .sum()));
    return counts;
  }

  /** Two new types may join the same partition. */
  private static Map<String, String> joined(Change earlier, Change later) {
    Map<String, String> both = new HashMap<>();
    later
        .settings()
        .forEach(
            (path, groups) -> {
              if (!later.parts().isEmpty() && earlier.settings().containsKey(path)) {
                both.put(
                    path,
                    Setting.names(earlier.settings().get(path) + ", " + groups).stream()
                        .distinct()
                        .collect(Collectors.joining(", ")));
              }
            });
    return both;
  }
}
