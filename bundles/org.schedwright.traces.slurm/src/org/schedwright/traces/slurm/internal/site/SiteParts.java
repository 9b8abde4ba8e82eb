package org.schedwright.traces.slurm.internal.site;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;

/** The platform as it is being put together, and what could not go into it. */
final class SiteParts {
  /**
   * The kind of part that keeps the cluster's name, and the lines that changes are written against.
   */
  static final String AS_READ = "configuration";

  private static final int MOST_NAMED = 6;

  /** By their key, and the name of the node, partition or reservation. */
  private final Map<String, String> asRead = new LinkedHashMap<>();

  private final Map<List<String>, PartConfig> parts = new LinkedHashMap<>();
  private final Map<String, Set<String>> notes = new LinkedHashMap<>();

  /** The user or account of each association, by its id. */
  final Map<String, String> associations = new HashMap<>();

  SiteParts(List<PartConfig> known) {
    known.forEach(this::put);
    known.stream()
        .filter(part -> part.kind().equals(AS_READ))
        .forEach(part -> part.get("lines").lines().forEach(this::remember));
  }

  /** A user may be in several accounts, and a node down many times. */
  static List<String> identity(PartConfig part) {
    return List.of(
        part.kind(),
        part.name(),
        part.kind().equals("user") ? part.get("account") + "/" + part.get("partition") : "",
        part.kind().equals("outage") ? part.get("from") : "");
  }

  /** Replaces the same part. Empty values are left out. */
  void put(PartConfig part) {
    Map<String, String> settings = new HashMap<>(part.config().settings());
    settings.values().removeIf(String::isEmpty);
    parts.put(identity(part), new PartConfig(part.name(), new PluginConfig(part.kind(), settings)));
  }

  /** Sets some settings of a part, which keeps its others. */
  void update(String kind, String name, Map<String, String> settings) {
    var change = new PartConfig(name, new PluginConfig(kind, settings));
    Map<String, String> merged =
        new HashMap<>(parts.getOrDefault(identity(change), change).config().settings());
    merged.putAll(settings);
    put(new PartConfig(name, new PluginConfig(kind, merged)));
  }

  void removeAll(String kind) {
    parts.values().removeIf(part -> part.kind().equals(kind));
  }

  List<PartConfig> all() {
    return List.copyOf(parts.values());
  }

  /** In place of an earlier line for the same thing. */
  void remember(String line) {
    asRead.put(
        line.matches("(?i)((Node|Partition|Reservation)Name|NodeSet)=.*")
            ? StringUtils.substringBefore(line, " ")
            : StringUtils.substringBefore(line, "="),
        line);
  }

  /** The lines that a new import takes the place of. */
  void forget(Predicate<String> outdated) {
    asRead.values().removeIf(outdated);
  }

  void nameCluster(String name) {
    if (!name.isEmpty()) {
      update(AS_READ, "Slurm", Map.of("cluster", name));
    }
  }

  /** All parts, once every file has been read. */
  List<PartConfig> finish() {
    if (!asRead.isEmpty()) {
      update(AS_READ, "Slurm", Map.of("lines", String.join("\n", asRead.values())));
    }
    return all();
  }

  void note(String text) {
    notes.computeIfAbsent(text, unseen -> new LinkedHashSet<>());
  }

  /** One line gathers all that it is true of. */
  void note(String text, String subject) {
    notes.computeIfAbsent(text, unseen -> new LinkedHashSet<>()).add(subject);
  }

  List<String> notes() {
    List<String> all = new ArrayList<>();
    notes.forEach(
        (note, names) -> {
          String more =
              names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "";
          String first = names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "));
          all.add(names.isEmpty() ? note : note + " (" + first + more + ")");
        });
    return all;
  }
}
