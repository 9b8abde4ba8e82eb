package org.schedwright.study.internal.platform;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.AccountTree;
import org.schedwright.model.platform.Association;
import org.schedwright.model.platform.Billing;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeFailures;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.platform.Qos;
import org.schedwright.model.platform.Victims;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.PartKind;
import org.schedwright.study.ScenarioForm;

/**
 * A platform as a value.
 *
 * @param cores with node groups, their counts are scaled to come near this
 */
public record MachineSpec(int cores, List<PartConfig> parts) implements ScenarioForm.PlatformValue {
  public static final Setting<Long> GRACE = PartSettings.GRACE;

  /** The cores of the node groups, or else those of the pool. */
  public static int size(List<PartConfig> parts, int pool) {
    long cores =
        of(parts, StandardPart.NODES)
            .mapToLong(part -> (long) part.read(PartSettings.NODES) * part.read(PartSettings.CORES))
            .sum();
    return cores == 0 ? pool : (int) Math.min(cores, 1_000_000_000);
  }

  private static Stream<PartConfig> of(List<PartConfig> parts, StandardPart kind) {
    return parts.stream().filter(part -> part.kind().equals(kind.id()));
  }

  Stream<PartConfig> all(StandardPart kind) {
    return of(parts, kind);
  }

  /** A sentence for each contradiction among the parts, whose own settings must be valid. */
  public List<String> faults(Plugins plugins) {
    Set<String> pathless =
        plugins.all(PartKind.class).stream()
            .filter(kind -> kind.paths() == PartKind.Paths.NONE)
            .map(PartKind::id)
            .collect(Collectors.toSet());
    List<String> faults = new ArrayList<>();
    Set<String> groups = all(StandardPart.NODES).map(PartConfig::name).collect(Collectors.toSet());
    Set<List<String>> seen = new HashSet<>();
    for (PartConfig part : parts) {
      Stream.of(PartSettings.GROUPS, PartSettings.GROUP)
          .filter(setting -> StandardPart.find(part.kind()).isPresent())
          .flatMap(setting -> part.names(setting).stream())
          .filter(name -> !groups.contains(name))
          .sorted()
          .forEach(
              name ->
                  faults.add(
                      "\""
                          + part.name()
                          + "\" names the node group \""
                          + name
                          + "\", which the platform lacks."));
      if (!pathless.contains(part.kind()) && !seen.add(List.of(part.kind(), part.name()))) {
        faults.add("Two parts of one kind are named \"" + part.name() + "\".");
      }
    }
    if (all(StandardPart.FAILURES).count() > Math.min(1, groups.size())) {
      faults.add(
          groups.isEmpty()
              ? "Random failures need nodes to fail. Add a node group."
              : "A platform has one set of random failures at most.");
    }
    if (groups().stream().mapToLong(NodeGroup::nodes).sum() > PartSettings.MOST_NODES) {
      faults.add("A platform has at most " + Unit.count(PartSettings.MOST_NODES, "node") + ".");
    }

    try {
      AccountTree.check(associations());
    } catch (InputException e) {
      faults.add(e.getMessage());
    }
    return faults;
  }

  public List<NodeGroup> groups() {
    double scale = (double) cores / size(parts, cores);
    return all(StandardPart.NODES)
        .map(
            part ->
                new NodeGroup(
                    part.name(),
                    (int) Math.max(1, Math.round(scale * part.read(PartSettings.NODES))),
                    part.read(PartSettings.CORES),
                    part.read(PartSettings.MEMORY),
                    part.read(PartSettings.GPUS),
                    part.read(PartSettings.GPU_TYPE),
                    part.names(PartSettings.FEATURES),
                    part.read(PartSettings.SPEED),
                    part.read(PartSettings.WHOLE),
                    part.read(PartSettings.SHARDS),
                    part.read(PartSettings.HOSTS)))
        .toList();
  }

  /** With the counts of nodes that its size has made of them. */
  public List<PartConfig> scaledParts() {
    Iterator<NodeGroup> groups = groups().iterator();
    return parts.stream()
        .map(
            part ->
                part.kind().equals(StandardPart.NODES.id())
                    ? new PartConfig(
                        part.name(),
                        part.config()
                            .with(
                                PartSettings.NODES.key(), Integer.toString(groups.next().nodes())))
                    : part)
        .toList();
  }

  /** The cores that the machine comes to, in whole nodes. */
  public int actualCores() {
    List<NodeGroup> groups = groups();
    return groups.isEmpty()
        ? cores
        : groups.stream().mapToInt(group -> group.nodes() * group.cores()).sum();
  }

  /** With the parts that plug-ins have declared. */
  public Machine on(JobTable log, Plugins plugins) {
    return on(log, log, plugins);
  }

  public Machine on(JobTable log, JobTable workload, Plugins plugins) {
    Machine machine = on(log);
    for (PartConfig part : parts) {
      machine =
          StandardPart.find(part.kind()).isPresent()
              ? machine
              : plugins.get(PartKind.class, part.kind()).install(part, machine, log, workload);
    }
    return machine;
  }

  @Override
  public Machine on(JobTable log) {
    var calendar = new PlatformCalendar(log, groups());
    return new Machine(
        actualCores(),
        groups(),
        all(StandardPart.PARTITION).map(MachineSpec::partition).toList(),
        parts.stream()
            .flatMap(
                part ->
                    StandardPart.find(part.kind()).stream()
                        .flatMap(kind -> calendar.closures(kind, part)))
            .toList(),
        all(StandardPart.FAILURES)
            .map(
                part ->
                    new NodeFailures(
                        part.read(PartSettings.UPTIME),
                        part.read(PartSettings.REPAIR),
                        part.read(PartSettings.REQUEUES)))
            .findFirst()
            .orElse(NodeFailures.NONE),
        associations(),
        qos(),
        grace(),
        List.of());
  }

  public MachineSpec withGrace(long time) {
    Stream<PartConfig> own =
        Stream.of(
                new PartConfig(
                    "",
                    PluginConfig.of(StandardPart.GRACE.id()).with(GRACE.key(), GRACE.spell(time))))
            .filter(part -> time > 0);
    return new MachineSpec(
        cores,
        Stream.concat(
                parts.stream().filter(part -> !part.kind().equals(StandardPart.GRACE.id())), own)
            .toList());
  }

  public long grace() {
    return all(StandardPart.GRACE).mapToLong(part -> part.read(PartSettings.GRACE)).max().orElse(0);
  }

  /** Only the ratios of priorities count, so those beyond an int are halved. */
  private List<Qos> qos() {
    int shift =
        all(StandardPart.QOS).anyMatch(part -> part.read(PartSettings.PRIORITY) > Integer.MAX_VALUE)
            ? 1
            : 0;
    return all(StandardPart.QOS)
        .map(
            part ->
                new Qos(
                    part.name(),
                    (int) (part.read(PartSettings.PRIORITY) >> shift),
                    part.read(PartSettings.USAGE_FACTOR),
                    part.names(PartSettings.PREEMPTS),
                    limits(part, Cap.Per.ALL),
                    limits(part, Cap.Per.USER),
                    victims(part),
                    part.read(PartSettings.ANY_TIME),
                    part.read(PartSettings.ANY_NODES),
                    part.read(PartSettings.OVER_PARTITION),
                    part.read(PartSettings.NOTICE),
                    caps(part, Cap.ofQos())))
        .toList();
  }

  private static Victims victims(PartConfig part) {
    return Victims.valueOf(part.read(PartSettings.VICTIMS).toUpperCase(Locale.ROOT));
  }

  private static Partition partition(PartConfig part) {
    return new Partition(
        part.name(),
        part.names(PartSettings.GROUPS),
        part.read(PartSettings.MAX_TIME),
        part.read(PartSettings.MAX_CORES),
        part.read(PartSettings.MAX_NODES),
        (int) Math.min(Integer.MAX_VALUE, part.read(PartSettings.PRIORITY)),
        part.read(PartSettings.TIER),
        part.read(PartSettings.WHOLE),
        part.read(PartSettings.DEFAULT),
        victims(part),
        part.read(PartSettings.QOS),
        part.read(PartSettings.NOTICE),
        new Billing(
            part.read(PartSettings.BILL_CORE),
            part.read(PartSettings.BILL_MEMORY),
            part.read(PartSettings.BILL_GPU),
            part.read(PartSettings.BILL_NODE),
            part.read(PartSettings.BILL_LARGEST),
            part.read(PartSettings.BILL_GPUS_BESIDES)));
  }

  private List<Association> associations() {
    return Stream.concat(all(StandardPart.ACCOUNT), all(StandardPart.USER))
        .map(
            part ->
                new Association(
                    part.name(),
                    part.read(PartSettings.PARENT),
                    part.kind().equals(StandardPart.USER.id()),
                    part.read(PartSettings.SHARES),
                    part.read(PartSettings.USAGE),
                    limits(part, Cap.Per.ALL),
                    part.read(PartSettings.MAX_JOBS),
                    part.read(PartSettings.ONLY_IN),
                    part.read(PartSettings.SHARES_PARENT),
                    caps(part, Cap.ofUser())))
        .toList();
  }

  private static Limits limits(PartConfig part, Cap.Per per) {
    return new Limits(
        most(part, new Cap(per, Cap.Measure.JOBS)),
        most(part, new Cap(per, Cap.Measure.CORES)),
        most(part, new Cap(per, Cap.Measure.GPUS)));
  }

  private static int most(PartConfig part, Cap cap) {
    Setting<? extends Number> setting = Objects.requireNonNull(PartSettings.CAPS.get(cap));
    long most = part.get(setting.key()).isEmpty() ? 0 : part.read(setting).longValue();
    return (int)
        (cap.measure() == Cap.Measure.TIME
            ? (most + Durations.MINUTE - 1) / Durations.MINUTE
            : most);
  }

  private static Map<Cap, Integer> caps(PartConfig part, List<Cap> kinds) {
    Map<Cap, Integer> caps = new LinkedHashMap<>();
    kinds.forEach(cap -> caps.put(cap, most(part, cap)));
    return caps;
  }
}
