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
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.workload.TimeWindow;

/**
 * A platform as a value.
 *
 * @param cores with node groups, their counts are scaled to come near this
 */
public record MachineSpec(int cores, List<PartConfig> parts) {
  public static final int MAX_NODES = 100_000;
  public static final Setting<Long> GRACE = PartSettings.GRACE;

  /** The cores of the node groups, or else those of the pool. */
  public static int size(List<PartConfig> parts, int pool) {
    long cores =
        of(parts, PartKind.NODES)
            .mapToLong(
                part -> (long) read(part, PartSettings.NODES) * read(part, PartSettings.CORES))
            .sum();
    return cores == 0 ? pool : (int) Math.min(cores, 1_000_000_000);
  }

  private static Stream<PartConfig> of(List<PartConfig> parts, PartKind kind) {
    return parts.stream().filter(part -> part.kind().equals(kind.id()));
  }

  /** True if it has sites, in place of a size of its own. */
  public boolean hasSites() {
    return parts.stream().anyMatch(part -> GridSpec.isSite(part.kind()));
  }

  /** True if only the grid's simulator can run it. */
  public boolean isGrid() {
    return hasSites() || all(PartKind.BACKGROUND).findAny().isPresent();
  }

  Stream<PartConfig> all(PartKind kind) {
    return of(parts, kind);
  }

  static <T> T read(PartConfig part, Setting<T> setting) {
    return setting.read(part.config().settings());
  }

  static Set<String> names(PartConfig part, Setting<String> setting) {
    return Set.copyOf(Setting.names(read(part, setting)));
  }

  /** A sentence for each contradiction among the parts, whose own settings must be valid. */
  public List<String> faults() {
    List<String> faults = new ArrayList<>();
    Set<String> groups = all(PartKind.NODES).map(PartConfig::name).collect(Collectors.toSet());
    Set<List<String>> seen = new HashSet<>();
    for (PartConfig part : parts) {
      Stream.concat(
              names(part, PartSettings.GROUPS).stream(), names(part, PartSettings.GROUP).stream())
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
      if (PartKind.find(part.kind()).filter(PartKind::hasPaths).isPresent()
          && !seen.add(List.of(part.kind(), part.name()))) {
        faults.add("Two parts of one kind are named \"" + part.name() + "\".");
      }
    }
    if (all(PartKind.FAILURES).count() > Math.min(1, groups.size())) {
      faults.add(
          groups.isEmpty()
              ? "Random failures need nodes to fail. Add a node group."
              : "A platform has one set of random failures at most.");
    }
    if (groups().stream().mapToLong(NodeGroup::nodes).sum() > MAX_NODES) {
      faults.add("A platform has at most " + Unit.count(MAX_NODES, "node") + ".");
    }
    if (hasSites()
        && Stream.of(PartKind.values())
            .filter(kind -> kind.compareTo(PartKind.SITES) < 0)
            .flatMap(this::all)
            .findAny()
            .isPresent()) {
      faults.add(
          "A grid has no nodes, partitions or outages of its own. Put them in another platform, and name that in a site.");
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
    return all(PartKind.NODES)
        .map(
            part ->
                new NodeGroup(
                    part.name(),
                    (int) Math.max(1, Math.round(scale * read(part, PartSettings.NODES))),
                    read(part, PartSettings.CORES),
                    read(part, PartSettings.MEMORY),
                    read(part, PartSettings.GPUS),
                    read(part, PartSettings.GPU_TYPE),
                    names(part, PartSettings.FEATURES),
                    read(part, PartSettings.SPEED),
                    read(part, PartSettings.WHOLE)))
        .toList();
  }

  /** The cores that the machine comes to, in whole nodes. */
  public int actualCores() {
    List<NodeGroup> groups = groups();
    return groups.isEmpty()
        ? cores
        : groups.stream().mapToInt(group -> group.nodes() * group.cores()).sum();
  }

  /** The log places the times of closures. */
  public Machine on(JobTable log) {
    ToLongBiFunction<String, Long> clock =
        (text, open) -> {
          long time = TimeWindow.instant(text, log, open);
          return time == open ? open : time - Math.floorMod(time, Durations.SECOND);
        };
    return new Machine(
        actualCores(),
        groups(),
        all(PartKind.PARTITION).map(MachineSpec::partition).toList(),
        parts.stream().flatMap(part -> closures(part, clock)).toList(),
        all(PartKind.FAILURES)
            .map(
                part ->
                    new NodeFailures(
                        read(part, PartSettings.UPTIME),
                        read(part, PartSettings.REPAIR),
                        read(part, PartSettings.REQUEUES)))
            .findFirst()
            .orElse(NodeFailures.NONE),
        associations(),
        qos(),
        grace());
  }

  public MachineSpec withGrace(long time) {
    Stream<PartConfig> own =
        Stream.of(
                new PartConfig(
                    "", PluginConfig.of(PartKind.GRACE.id()).with(GRACE.key(), GRACE.spell(time))))
            .filter(part -> time > 0);
    return new MachineSpec(
        cores,
        Stream.concat(parts.stream().filter(part -> !part.kind().equals(PartKind.GRACE.id())), own)
            .toList());
  }

  public long grace() {
    return all(PartKind.GRACE).mapToLong(part -> read(part, PartSettings.GRACE)).max().orElse(0);
  }

  /** Only the ratios of priorities count, so those beyond an int are halved. */
  private List<Qos> qos() {
    int shift =
        all(PartKind.QOS).anyMatch(part -> read(part, PartSettings.PRIORITY) > Integer.MAX_VALUE)
            ? 1
            : 0;
    return all(PartKind.QOS)
        .map(
            part ->
                new Qos(
                    part.name(),
                    (int) (read(part, PartSettings.PRIORITY) >> shift),
                    read(part, PartSettings.USAGE_FACTOR),
                    names(part, PartSettings.PREEMPTS),
                    limits(part, PartSettings.LIMITS),
                    limits(part, PartSettings.USER_LIMITS),
                    victims(part),
                    read(part, PartSettings.ANY_TIME),
                    read(part, PartSettings.ANY_NODES)))
        .toList();
  }

  private static Victims victims(PartConfig part) {
    return Victims.valueOf(read(part, PartSettings.VICTIMS).toUpperCase(Locale.ROOT));
  }

  private static Partition partition(PartConfig part) {
    return new Partition(
        part.name(),
        names(part, PartSettings.GROUPS),
        read(part, PartSettings.MAX_TIME),
        read(part, PartSettings.MAX_CORES),
        read(part, PartSettings.MAX_NODES),
        (int) Math.min(Integer.MAX_VALUE, read(part, PartSettings.PRIORITY)),
        read(part, PartSettings.TIER),
        read(part, PartSettings.WHOLE),
        read(part, PartSettings.DEFAULT),
        victims(part));
  }

  private List<Association> associations() {
    return Stream.concat(all(PartKind.ACCOUNT), all(PartKind.USER))
        .map(
            part ->
                new Association(
                    part.name(),
                    read(part, PartSettings.PARENT),
                    part.kind().equals(PartKind.USER.id()),
                    read(part, PartSettings.SHARES),
                    read(part, PartSettings.USAGE),
                    limits(part, PartSettings.LIMITS),
                    read(part, PartSettings.MAX_JOBS),
                    read(part, PartSettings.ONLY_IN)))
        .toList();
  }

  private static Limits limits(PartConfig part, List<Setting<Integer>> three) {
    return new Limits(read(part, three.get(0)), read(part, three.get(1)), read(part, three.get(2)));
  }

  private static Stream<Closure> closures(PartConfig part, ToLongBiFunction<String, Long> clock) {
    PartKind kind = PartKind.find(part.kind()).orElseThrow();
    try {
      return switch (kind) {
        case MAINTENANCE, RESERVATION -> {
          if (read(part, PartSettings.FROM).isEmpty()) {
            throw new InputException("Say when it begins.");
          }
          long from = clock.applyAsLong(read(part, PartSettings.FROM), 0L);
          long length = read(part, PartSettings.LENGTH);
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
      PartKind kind, PartConfig part, ToLongBiFunction<String, Long> clock) {
    long from =
        clock.applyAsLong(
            read(part, kind == PartKind.OUTAGE ? PartSettings.FROM : PartSettings.SINCE),
            Closure.EVER);
    long until = clock.applyAsLong(read(part, PartSettings.UNTIL), Closure.NEVER);
    if (until < from) {
      throw new InputException("It ends before it begins.");
    }
    Stream<Closure> closures =
        kind == PartKind.OUTAGE
            ? Stream.of(
                closure(
                    read(part, PartSettings.DRAINS) ? Closure.Kind.DRAIN : Closure.Kind.FAILURE,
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
        read(part, PartSettings.GROUP),
        read(part, PartSettings.FIRST),
        read(part, PartSettings.COUNT),
        from,
        to,
        names(part, PartSettings.OPEN_TO));
  }
}
