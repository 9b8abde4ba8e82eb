package org.schedwright.questions.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.Scenario;

/**
 * A type of node that can be bought.
 *
 * @param like the platform's node group that it resembles, and whose partitions it joins
 * @param differences from that group's settings
 */
record Offer(String name, String like, Map<String, String> differences, double price) {
  /** On a machine that is one pool, this stands for one core. */
  static final String CORE = "core";

  private static final Pattern ENTRY =
      Pattern.compile(
          "(.+?)(?:\\s+like\\s+(\\S+)((?:\\s+\\w+=\\S+)*))?\\s*[:=]\\s*([\\d_ ,]*\\.?\\d+)");

  /** What one of it is called in a sentence. */
  String noun() {
    return name.equals(CORE) ? CORE : name + " node";
  }

  /** From a text such as "gpu: 70000; big like gpu gpus=8 speed=2: 180000". */
  static List<Offer> parse(String text, Machine machine) {
    List<String> known =
        machine.groups().isEmpty()
            ? List.of(CORE)
            : machine.groups().stream().map(NodeGroup::name).toList();
    List<Offer> offers =
        Stream.of(text.split(";|,(?=\\s*\\p{L})"))
            .map(String::strip)
            .filter(entry -> !entry.isEmpty())
            .map(Offer::parse)
            .toList();
    if (offers.isEmpty() || offers.stream().anyMatch(offer -> !known.contains(offer.like))) {
      throw new InputException(
          "Each node type must be one of these, or like one of them: "
              + String.join(", ", known)
              + ".");
    }
    if (offers.stream().map(Offer::name).distinct().count() < offers.size()
        || offers.stream()
            .anyMatch(
                offer ->
                    offer.isNew() && (known.contains(offer.name) || machine.groups().isEmpty()))) {
      throw new InputException(
          "Name each node type once. A new one needs a name of its own, and a machine with node groups.");
    }
    return offers;
  }

  private static Offer parse(String entry) {
    Matcher match = ENTRY.matcher(entry);
    if (!match.matches() || match.group(4).matches(".*,\\d{0,2}(\\D.*)?|[0., ]*")) {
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
        Double.parseDouble(match.group(4).replaceAll("[_ ,]", "")));
  }

  private boolean isNew() {
    return !name.equals(like) || !differences.isEmpty();
  }

  /** Buys so many for a scenario on this machine. */
  void addTo(Scenario scenario, Machine machine, int count, String mix) {
    if (machine.groups().isEmpty()) {
      scenario.set("platform.cores", Integer.toString(machine.cores() + count));
    } else if (isNew()) {
      scenario.usePlatform(mix, withGroup(scenario.parts(), count));
    } else {
      int present =
          machine.groups().stream()
              .filter(group -> group.name().equals(name))
              .mapToInt(NodeGroup::nodes)
              .sum();
      scenario.set("platform.nodes." + name + ".count", Integer.toString(present + count));
    }
  }

  private List<PartConfig> withGroup(List<PartConfig> parts, int count) {
    List<PartConfig> all = new ArrayList<>();
    for (PartConfig part : parts) {
      boolean joins =
          part.kind().equals("partition") && Setting.names(part.get("groups")).contains(like);
      all.add(
          joins
              ? new PartConfig(
                  part.name(), part.config().with("groups", part.get("groups") + ", " + name))
              : part);
      if (part.kind().equals("nodepower") && part.name().equals(like)) {
        all.add(new PartConfig(name, part.config().with("price", Double.toString(price))));
      }
      if (part.kind().equals("nodes") && part.name().equals(like)) {
        Map<String, String> settings = new TreeMap<>(part.config().settings());
        settings.remove("hosts");
        settings.putAll(differences);
        all.add(
            new PartConfig(
                name,
                new PluginConfig(part.kind(), settings).with("count", Integer.toString(count))));
      }
    }
    return all;
  }
}
