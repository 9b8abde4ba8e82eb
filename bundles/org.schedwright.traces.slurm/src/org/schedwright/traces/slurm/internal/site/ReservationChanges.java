package org.schedwright.traces.slurm.internal.site;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Setting;

/** The scontrol commands for a reservation or a stop. */
record ReservationChanges(
    String asRead, List<PartConfig> platform, ZoneId zone, ChangeList changes) {
  private static final List<String> GUESTS = List.of("Users", "Groups", "Accounts");

  void write(Optional<PartConfig> old, PartConfig part) {
    Map<String, String> after = pairs(part);
    String name = "ReservationName=" + part.name();
    if (after.containsValue("")) {
      changes.command(
          ChangeList.comment(
              "Give it what it lacks: " + command("create reservation", name, after)),
          "");
    } else if (old.isEmpty()) {
      changes.command(command("create reservation", name, after), "scontrol delete " + name);
    } else {
      Map<String, String> before = pairs(old.get());
      update(name, before, after);
    }
  }

  /** Its guests are stated again, so that the command shows whose reservation it changes. */
  private void update(String name, Map<String, String> before, Map<String, String> after) {
    Set<String> same =
        after.keySet().stream()
            .filter(key -> Objects.equals(after.get(key), before.get(key)))
            .collect(Collectors.toSet());
    if (before.equals(after)) {
      return;
    }
    // A new start moves the end with it only if the length is given too.
    same.removeAll(
        same.contains("StartTime")
            ? GUESTS
            : Stream.concat(GUESTS.stream(), Stream.of("Duration")).toList());
    Stream.of(before, after).forEach(pairs -> pairs.keySet().removeAll(same));
    changes.command(command("update", name, after), command("update", name, before));
  }

  /** scontrol reads times in the zone of its own process. */
  private String command(String verb, String name, Map<String, String> pairs) {
    return pairs.entrySet().stream()
        .map(pair -> " " + pair.getKey() + "=" + pair.getValue())
        .collect(
            Collectors.joining("", "TZ=" + namedZone() + " scontrol " + verb + " " + name, ""));
  }

  /** TZ would read a bare offset with the opposite sign. */
  private ZoneId namedZone() {
    return ZoneId.getAvailableZoneIds().contains(zone.getId()) ? zone : ZoneId.of("UTC");
  }

  /** What the part does not say is empty. */
  private Map<String, String> pairs(PartConfig part) {
    boolean stop = part.kind().equals("maintenance");
    Map<String, String> pairs = new LinkedHashMap<>();
    pairs.put(
        "StartTime",
        part.get("from").matches("\\d{4}-\\d\\d-\\d\\d([ T][\\d:]+)?")
            ? start(part.get("from"))
            : "");
    pairs.put("Duration", Long.toString(ConfParts.minutes(ConfParts.or(part, "length", "1 d"))));
    pairs.put("Nodes", nodes(part));
    if (!part.get("cores").isEmpty()) {
      pairs.put(
          "CoreCnt",
          Long.toString(
              Long.parseLong(part.get("cores"))
                  * Math.max(1, HostList.expand(part.get("hosts")).size())));
    }
    pairs.putAll(stop ? Map.of("Users", "root") : guests(part));
    String flags =
        Stream.of(stop ? "maint" : "", part.get("repeat"))
            .filter(flag -> !flag.isEmpty())
            .collect(Collectors.joining(","));
    if (!flags.isEmpty()) {
      pairs.put("Flags", flags);
    }
    return pairs;
  }

  private String start(String local) {
    long instant = new LogClock(zone, 0, true).parse(local.replace('T', ' '));
    return DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss", Locale.ROOT)
        .format(Instant.ofEpochMilli(instant).atZone(namedZone()));
  }

  /** A count takes the last nodes of its group. */
  private String nodes(PartConfig part) {
    if (!part.get("hosts").isEmpty()
        || part.get("group").isEmpty() && part.get("count").isEmpty()) {
      return "'" + ConfParts.or(part, "hosts", "ALL") + "'";
    }
    List<String> hosts =
        platform.stream()
            .filter(
                group ->
                    group.kind().equals("nodes")
                        && !group.get("hosts").isEmpty()
                        && List.of("", group.name()).contains(part.get("group")))
            .flatMap(group -> ConfParts.hosts(group).stream())
            .toList();
    int first = Math.max(0, hosts.size() - NumberUtils.toInt(part.get("count"), hosts.size()));
    return hosts.isEmpty() ? "" : "'" + HostList.compress(hosts.subList(first, hosts.size())) + "'";
  }

  /**
   * Each is what it was when it was read. Any other is an account if the platform has one of that
   * name.
   */
  private Map<String, String> guests(PartConfig part) {
    String line =
        asRead
            .lines()
            .filter(one -> one.startsWith("ReservationName=" + part.name() + " "))
            .findFirst()
            .orElse("");
    Map<String, String> guests = new LinkedHashMap<>();
    for (String name : Setting.names(part.get("for"))) {
      boolean isAccount =
          platform.stream()
              .anyMatch(other -> other.kind().equals("account") && other.name().equals(name));
      String kind =
          GUESTS.stream()
              .filter(
                  key ->
                      line.matches(".* " + key + "=(\\S*,)?" + Pattern.quote(name) + "([, ].*)?"))
              .findFirst()
              .orElse(isAccount ? "Accounts" : "Users");
      guests.merge(kind, name, (a, b) -> a + "," + b);
    }
    return guests.isEmpty() ? Map.of("Users", "") : guests;
  }
}
