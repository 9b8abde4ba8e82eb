package org.schedwright.questions.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.Change;
import org.schedwright.study.Scenario;

/**
 * A type of node that can be bought.
 *
 * @param like the platform's type of node that it resembles
 * @param differences from that group's settings
 */
record Offer(String name, String like, Map<String, String> differences, double price) {
  /** On a machine that is one pool, this stands for one core. */
  static final String CORE = "core";

  private static final Pattern ENTRY =
      Pattern.compile(
          "(.+?)(?:\\s+like\\s+(\\S+)((?:\\s+\\w+=\\S+)*))?\\s*[:=]\\s*([^:=]*\\d[^:=]*)");
  private static final Setting<Double> PRICE = Setting.money("price", "Price", 0);

  /** What one of it is called in a sentence. */
  String noun() {
    return name.equals(CORE) ? CORE : name + " node";
  }

  /** From a text such as "gpu: 70000; big like gpu gpus=8 speed=2: 180000". */
  static List<Offer> parse(String text, Machine machine) {
    List<String> known =
        machine.groups().isEmpty()
            ? List.of(CORE)
            : NodeType.of(machine).stream().map(NodeType::name).toList();
    Predicate<String> exists =
        name -> known.contains(name) || NodeType.find(name, machine).isPresent();
    List<Offer> offers =
        Stream.of(text.split(";|,(?=\\s*\\p{L})"))
            .map(String::strip)
            .filter(entry -> !entry.isEmpty())
            .map(Offer::parse)
            .toList();
    if (offers.isEmpty() || offers.stream().anyMatch(offer -> !exists.test(offer.like))) {
      throw new InputException(
          "Each node type must be one of these, or like one of them: "
              + String.join(", ", known)
              + ".");
    }
    if (offers.stream().map(Offer::name).distinct().count() < offers.size()
        || offers.stream()
            .anyMatch(
                offer ->
                    offer.isNew() && (exists.test(offer.name) || machine.groups().isEmpty()))) {
      throw new InputException(
          "Name each node type once. A new one needs a name of its own, and a machine with node groups.");
    }
    return offers;
  }

  private static Offer parse(String entry) {
    Matcher match = ENTRY.matcher(entry);
    if (!match.matches()
        || match.group(4).matches(".*,\\d{0,2}(\\D.*)?")
        || PRICE.parse(match.group(4)) == 0) {
      throw new InputException(
          "Cannot read \"" + entry + "\". Write a node type and its price, such as gpu: 70000.");
    }
    Map<String, String> differences = new TreeMap<>();
    Stream.ofNullable(match.group(3))
        .flatMap(all -> Stream.of(all.strip().split("\\s+")))
        .filter(pair -> !pair.isEmpty())
        .forEach(pair -> differences.put(pair.split("=")[0], pair.split("=", 2)[1]));
    return new Offer(
        match.group(1),
        Objects.requireNonNullElse(match.group(2), match.group(1)),
        differences,
        PRICE.parse(match.group(4)));
  }

  private boolean isNew() {
    return !name.equals(like) || !differences.isEmpty();
  }

  /** The groups whose partitions it may join, the widest first. A pool has none. */
  List<NodeGroup> places(Machine machine) {
    return NodeType.find(like, machine).map(NodeType::groups).orElse(List.of());
  }

  /** Of one node. */
  int cores(Machine machine) {
    return Optional.ofNullable(differences.get("cores"))
        .filter(text -> text.matches("\\d{1,9}"))
        .map(Integer::parseInt)
        .orElse(places(machine).get(0).cores());
  }

  /** The purchase of so many, for one of its places. */
  Change bought(int count, int place, Scenario site, Machine machine) {
    if (machine.groups().isEmpty()) {
      return Change.of("", Map.of(SiteSettings.CORES, Integer.toString(machine.cores() + count)));
    }
    NodeGroup group = places(machine).get(place);
    return isNew()
        ? newGroup(count, group.name(), site, machine)
        : Change.of("", Map.of(countOf(group), Integer.toString(group.nodes() + count)));
  }

  static String countOf(NodeGroup group) {
    return "platform.nodes." + group.name() + ".count";
  }

  private Change newGroup(int count, String model, Scenario site, Machine machine) {
    List<PartConfig> added = new ArrayList<>();
    for (PartConfig part : site.parts().stream().filter(one -> one.name().equals(model)).toList()) {
      if (part.kind().equals("nodepower")) {
        added.add(new PartConfig(name, part.config().with("price", Double.toString(price))));
      } else if (part.kind().equals("nodes")) {
        Map<String, String> settings = new TreeMap<>(part.config().settings());
        settings.remove("hosts");
        settings.putAll(differences);
        added.add(
            new PartConfig(
                name,
                new PluginConfig(part.kind(), settings).with("count", Integer.toString(count))));
      }
    }
    Map<String, String> joined = new HashMap<>();
    machine.partitions().stream()
        .filter(partition -> partition.groups().contains(model))
        .forEach(
            partition ->
                joined.put(
                    "platform.partition." + partition.name() + ".groups",
                    String.join(", ", new TreeSet<>(partition.groups())) + ", " + name));
    return new Change("", joined, added, List.of(), List.of());
  }
}
