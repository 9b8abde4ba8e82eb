package org.schedwright.traces.slurm.internal.site;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.platform.PartConfig;

/**
 * Changes the lines of nodes and partitions as the site has them, so that every key which we do not
 * model stays.
 */
record MachineChanges(SlurmConf asRead, ChangeList changes) {
  private static final String WEIGHTS = "TRESBillingWeights";

  private static Map<String, String> differing(
      Map<String, String> before, Map<String, String> after) {
    Map<String, String> changed = new LinkedHashMap<>(after);
    changed.entrySet().removeIf(pair -> pair.getValue().equals(before.get(pair.getKey())));
    return changed;
  }

  private static String pairs(Map<String, String> values) {
    return values.entrySet().stream()
        .map(pair -> pair.getKey() + "=" + pair.getValue())
        .collect(Collectors.joining(" "));
  }

  private void add(Map<String, String> pairs, String key) {
    changes.line(
        ConfParts.line(pairs),
        ChangeList.comment("Remove the line with " + key + "=" + pairs.get(key) + "."));
  }

  private void edit(Parameters stated, Map<String, String> changed) {
    Parameters line = stated.over(new Parameters());
    changed.forEach(line::put);
    changes.line(line.line(), stated.line());
  }

  void nodes(Optional<PartConfig> old, PartConfig group) {
    Map<String, String> after = ConfParts.nodes(group);
    if (old.isEmpty()) {
      add(after, "NodeName");
      return;
    }
    List<String> hosts = ConfParts.hosts(old.get());
    Map<String, String> changed = differing(ConfParts.nodes(old.get()), after);
    List<Parameters> stated =
        asRead.nodes.stream()
            .filter(line -> !Collections.disjoint(hosts, HostList.expand(line.get("NodeName"))))
            .toList();
    boolean oneLine =
        stated.size() == 1
            && HostList.expand(stated.get(0).get("NodeName")).equals(hosts)
            && stated.get(0).get("NodeAddr", "NodeHostname").isEmpty();
    if (oneLine && !changed.isEmpty()) {
      edit(stated.get(0), changed);
      return;
    }
    changed.remove("NodeName");
    if (!changed.isEmpty()) {
      changes.remark(
          "In the lines for the nodes "
              + HostList.compress(hosts)
              + ", set "
              + pairs(changed)
              + ".");
    }
    resize(hosts, ConfParts.hosts(group), after);
  }

  private void resize(List<String> before, List<String> after, Map<String, String> pairs) {
    if (after.size() > before.size()) {
      pairs.put("NodeName", HostList.compress(after.subList(before.size(), after.size())));
      add(pairs, "NodeName");
    } else if (after.size() < before.size()) {
      changes.remark(
          "Remove the nodes "
              + HostList.compress(before.subList(after.size(), before.size()))
              + ".");
    }
  }

  /**
   * A command changes it at once. The line makes that last, since a restart reads slurm.conf again.
   */
  void partition(Optional<Map<String, String>> old, Map<String, String> after) {
    if (old.isEmpty()) {
      add(after, "PartitionName");
      return;
    }
    String name = after.getOrDefault("PartitionName", "");
    Map<String, String> changed = differing(old.get(), after);
    Map<String, String> undone = differing(after, old.get());
    Optional<Parameters> stated =
        asRead.partitions.stream()
            .filter(line -> line.get("PartitionName").equals(name))
            .findFirst();
    stated.ifPresent(
        line -> {
          changed.computeIfPresent(
              WEIGHTS,
              (key, weights) ->
                  PolicyChanges.edited(line.get(key), undone.getOrDefault(key, ""), weights));
          undone.replaceAll((key, value) -> StringUtils.defaultIfEmpty(line.get(key), value));
          changed.remove(
              "Nodes", line.get("Nodes").equalsIgnoreCase("ALL") ? after.get("Nodes") : "");
        });
    if (changed.isEmpty()) {
      return;
    }
    stated.ifPresentOrElse(
        line -> edit(line, changed),
        () ->
            changes.remark(
                "In the line of the partition " + name + ", set " + pairs(changed) + "."));
    // New nodes exist only once slurm.conf has them.
    changed.remove("Nodes");
    undone.keySet().retainAll(changed.keySet());
    if (!changed.isEmpty()
        && Stream.concat(changed.values().stream(), undone.values().stream())
            .allMatch(value -> value.matches("[\\w.,:/=@+-]*"))) {
      String update = "scontrol update PartitionName=" + name + " ";
      changes.command(update + pairs(changed), update + pairs(undone));
    }
  }
}
