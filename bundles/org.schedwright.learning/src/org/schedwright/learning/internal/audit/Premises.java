package org.schedwright.learning.internal.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Association;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.platform.Qos;
import org.schedwright.model.plugin.Aliases;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;

/**
 * What is taken to be known of a site: parts and steps as the study has them, and a few things that
 * only the audit reads. They are stored apart from those, so that holds stay what they were when a
 * rule is changed.
 */
public record Premises(List<PluginConfig> all) {
  /**
   * Hardware that some partitions share: {@code cores}, {@code gpus}, {@code memory}, and its
   * {@code partitions}. One with none takes all other jobs.
   */
  public static final String POOL = "pool";

  /** Jobs start in order only, or with no regard for those ahead. */
  public static final String STRICT = "strict";

  public static final String GREEDY = "greedy";
  public static final String CHAINS = "chains";

  /** The key under which a part has its name. */
  public static final String NAME = "name";

  public Premises with(List<PluginConfig> more) {
    return new Premises(Stream.concat(all.stream(), more.stream()).toList());
  }

  public List<PluginConfig> of(String id) {
    return all.stream().filter(config -> config.id().equals(id)).toList();
  }

  public boolean has(String id) {
    return !of(id).isEmpty();
  }

  /** Those of the whole machine. */
  public int cores() {
    return of(POOL).stream().mapToInt(pool -> (int) number(pool, "cores")).findFirst().orElse(0);
  }

  public static String text(PluginConfig config, String key) {
    return config.settings().getOrDefault(key, "");
  }

  public static double number(PluginConfig config, String key) {
    return Setting.number(key, key, 0, -1e18, 1e18).read(config.settings());
  }

  public static long duration(PluginConfig config, String key) {
    return Durations.parse(config.settings().getOrDefault(key, "0"));
  }

  /**
   * Steps and parts are disguised as they declare. The keys that only the audit reads are declared
   * here.
   */
  public static String disguised(String line, Aliases aliases) {
    return disguised(PluginConfig.ofLine(line), aliases).line();
  }

  private static PluginConfig disguised(PluginConfig config, Aliases aliases) {
    Map<String, Naming> own =
        Map.of(
            "partitions",
            Naming.listOf(JobFields.PARTITION),
            "qos",
            Naming.like(JobFields.QOS),
            NAME,
            Naming.like(config.id().equals("partition") ? JobFields.PARTITION : NodeGroup.NAME));
    Map<String, String> declared = new HashMap<>(config.settings());
    declared.keySet().removeAll(own.keySet());
    Map<String, String> all =
        new HashMap<>(aliases.settings(new PluginConfig(config.id(), declared)).settings());
    own.forEach(
        (key, naming) -> {
          if (config.settings().containsKey(key)) {
            all.put(key, naming.disguise(text(config, key), aliases));
          }
        });
    return new PluginConfig(config.id(), all);
  }

  /** The machine's pools, and the limits of its QOS. Partitions that share nodes share a pool. */
  public static Premises of(Machine machine) {
    List<PluginConfig> known = new ArrayList<>(List.of(pool(machine, group -> true, List.of())));
    List<Set<NodeGroup>> pools = new ArrayList<>();
    for (Partition partition : machine.partitions()) {
      Set<NodeGroup> groups =
          machine.groups().stream().filter(partition::includes).collect(Collectors.toSet());
      pools.removeIf(
          other ->
              !Collections.disjoint(other, groups)
                  && (groups.addAll(other) || groups.containsAll(other)));
      pools.add(groups);
    }
    for (Set<NodeGroup> groups : pools.size() > 1 ? pools : List.<Set<NodeGroup>>of()) {
      Stream<Partition> on =
          machine.partitions().stream()
              .filter(partition -> groups.stream().anyMatch(partition::includes));
      if (!groups.isEmpty()) {
        known.add(pool(machine, groups::contains, on.map(Partition::name).toList()));
      }
    }
    return new Premises(known).with(limits(machine));
  }

  private static List<PluginConfig> limits(Machine machine) {
    List<PluginConfig> known = new ArrayList<>();
    for (Association entry : machine.associations()) {
      Limits own = entry.limits();
      Limits limits =
          entry.maxJobs() > 0 ? new Limits(entry.maxJobs(), own.cores(), own.gpus()) : own;
      if (!limits.equals(Limits.NONE)) {
        known.add(limit(entry.isUser() ? "user" : "account", limits).with("only", entry.name()));
      }
    }
    for (Qos qos : machine.qos()) {
      known.add(limit("qos", qos.total()).with("only", qos.name()));
      known.add(limit("user", qos.perUser()).with("qos", qos.name()));
    }
    return known;
  }

  private static PluginConfig pool(
      Machine machine, Predicate<NodeGroup> within, List<String> partitions) {
    Function<ToIntFunction<NodeGroup>, String> total =
        each ->
            Long.toString(
                machine.groups().stream()
                    .filter(within)
                    .mapToLong(group -> (long) group.nodes() * each.applyAsInt(group))
                    .sum());
    return new PluginConfig(
        POOL,
        Map.of(
            "cores",
            machine.groups().isEmpty()
                ? Integer.toString(machine.cores())
                : total.apply(NodeGroup::cores),
            "gpus",
            total.apply(NodeGroup::gpus),
            "memory",
            total.apply(NodeGroup::memory),
            "partitions",
            String.join(",", partitions)));
  }

  private static PluginConfig limit(String per, Limits limits) {
    return new PluginConfig(
        "limit",
        Map.of(
            "per",
            per,
            "jobs",
            Integer.toString(limits.jobs()),
            "cores",
            Integer.toString(limits.cores()),
            "gpus",
            Integer.toString(limits.gpus())));
  }

  /** The machine with their nodes, partitions, closures and grace time. */
  public Machine shape(Machine machine, JobTable jobs) {
    List<NodeGroup> groups = of("nodes").stream().map(Premises::group).toList();
    List<Partition> partitions = of("partition").stream().map(Premises::partition).toList();
    long grace =
        of("grace").stream()
            .mapToLong(config -> duration(config, "grace"))
            .max()
            .orElse(machine.grace());
    return new Machine(
            machine.cores(),
            groups.isEmpty() ? machine.groups() : groups,
            groups.isEmpty() ? machine.partitions() : partitions,
            machine.closures(),
            machine.failures(),
            machine.associations(),
            machine.qos(),
            grace,
            machine.parts())
        .withClosures(closures(jobs));
  }

  private static NodeGroup group(PluginConfig config) {
    ToIntFunction<String> each = key -> (int) number(config, key);
    return new NodeGroup(
        text(config, NAME),
        each.applyAsInt("count"),
        each.applyAsInt("cores"),
        0,
        each.applyAsInt("gpus"),
        "",
        Set.of(),
        1,
        false);
  }

  private static Partition partition(PluginConfig config) {
    Set<String> groups = Set.copyOf(Setting.names(text(config, "groups")));
    return new Partition(text(config, NAME), groups, 0, 0, 0, 0, 1, false, false);
  }

  /** Those of its stops, outages and lost capacity, by their beginning. */
  public List<Closure> closures(JobTable jobs) {
    return Stream.concat(of("maintenance").stream(), of("outage").stream())
        .map(
            config -> {
              long from = jobs.instant(text(config, "from"), 0);
              boolean announced = config.id().equals("maintenance");
              return new Closure(
                  announced ? Closure.Kind.MAINTENANCE : Closure.Kind.DRAIN,
                  "",
                  "",
                  (int) number(config, "first"),
                  (int) number(config, "count"),
                  from,
                  announced
                      ? from + duration(config, "length")
                      : jobs.instant(text(config, "until"), Closure.NEVER),
                  Set.of());
            })
        .sorted(Comparator.comparingLong(Closure::from))
        .toList();
  }
}
