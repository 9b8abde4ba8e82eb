package org.schedwright.study.internal.platform;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Lazy;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;

/** Places a platform's stops, reservations and outages on a log's clock and on its nodes. */
final class PlatformCalendar {
  private static final int MOST_REPEATS = 20_000;
  private final JobTable log;
  private final List<NodeGroup> groups;
  private final Lazy<Long> end = new Lazy<>(this::end);

  PlatformCalendar(JobTable log, List<NodeGroup> groups) {
    this.log = log;
    this.groups = groups;
  }

  /** Jobs run on after the last has come, and a forecast looks further still. */
  private long end() {
    return log.lastSubmit() + 4 * Durations.WEEK;
  }

  private long time(PartConfig part, Setting<String> setting, long open) {
    long time = log.instant(part.read(setting), open);
    return time == open ? open : Durations.floorToSecond(time);
  }

  Stream<Closure> closures(StandardPart kind, PartConfig part) {
    try {
      return switch (kind) {
        case MAINTENANCE, RESERVATION -> booked(Closure.Kind.valueOf(kind.name()), part).stream();
        case OUTAGE, CAPACITY -> between(kind, part);
        default -> Stream.empty();
      };
    } catch (InputException e) {
      throw new InputException(kind.label() + " \"" + part.name() + "\": " + e.getMessage(), e);
    }
  }

  private List<Closure> booked(Closure.Kind kind, PartConfig part) {
    if (part.read(PartSettings.FROM).isEmpty()) {
      throw new InputException("Say when it begins.");
    }
    long length = Durations.floorToSecond(part.read(PartSettings.LENGTH));
    List<Closure> places =
        part.read(PartSettings.ON_HOSTS).isEmpty()
            ? List.of(closure(kind, part, 0, 0))
            : onHosts(closure(kind, part, 0, 0), HostList.expand(part.read(PartSettings.ON_HOSTS)));
    int kept = groups.isEmpty() ? 0 : part.read(PartSettings.KEPT_CORES);
    List<Closure> all = new ArrayList<>();
    for (long from : beginnings(time(part, PartSettings.FROM, 0), part.read(PartSettings.REPEAT))) {
      for (Closure place : places) {
        all.add(
            new Closure(
                kind,
                part.name(),
                place.group(),
                place.first(),
                place.count(),
                from,
                from + length,
                place.openTo(),
                kept));
      }
    }
    return all;
  }

  private List<Long> beginnings(long first, String repeat) {
    if (repeat.equals("never")) {
      return List.of(first);
    }
    UnaryOperator<ZonedDateTime> next =
        time ->
            repeat.equals("hourly")
                ? time.plusHours(1)
                : time.plusDays(repeat.equals("weekly") ? 7 : 1);
    List<Long> all =
        Stream.iterate(log.clock().local(first), next)
            .filter(
                time ->
                    !repeat.matches("weekday|weekend")
                        || repeat.equals("weekday") == time.getDayOfWeek().getValue() <= 5)
            .map(time -> time.toInstant().toEpochMilli())
            .takeWhile(time -> time <= Math.max(first, end.get()))
            .limit(MOST_REPEATS + 1)
            .toList();
    if (all.size() > MOST_REPEATS) {
      throw new InputException(
          "It repeats over " + Unit.count(MOST_REPEATS) + " times, which is the limit.");
    }
    return all;
  }

  /**
   * One for each run of neighbours. A host that the machine lacks, as after shrinking, closes
   * nothing.
   */
  private List<Closure> onHosts(Closure whole, List<String> hosts) {
    Set<String> wanted = new HashSet<>(hosts);
    List<Closure> runs = new ArrayList<>();
    for (NodeGroup group : groups) {
      List<String> names = group.hostNames();
      var places = new BitSet();
      IntStream.range(0, names.size())
          .filter(i -> wanted.contains(names.get(i)))
          .forEach(places::set);
      for (int low = places.nextSetBit(0);
          low >= 0;
          low = places.nextSetBit(places.nextClearBit(low))) {
        runs.add(
            new Closure(
                whole.kind(),
                whole.name(),
                group.name(),
                low + 1,
                places.nextClearBit(low) - low,
                0,
                0,
                whole.openTo()));
      }
    }
    if (groups.stream().allMatch(group -> group.hosts().isEmpty())) {
      throw new InputException("It names hosts, and no node group does.");
    }
    return runs;
  }

  private Stream<Closure> between(StandardPart kind, PartConfig part) {
    long from =
        time(
            part,
            kind == StandardPart.OUTAGE ? PartSettings.FROM : PartSettings.SINCE,
            Closure.EVER);
    long until = time(part, PartSettings.UNTIL, Closure.NEVER);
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

  private Closure closure(Closure.Kind kind, PartConfig part, long from, long to) {
    String named = log.has(JobFields.RESERVATION) ? part.read(PartSettings.NAMED) : "";
    return new Closure(
        kind,
        part.name(),
        part.read(PartSettings.GROUP),
        part.read(PartSettings.FIRST),
        part.read(PartSettings.COUNT),
        from,
        to,
        named.isEmpty() ? part.names(PartSettings.OPEN_TO) : Set.of(Closure.booking(named)));
  }
}
