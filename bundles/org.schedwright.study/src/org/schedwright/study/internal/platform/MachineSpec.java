package org.schedwright.study.internal.platform;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToLongBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.AccountTree;
import org.schedwright.model.platform.Association;
import org.schedwright.model.platform.Closure;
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
  public List<String> faults() {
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
      if (StandardPart.find(part.kind())
              .filter(kind -> kind.paths() == PartKind.Paths.NONE)
              .isEmpty()
          && !seen.add(List.of(part.kind(), part.name()))) {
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
                    part.read(PartSettings.WHOLE)))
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
    Machine machine = on(log);
    for (PartConfig part : parts) {
      machine =
          StandardPart.find(part.kind()).isPresent()
              ? machine
              : plugins.get(PartKind.class, part.kind()).install(part, machine, log);
    }
    return machine;
  }

  @Override
  public Machine on(JobTable log) {
    ToLongBiFunction<String, Long> clock =
        (text, open) -> {
          long time = log.instant(text, open);
          return time == open ? open : time - Math.floorMod(time, Durations.SECOND);
        };
    return new Machine(
        actualCores(),
        groups(),
        all(StandardPart.PARTITION).map(MachineSpec::partition).toList(),
        parts.stream()
            .flatMap(
                part ->
                    StandardPart.find(part.kind()).stream()
                        .flatMap(kind -> closures(kind, part, clock)))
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
                    limits(part, PartSettings.LIMITS),
                    limits(part, PartSettings.USER_LIMITS),
                    victims(part),
                    part.read(PartSettings.ANY_TIME),
                    part.read(PartSettings.ANY_NODES)))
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
        victims(part));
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
                    limits(part, PartSettings.LIMITS),
                    part.read(PartSettings.MAX_JOBS),
                    part.read(PartSettings.ONLY_IN)))
        .toList();
  }

  private static Limits limits(PartConfig part, List<Setting<Integer>> three) {
    return new Limits(part.read(three.get(0)), part.read(three.get(1)), part.read(three.get(2)));
  }

  private static Stream<Closure> closures(
      StandardPart kind, PartConfig part, ToLongBiFunction<String, Long> clock) {
    try {
      return switch (kind) {
        case MAINTENANCE, RESERVATION -> {
          if (part.read(PartSettings.FROM).isEmpty()) {
            throw new InputException("Say when it begins.");
          }
          long from = clock.applyAsLong(part.read(PartSettings.FROM), 0L);
          long length = part.read(PartSettings.LENGTH);
          yield Stream.of(
              closure(
                  Closure.Kind.valueOf(kind.name()),
                  part,
                  from,
                  from + length - length % Durations.SECOND));
        }
        case OUTAGE, CAPACITY -> between(kind, part, clock);
        default -> Stream.empty();
      };
    } catch (InputException e) {
      throw new InputException(kind.label() + " \"" + part.name() + "\": " + e.getMessage(), e);
    }
  }

  private static Stream<Closure> between(
      StandardPart kind, PartConfig part, ToLongBiFunction<String, Long> clock) {
    long from =
        clock.applyAsLong(
            part.read(kind == StandardPart.OUTAGE ? PartSettings.FROM : PartSettings.SINCE),
            Closure.EVER);
    long until = clock.applyAsLong(part.read(PartSettings.UNTIL), Closure.NEVER);
    if (until < from) {
      throw new InputException("It ends before it begins.");
    }
    Stream<Closure> closures =
        kind == StandardPart.OUTAGE
            ? Stream.of(
                closure(
                    part.read(PartSettings.DRAINS) ? Closure.Kind.DRAIN : Closure.Kind.FAILURE,
                    part,
                    from,
                    until))
            : Stream.of(
                closure(Closure.Kind.ABSENT, part, Closure.EVER, from),
                closure(Closure.Kind.ABSENT, part, until, Closure.NEVER));
    return closures.filter(closure -> closure.from() < closure.to());
  }

  private static Closure closure(Closure.Kind kind, PartConfig part, long from, long to) {
    return new Closure(
        kind,
        part.name(),
        part.read(PartSettings.GROUP),
        part.read(PartSettings.FIRST),
        part.read(PartSettings.COUNT),
        from,
        to,
        part.names(PartSettings.OPEN_TO));
  }
}
