package org.schedwright.traces.slurm.internal.site;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;

/** The lines of slurm.conf in which two policies differ. */
final class PolicyChanges {
  /** What switches a thing off, where leaving its key out would not be seen. */
  private static final Map<String, String> OFF =
      Map.of("PreemptType", "preempt/none", "PreemptMode", "OFF", "SuspendTime", "-1");

  private PolicyChanges() {}

  /** With no policy before, the whole of the new one is written. */
  static void write(
      List<PluginConfig> before, List<PluginConfig> after, Parameters asRead, ChangeList changes) {
    List<String> old = before.isEmpty() ? List.of() : ConfPolicy.write(before).lines().toList();
    List<String> fresh = ConfPolicy.write(after).lines().toList();
    fresh.stream()
        .filter(line -> line.startsWith("# ") && !old.contains(line))
        .forEach(line -> changes.remark(line.substring(2)));
    Map<String, String> was = values(old);
    Map<String, String> now = values(fresh);
    Stream.concat(now.keySet().stream(), was.keySet().stream())
        .distinct()
        .sorted()
        .filter(key -> !was.getOrDefault(key, "").equals(now.getOrDefault(key, "")))
        .forEach(
            key ->
                write(
                    key,
                    was.getOrDefault(key, ""),
                    now.getOrDefault(key, OFF.getOrDefault(key, "")),
                    asRead,
                    changes));
  }

  private static Map<String, String> values(List<String> lines) {
    return lines.stream()
        .filter(line -> !line.startsWith("#"))
        .collect(
            Collectors.toMap(
                line -> StringUtils.substringBefore(line, "="),
                line -> StringUtils.substringAfter(line, "=")));
  }

  private static void write(
      String key, String before, String after, Parameters asRead, ChangeList changes) {
    String stated = asRead.has("SchedulerType") ? asRead.get(key) : before;
    String value = ConfLines.LISTS.contains(key) ? edited(stated, before, after) : after;
    String removal = ChangeList.comment("Remove the line for " + key + ".");
    if (!value.equals(stated)) {
      changes.line(
          value.isEmpty() ? removal : key + "=" + value,
          stated.isEmpty() ? removal : key + "=" + stated);
    }
  }

  /**
   * A list as the site has it, with only those items changed in which two versions of ours differ.
   */
  static String edited(String stated, String before, String after) {
    List<String> old = Setting.names(before);
    List<String> fresh = Setting.names(after);
    Parameters items = Parameters.ofList(stated.equalsIgnoreCase("none") ? "" : stated);
    Set<String> staying =
        fresh.stream()
            .map(item -> StringUtils.substringBefore(item, "="))
            .collect(Collectors.toSet());
    old.stream()
        .map(item -> StringUtils.substringBefore(item, "="))
        .filter(name -> !staying.contains(name))
        .forEach(items::remove);
    fresh.stream()
        .filter(item -> !old.contains(item))
        .forEach(
            item ->
                items.put(
                    StringUtils.substringBefore(item, "="), StringUtils.substringAfter(item, "=")));
    return items.pairs().collect(Collectors.joining(","));
  }
}
