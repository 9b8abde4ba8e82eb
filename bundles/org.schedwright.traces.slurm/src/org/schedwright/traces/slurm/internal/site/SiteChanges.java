package org.schedwright.traces.slurm.internal.site;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.traces.SiteFormat;

/**
 * The slurm.conf lines and the commands that make one platform into another. What Slurm cannot be
 * told is a comment.
 */
final class SiteChanges {
  private static final Pattern SAFE = Pattern.compile("[\\w@][\\w.@+-]*");
  private static final Map<String, List<LimitColumns.Limit>> LIMITS =
      Map.of(
          "qos",
          LimitColumns.OF_QOS,
          "account",
          LimitColumns.OF_ACCOUNT,
          "user",
          LimitColumns.OF_USER);
  private final Map<List<String>, PartConfig> before = new LinkedHashMap<>();
  private final List<String> lines = new ArrayList<>();
  private final List<String> commands = new ArrayList<>();

  SiteChanges(List<PartConfig> before) {
    before.forEach(part -> this.before.put(SiteParts.identity(part), part));
  }

  SiteFormat.Changes to(List<PartConfig> after, List<PluginConfig> steps) {
    for (PartConfig part : after) {
      Optional<PartConfig> old = Optional.ofNullable(before.remove(SiteParts.identity(part)));
      Set<String> keys = new TreeSet<>(part.config().settings().keySet());
      old.ifPresent(was -> keys.addAll(was.config().settings().keySet()));
      keys.removeIf(key -> old.filter(was -> was.get(key).equals(part.get(key))).isPresent());
      if (old.isEmpty() || !keys.isEmpty()) {
        write(part, keys, old.isEmpty(), after);
      }
    }
    before
        .values()
        .forEach(
            part -> lines.add(comment("Remove the " + part.kind() + " \"" + part.name() + "\".")));
    steps.stream().filter(step -> step.id().equals("limit")).forEach(this::limit);
    return new SiteFormat.Changes(lines, commands);
  }

  private static String comment(String text) {
    return "# " + text.replaceAll("[\\p{Cc}\\\\]", " ");
  }

  /** A name that sacctmgr would take for a list or a setting is never put in a command. */
  private void write(PartConfig part, Set<String> keys, boolean isNew, List<PartConfig> all) {
    Stream<String> names =
        Stream.of("account", "partition", "qos", "gpuType", "features", "preempts", "for")
            .flatMap(key -> Setting.names(part.get(key)).stream());
    if (!Stream.concat(Stream.of(part.name()), names).allMatch(SAFE.asMatchPredicate())
            && !part.kind().equals("grace")
        || !part.get("hosts").matches("[\\w.,\\[\\]-]*")) {
      lines.add(
          comment(
              "Change the "
                  + part.kind()
                  + " \""
                  + part.name()
                  + "\" by hand, as Slurm allows no such name: "
                  + String.join(", ", keys)
                  + "."));
      return;
    }
    switch (part.kind()) {
      case "qos", "account", "user" -> accounting(part, keys, isNew);
      case "nodes" -> lines.add(ConfParts.nodes(part));
      case "partition" -> lines.add(ConfParts.partition(part, all));
      case "grace" -> lines.add("OverTimeLimit=" + ConfParts.minutes(part.get("grace")));
      case "maintenance", "reservation" -> commands.add(ConfParts.reservation(part));
      default ->
          lines.add(
              comment("Slurm has no setting for the platform's part \"" + part.name() + "\"."));
    }
    if (part.kind().equals("nodes")) {
      all.stream()
          .filter(
              other ->
                  other.kind().equals("partition")
                      && SAFE.matcher(other.name()).matches()
                      && keys.contains("count")
                      && Setting.names(other.get("groups")).contains(part.name()))
          .map(other -> ConfParts.partition(other, all))
          .filter(line -> !lines.contains(line))
          .forEach(lines::add);
    }
  }

  private void accounting(PartConfig part, Set<String> keys, boolean isNew) {
    String within =
        part.kind().equals("user")
            ? Stream.of("account", "partition")
                .filter(key -> !part.get(key).isEmpty())
                .map(key -> " " + key + "=" + part.get(key))
                .collect(Collectors.joining())
            : "";
    if (isNew) {
      commands.add("sacctmgr -i add " + part.kind() + " name=" + part.name() + within);
    }
    List<String> pairs = keys.stream().flatMap(key -> pair(part, key).stream()).distinct().toList();
    if (!pairs.isEmpty()) {
      commands.add(
          "sacctmgr -i modify "
              + part.kind()
              + " where name="
              + part.name()
              + within
              + " set "
              + String.join(" ", pairs));
    }
  }

  private Optional<String> pair(PartConfig part, String key) {
    UnaryOperator<String> or = otherwise -> StringUtils.defaultIfEmpty(part.get(key), otherwise);
    Map<String, String> flags =
        Map.of(
            "anyTime",
            "PartitionTimeLimit",
            "anyNodes",
            "PartitionMaxNodes",
            "overPartition",
            "OverPartQOS");
    Map<String, Supplier<String>> others =
        Map.of(
            "priority",
            () -> "Priority=" + or.apply("0"),
            "usageFactor",
            () -> "UsageFactor=" + or.apply("1"),
            "preempts",
            () -> "Preempt='" + String.join(",", Setting.names(part.get(key))) + "'",
            "victims",
            () -> "PreemptMode=" + ConfParts.mode(part),
            "notice",
            () -> "GraceTime=" + Durations.parse(or.apply("0")) / Durations.SECOND,
            "shares",
            () -> shares(part),
            "sharesParent",
            () -> shares(part));
    if (flags.containsKey(key)) {
      return Optional.of("Flags" + (part.get(key).equals("true") ? "+=" : "-=") + flags.get(key));
    }
    if (key.equals("account") && part.kind().equals("account")) {
      return Optional.of("Parent=" + or.apply("root"));
    }
    return LIMITS.getOrDefault(part.kind(), List.of()).stream()
        .filter(limit -> limit.setting().equals(key))
        .findFirst()
        .map(limit -> limit.write(part.get(key)))
        .or(() -> Optional.ofNullable(others.get(key)).map(Supplier::get));
  }

  private static String shares(PartConfig part) {
    return "Fairshare="
        + (part.get("sharesParent").equals("true")
            ? "parent"
            : Long.toString(
                Math.round(
                    Double.parseDouble(StringUtils.defaultIfEmpty(part.get("shares"), "1")))));
  }

  /** The same limit for every user or account is one of the QOS that jobs have by default. */
  private void limit(PluginConfig step) {
    String per = step.settings().getOrDefault("per", "user");
    if (per.matches("user|account")
        && Set.of("per", "jobs", "cores", "gpus").containsAll(step.settings().keySet())) {
      PluginConfig qos = PluginConfig.of("qos");
      for (String key : List.of("jobs", "cores", "gpus")) {
        qos =
            step.settings().containsKey(key)
                ? qos.with(
                    key + "Per" + StringUtils.capitalize(per),
                    step.settings().getOrDefault(key, ""))
                : qos;
      }
      commands.add("# The step \"limit\" is nearest to this, which holds for the jobs of one QOS.");
      accounting(new PartConfig("normal", qos), qos.settings().keySet(), false);
    }
  }
}
