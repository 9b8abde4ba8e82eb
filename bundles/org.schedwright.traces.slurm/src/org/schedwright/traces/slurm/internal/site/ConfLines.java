package org.schedwright.traces.slurm.internal.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.plugin.Setting;

/** Lines for a slurm.conf, each key once, in a form with which slurmctld starts. */
final class ConfLines {
  private static final String WEIGHTS = "PriorityWeightTRES";
  static final Set<String> LISTS =
      Set.of(
          "SchedulerParameters",
          "PriorityFlags",
          WEIGHTS,
          ConfPolicy.ENFORCE,
          "AccountingStorageTRES");

  private final List<String> comments = new ArrayList<>();
  private final Map<String, SortedSet<String>> values = new TreeMap<>();

  /** A comment, a setting, or items to add to a list. */
  void add(String line) {
    if (line.startsWith("#")) {
      comments.add(line);
      return;
    }
    String key = StringUtils.substringBefore(line, "=");
    String value = StringUtils.substringAfter(line, "=");
    if (LISTS.contains(key)) {
      items(key).addAll(Setting.names(value));
    } else {
      values.put(key, new TreeSet<>(Set.of(value)));
    }
  }

  private SortedSet<String> items(String key) {
    return values.computeIfAbsent(key, unseen -> new TreeSet<>());
  }

  String finish(boolean enforcesLimits) {
    settleEnforcement(enforcesLimits);
    settleWeights();
    if (items("PriorityDecayHalfLife").contains("0-00:00:00")
        && items(ConfPolicy.RESET).isEmpty()) {
      add(ConfPolicy.RESET + "=NONE");
    }
    return Stream.concat(
            comments.stream(),
            values.entrySet().stream()
                .filter(entry -> !entry.getValue().isEmpty())
                .map(entry -> entry.getKey() + "=" + String.join(",", entry.getValue())))
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private void settleEnforcement(boolean wanted) {
    Set<String> enforced = items(ConfPolicy.ENFORCE);
    Predicate<String> limits = item -> item.matches("(?i)limits|safe|all");
    if (!wanted) {
      enforced.removeIf(limits);
    } else if (enforced.stream().noneMatch(limits)) {
      enforced.addAll(List.of("associations", "limits", "qos"));
    }
  }

  /**
   * A weight for a resource that Slurm does not track is fatal, and so is tracking one without
   * slurmdbd.
   */
  private void settleWeights() {
    Set<String> weights = items(WEIGHTS);
    weights.removeIf(weight -> weight.endsWith("=0"));
    if (items("AccountingStorageTRES").stream().noneMatch("gres/gpu"::equalsIgnoreCase)) {
      for (String weight : weights.stream().filter(one -> one.startsWith("GRES/gpu=")).toList()) {
        weights.remove(weight);
        comments.add(
            "# With slurmdbd and AccountingStorageTRES=gres/gpu, add "
                + weight
                + " to "
                + WEIGHTS
                + ".");
      }
    }
  }
}
