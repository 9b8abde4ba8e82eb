package org.schedwright.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.Money;
import org.schedwright.model.Words;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;

/**
 * A type of node that can be bought.
 *
 * @param like the platform's type of node that it resembles
 * @param differences from that group's settings
 */
public record NodeOffer(String name, String like, Map<String, String> differences, double price) {
  /** On a machine that is one pool, this stands for one core. */
  public static final String CORE = "core";

  /** The same for a log that gives no cores, and is counted in nodes. */
  private static final String NODE = "node";

  /** For the price of such a node, whose size the log does not tell. */
  private static final int USUAL_CORES = 64;

  /** For a first guess at prices, where the platform states none. */
  public static final Setting<Double> PER_CORE =
      Setting.money("core", "Price of a core", 150)
          .help("With its part of a node. Suggested prices of nodes go by it.");

  public static final Setting<Double> PER_GPU =
      Setting.money("gpu", "Price of a GPU", 15_000).help("Suggested prices of nodes go by it.");

  /** The input by which a question takes them. */
  public static final Setting<String> TYPES =
      Setting.text("types", "Node types and prices", "")
          .as(Setting.Form.PRICES)
          .help(
              "With semicolons between them, as in gpu: 70000; big like gpu gpus=8 speed=2: 180000. A new type joins the partitions of the group that it is like.");

  /** The platform's part that holds those two. */
  public static final class UsualPrices extends AbstractPlugin implements PartKind {
    public UsualPrices() {
      super("prices", "Usual prices", "What cores and GPUs cost here.", PER_CORE, PER_GPU);
    }

    @Override
    public Paths paths() {
      return Paths.SINGLE;
    }

    @Override
    public boolean onlyDescribes() {
      return true;
    }
  }

  private static double usual(Machine machine, Setting<Double> price) {
    return price.read(
        machine.parts("prices").stream()
            .findFirst()
            .map(part -> part.config().settings())
            .orElse(Map.of()));
  }

  /** As the platform states it. */
  private static OptionalDouble statedPrice(Plugins plugins, NodeType type, Machine machine) {
    return machine.parts().stream()
        .flatMapToDouble(
            part ->
                type.groups().stream()
                    .flatMapToDouble(
                        group ->
                            plugins
                                .get(PartKind.class, part.kind())
                                .nodePrice(part, group)
                                .stream()))
        .findFirst();
  }

  /** The machine's own types, at stated or usual prices. The one of most worth comes first. */
  public static List<NodeOffer> suggested(Inquiry inquiry, Machine machine) {
    Plugins plugins = inquiry.plugins();
    if (machine.groups().isEmpty()) {
      String unit = inquiry.today().origin().countedIn();
      return List.of(
          unit.equals(NODE)
              ? new NodeOffer(NODE, NODE, Map.of(), USUAL_CORES * usual(machine, PER_CORE))
              : new NodeOffer(
                  CORE, CORE, Map.of(), usual(machine, unit.equals(CORE) ? PER_CORE : PER_GPU)));
    }
    return NodeType.of(machine).stream()
        .map(
            type ->
                new NodeOffer(
                    type.name(),
                    type.name(),
                    Map.of(),
                    statedPrice(plugins, type, machine)
                        .orElse(
                            usual(machine, PER_CORE) * type.groups().get(0).cores()
                                + usual(machine, PER_GPU) * type.groups().get(0).gpus())))
        .sorted(Comparator.comparingDouble(offer -> -offer.worth(machine)))
        .toList();
  }

  /** As {@link #parse} reads it, for the first few. */
  public static String spell(List<NodeOffer> offers) {
    return offers.stream()
        .limit(4)
        .map(offer -> offer.name + ": " + Math.round(offer.price))
        .collect(Collectors.joining("; "));
  }

  /** Of all that the machine has of this type. */
  public double worth(Machine machine) {
    return price * NodeType.find(name, machine).map(NodeType::nodes).orElse(machine.cores());
  }

  /** Says which prices are still our guesses. Empty if none is. */
  public static String assumed(Inquiry inquiry, List<NodeOffer> offers, Machine machine) {
    Plugins plugins = inquiry.plugins();
    List<String> guessed =
        offers.stream()
            .filter(suggested(inquiry, machine)::contains)
            .filter(
                offer ->
                    NodeType.find(offer.name, machine)
                        .filter(type -> statedPrice(plugins, type, machine).isPresent())
                        .isEmpty())
            .map(offer -> Money.format(offer.price) + " for a " + offer.noun())
            .toList();
    return guessed.isEmpty() ? "" : "The prices are assumptions: " + Words.list(guessed) + ".";
  }

  private static final Pattern ENTRY =
      Pattern.compile(
          "(.+?)(?:\\s+like\\s+(\\S+)((?:\\s+\\w+=\\S+)*))?\\s*[:=]\\s*([^:=]*\\d[^:=]*)");
  private static final Setting<Double> PRICE = Setting.money("price", "Price", 0);

  /** What one of it is called in a sentence. */
  public String noun() {
    return name.equals(CORE) || name.equals(NODE) ? name : name + " node";
  }

  /** From a text such as "gpu: 70000; big like gpu gpus=8 speed=2: 180000". */
  public static List<NodeOffer> parse(String text, Machine machine) {
    List<String> known =
        machine.groups().isEmpty()
            ? List.of(CORE)
            : NodeType.of(machine).stream().map(NodeType::name).toList();
    Predicate<String> exists = name -> isType(name, machine);
    List<NodeOffer> offers =
        Stream.of(text.split(";|,(?=\\s*\\p{L})"))
            .map(String::strip)
            .filter(entry -> !entry.isEmpty())
            .map(NodeOffer::parse)
            .toList();
    if (offers.isEmpty() || offers.stream().anyMatch(offer -> !exists.test(offer.like))) {
      throw new InputException(
          "Each node type must be one of these, or like one of them: "
              + String.join(", ", known)
              + ".");
    }
    if (offers.stream().map(NodeOffer::name).distinct().count() < offers.size()
        || offers.stream()
            .anyMatch(
                offer ->
                    offer.isNew() && (exists.test(offer.name) || machine.groups().isEmpty()))) {
      throw new InputException(
          "Name each node type once. A new one needs a name of its own, and a machine with node groups.");
    }
    return offers;
  }

  private static boolean isType(String name, Machine machine) {
    return machine.groups().isEmpty()
        ? List.of(CORE, NODE).contains(name)
        : NodeType.find(name, machine).isPresent();
  }

  private static NodeOffer parse(String entry) {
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
    return new NodeOffer(
        match.group(1),
        Objects.requireNonNullElse(match.group(2), match.group(1)),
        differences,
        PRICE.parse(match.group(4)));
  }

  private boolean isNew() {
    return !name.equals(like) || !differences.isEmpty();
  }

  /** The groups whose partitions it may join, the widest first. A pool has none. */
  public List<NodeGroup> places(Machine machine) {
    return NodeType.find(like, machine).map(NodeType::groups).orElse(List.of());
  }

  /** Of one node. */
  public int cores(Machine machine) {
    return Optional.ofNullable(differences.get("cores"))
        .filter(text -> text.matches("\\d{1,9}"))
        .map(Integer::parseInt)
        .orElse(places(machine).get(0).cores());
  }

  /** The purchase of so many, for one of its places. */
  public Change bought(int count, int place, Scenario site, Machine machine) {
    if (machine.groups().isEmpty()) {
      return Change.of("", Map.of(SettingPaths.CORES, Integer.toString(machine.cores() + count)));
    }
    NodeGroup group = places(machine).get(place);
    return isNew()
        ? newGroup(count, group.name(), site, machine)
        : Change.of("", Map.of(countOf(group), Integer.toString(group.nodes() + count)));
  }

  public static String countOf(NodeGroup group) {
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
