package org.schedwright.traces.slurm.internal.site;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.traces.SiteFormat;

/**
 * The slurm.conf lines and the commands that make one site into another. What Slurm cannot be told
 * is a comment.
 */
final class SiteChanges {
  private static final Pattern SAFE = Pattern.compile("[\\w@][\\w.@+-]*");

  /** The settings of a partition that its line has no key for. */
  private static final Map<String, String> ELSEWHERE =
      Map.of(
          "maxCores",
          "MaxTRESPerJob in its QOS",
          "billLargest",
          "the flag MAX_TRES in PriorityFlags",
          "billGpusBesides",
          "the flag MAX_TRES_GRES in PriorityFlags");

  private final SiteFormat.Setup site;
  private final ZoneId zone;
  private final Map<List<String>, PartConfig> before = new LinkedHashMap<>();
  private final ChangeList changes = new ChangeList();
  private final SlurmConf conf;

  SiteChanges(SiteFormat.Setup site, ZoneId zone) {
    this.site = site;
    this.zone = zone;
    conf = asRead(site.parts());
    site.parts().forEach(part -> before.put(SiteParts.identity(part), part));
  }

  private static String imported(List<PartConfig> parts, String key) {
    return parts.stream()
        .filter(part -> part.kind().equals(SiteParts.AS_READ))
        .map(part -> part.get(key))
        .findFirst()
        .orElse("");
  }

  static SlurmConf asRead(List<PartConfig> parts) {
    return SlurmConf.ofLines(imported(parts, "lines").replaceAll("(?m)^ReservationName=.*$", ""));
  }

  SiteFormat.Changes to(SiteFormat.Setup changed) {
    PolicyChanges.write(site.steps(), changed.steps(), conf.global, changes);
    List<PartConfig> after = ConfParts.withHosts(withLimits(changed));
    Set<PartConfig> same = Set.copyOf(site.parts());
    for (PartConfig part : after) {
      // Parts of one kind may share a name.
      if (same.contains(part) && !part.kind().equals("partition")) {
        before.remove(SiteParts.identity(part));
        continue;
      }
      Optional<PartConfig> old = Optional.ofNullable(before.remove(SiteParts.identity(part)));
      Set<String> keys = new TreeSet<>(part.config().settings().keySet());
      old.ifPresent(was -> keys.addAll(was.config().settings().keySet()));
      keys.removeIf(key -> old.filter(was -> was.get(key).equals(part.get(key))).isPresent());
      // A partition changes with its nodes.
      if (old.isEmpty() || !keys.isEmpty() || part.kind().equals("partition") && isSafe(part)) {
        write(old, part, keys, after);
      }
    }
    before
        .values()
        .forEach(part -> changes.remark("Remove the " + part.kind() + " \"" + part.name() + "\"."));
    return changes.finish();
  }

  /** The platform with the limits that its new steps stand for. */
  private List<PartConfig> withLimits(SiteFormat.Setup changed) {
    List<PartConfig> parts = new ArrayList<>(changed.parts());
    List<PartConfig> limits =
        changed.steps().stream()
            .filter(step -> LimitSteps.hasCounterpart(step) && !site.steps().contains(step))
            .flatMap(LimitSteps::parts)
            .toList();
    for (PartConfig limit : limits) {
      Predicate<PartConfig> holds =
          part -> part.kind().equals(limit.kind()) && part.name().equals(limit.name());
      if (parts.stream().noneMatch(holds)) {
        var blank = new PartConfig(limit.name(), PluginConfig.of(limit.kind()));
        before.put(SiteParts.identity(blank), blank);
        parts.add(blank);
        changes.first(
            ChangeList.comment(
                "The limits that the "
                    + limit.kind()
                    + " "
                    + limit.name()
                    + " has now were not imported, so the undo lifts them."));
      }
      if (limit.kind().equals("qos")) {
        changes.first(
            ChangeList.comment(
                "The limit is set in the QOS normal, so it holds for the jobs of that QOS."));
      }
      parts.replaceAll(part -> holds.test(part) ? with(part, limit.config().settings()) : part);
    }
    return parts;
  }

  private static PartConfig with(PartConfig part, Map<String, String> more) {
    Map<String, String> settings = new HashMap<>(part.config().settings());
    more.forEach(
        (key, most) ->
            settings.merge(key, most, (a, b) -> Long.parseLong(a) < Long.parseLong(b) ? a : b));
    return new PartConfig(part.name(), new PluginConfig(part.kind(), settings));
  }

  /**
   * A name that a shell or sacctmgr would take for a list or a setting is never put in a command.
   */
  private static boolean isSafe(PartConfig part) {
    Stream<String> names =
        Stream.of("account", "partition", "qos", "gpuType", "features", "preempts", "for")
            .flatMap(key -> Setting.names(part.get(key)).stream());
    return Stream.concat(Stream.of(part.name()), names).allMatch(SAFE.asMatchPredicate())
        && part.get("hosts").matches("[\\w.,\\[\\]-]*");
  }

  private void write(
      Optional<PartConfig> old, PartConfig given, Set<String> keys, List<PartConfig> all) {
    // The name of a new stop is only a label.
    boolean labelled = old.isEmpty() && given.kind().matches("maintenance|reservation");
    PartConfig part =
        labelled ? new PartConfig(given.name().replaceAll("\\W+", "_"), given.config()) : given;
    if (!part.kind().matches("qos|account|user|nodes|partition|maintenance|reservation")) {
      other(old, part);
    } else if (!isSafe(part) || !old.map(SiteChanges::isSafe).orElse(true)) {
      changes.remark(
          "Change the "
              + part.kind()
              + " \""
              + part.name()
              + "\" by hand, as Slurm allows no such name: "
              + String.join(", ", keys)
              + ".");
    } else {
      writeChecked(old, part, keys, all);
    }
  }

  private void other(Optional<PartConfig> old, PartConfig part) {
    if (part.kind().equals("grace")) {
      changes.line(
          "OverTimeLimit=" + ConfParts.minutes(part.get("grace")),
          "OverTimeLimit=" + old.map(was -> ConfParts.minutes(was.get("grace"))).orElse(0L));
    } else if (!part.kind().equals(SiteParts.AS_READ)) {
      changes.remark("Slurm has no setting for the platform's part \"" + part.name() + "\".");
    }
  }

  private void writeChecked(
      Optional<PartConfig> old, PartConfig part, Set<String> keys, List<PartConfig> all) {
    switch (part.kind()) {
      case "nodes" -> new MachineChanges(conf, changes).nodes(old, part);
      case "partition" -> {
        new MachineChanges(conf, changes)
            .partition(
                old.map(was -> ConfParts.partition(was, site.parts())),
                ConfParts.partition(part, all));
        keys.stream()
            .filter(ELSEWHERE::containsKey)
            .forEach(
                key ->
                    changes.remark(
                        "For the partition "
                            + part.name()
                            + ", change "
                            + ELSEWHERE.get(key)
                            + " by hand."));
      }
      case "maintenance", "reservation" ->
          new ReservationChanges(imported(site.parts(), "lines"), all, zone, changes)
              .write(old, part);
      default -> {
        String cluster = imported(site.parts(), "cluster");
        boolean hasSiblings =
            all.stream()
                .anyMatch(
                    other ->
                        other.kind().equals("user")
                            && other.name().equals(part.name())
                            && !other.get("partition").isEmpty());
        new AccountingChanges(SAFE.matcher(cluster).matches() ? cluster : "", changes)
            .write(old, part, keys, hasSiblings && part.kind().equals("user"));
      }
    }
  }
}
