package org.schedwright.traces.slurm.internal.site;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.plugin.Setting;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.Values;
import org.schedwright.traces.slurm.internal.Tres;

/** Turns Slurm's reservations, past and present, into a platform's parts. */
final class Reservations {
  private static final String FIRST = "ReservationName=";
  private static final String NONE = "No reservations in the system";
  private static final List<String> REPEATS =
      List.of("hourly", "daily", "weekday", "weekend", "weekly");

  private Reservations() {}

  static boolean recognises(List<String> lines) {
    return lines.stream().anyMatch(line -> line.startsWith(FIRST) || line.strip().equals(NONE));
  }

  /** The output of scontrol show res, with a line or a paragraph for each. */
  static void read(LogFile file, SiteParts parts) throws IOException {
    List<Parameters> all = new ArrayList<>();
    file.forEachLine(
        (line, number) -> {
          if (line.startsWith(FIRST)) {
            all.add(new Parameters());
          }
          for (String word :
              StringUtils.split(
                  all.isEmpty() ? "" : StringUtils.substringBefore(line, "Comment="))) {
            all.get(all.size() - 1)
                .put(StringUtils.substringBefore(word, "="), StringUtils.substringAfter(word, "="));
          }
        });
    for (Parameters one : all) {
      String name = one.get("ReservationName");
      String guests =
          Stream.of("Users", "Groups", "Accounts")
              .map(one::get)
              .filter(list -> !Values.isNothing(list))
              .collect(Collectors.joining(","));
      parts.remember(
          Stream.of("ReservationName", "Users", "Groups", "Accounts")
              .filter(key -> !Values.isNothing(one.get(key)))
              .map(key -> key + "=" + one.get(key))
              .collect(Collectors.joining(" ")));
      String repeat =
          REPEATS.stream().filter(Parameters.ofList(one.get("Flags"))::has).findFirst().orElse("");
      add(
          name,
          one.get("StartTime"),
          one.get("EndTime"),
          one,
          Map.of("for", guests, "repeat", repeat),
          parts);
    }
  }

  /** The rows of sacctmgr show reservation. Each time that one recurred has its own. */
  static Consumer<Parameters> past(SiteParts parts) {
    return row ->
        add(
            row.get("name"),
            row.get("timestart", "start"),
            row.get("timeend", "end"),
            row,
            Map.of(
                "for",
                Setting.names(row.get("associations", "assocs")).stream()
                    .flatMap(id -> Stream.ofNullable(parts.associations.get(id)))
                    .distinct()
                    .collect(Collectors.joining(","))),
            parts);
  }

  private static long length(String from, String until) {
    var wall = new LogClock(LogClock.UNDATED.zone(), 0, true);
    return from.isEmpty() || until.isEmpty() ? 0 : wall.parse(until) - wall.parse(from);
  }

  private static boolean namesHosts(SiteParts parts) {
    return parts.all().stream()
        .anyMatch(part -> part.kind().equals("nodes") && !part.get("hosts").isEmpty());
  }

  /** Nothing if the reservation has its nodes whole. Its CPUs are taken to be spread evenly. */
  private static String coresOnEach(Parameters record, List<String> hosts, SiteParts parts) {
    long cpus = Tres.count(Parameters.ofList(record.get("TRES")).get("cpu"));
    Set<String> wanted = new HashSet<>(hosts);
    long installed =
        parts.all().stream()
            .filter(part -> part.kind().equals("nodes"))
            .mapToLong(
                group ->
                    NumberUtils.toLong(group.get("cores"), 8)
                        * HostList.expand(group.get("hosts")).stream()
                            .filter(wanted::contains)
                            .count())
            .sum();
    return cpus > 0 && cpus < installed ? Long.toString((cpus - 1) / hosts.size() + 1) : "";
  }

  private static void add(
      String name,
      String start,
      String end,
      Parameters record,
      Map<String, String> more,
      SiteParts parts) {
    String hosts = record.get("Nodes", "NodeName", "NodeNames");
    String from = AccountingRows.time(start);

    long length = length(from, AccountingRows.time(end));
    if (Values.isNothing(hosts) || length <= 0 || !namesHosts(parts)) {
      parts.note(
          "Reservations with no time or no nodes of the platform; import slurm.conf first, and export NodeNames",
          name);
      return;
    }
    Parameters flags = Parameters.ofList(record.get("Flags"));
    String kind = flags.has("MAINT") ? "maintenance" : "reservation";
    Stream.of("FLEX", "MAGNETIC", "TIME_FLOAT", "REPLACE")
        .filter(flags::has)
        .forEach(flag -> parts.note("The flag " + flag + " of reservations", name));
    Map<String, String> settings = new HashMap<>(more);
    settings.putAll(
        Map.of(
            "from",
            from,
            "length",
            Durations.exact(Math.min(length, Durations.MAX)),
            "hosts",
            hosts,
            "named",
            name));
    settings.keySet().removeIf(key -> kind.equals("maintenance") && key.matches("for|named"));
    if (kind.equals("reservation")) {
      settings.put("cores", coresOnEach(record, HostList.expand(hosts), parts));
    }
    boolean taken =
        parts.all().stream()
            .anyMatch(
                part ->
                    part.kind().equals(kind)
                        && part.name().equals(name)
                        && !part.get("from").equals(from));
    parts.update(kind, taken ? name + " " + from : name, settings);
  }
}
