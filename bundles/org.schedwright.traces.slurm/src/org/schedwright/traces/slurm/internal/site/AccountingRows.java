package org.schedwright.traces.slurm.internal.site;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.schedwright.model.InputException;
import org.schedwright.traces.Values;

/** Turns the rows of sacctmgr and sshare into a platform's parts. */
final class AccountingRows {
  private static final String ACCOUNT = "account";

  private AccountingRows() {}

  static Consumer<Parameters> associations(SiteParts parts) {
    return row -> {
      boolean user = !row.get("user").isEmpty();
      String name = row.get("user", ACCOUNT);
      // On an account, MaxJobs is only what its users inherit, and their own rows show that.
      long jobs =
          LongStream.of(row.whole(0, "grpjobs"), row.whole(0, "maxjobs") * (user ? 1 : 0))
              .filter(most -> most > 0)
              .min()
              .orElse(0);
      Map<String, String> settings = limits(jobs, row.get("grptres"), "", name, parts);
      settings.put("shares", shares(row, name, parts));
      settings.put(ACCOUNT, user ? row.get(ACCOUNT) : row.get("parentname", "parname"));
      if (!row.has("parentname") && !row.has("parname")) {
        parts.note("The nesting of accounts, as the column ParentName is missing");
      }
      if (user || !name.equals("root")) {
        parts.update(user ? "user" : ACCOUNT, name, settings);
      }
    };
  }

  private static String shares(Parameters row, String name, SiteParts parts) {
    String[] keys = {"share", "shares", "rawshares", row.has("rawusage") ? "" : "fairshare"};
    if (row.get(keys).equalsIgnoreCase("parent")) {
      parts.note("Shares of \"parent\", which count as 1", name);
      return "";
    }
    return Long.toString(row.whole(1, keys));
  }

  private static Map<String, String> limits(
      long jobs, String tres, String suffix, String name, SiteParts parts) {
    Parameters amounts = Parameters.ofList(tres);
    Map<String, String> limits =
        new HashMap<>(
            Map.of(
                "jobs" + suffix,
                Long.toString(jobs),
                "cores" + suffix,
                Long.toString(amounts.whole(0, "cpu")),
                "gpus" + suffix,
                Long.toString(amounts.whole(0, "gres/gpu"))));
    limits.replaceAll((key, value) -> value.equals("0") ? "" : value);
    amounts.unused().keySet().forEach(resource -> parts.note("Limits on " + resource, name));
    return limits;
  }

  static Consumer<Parameters> qos(SiteParts parts) {
    return row -> {
      String name = row.get("name");
      Map<String, String> settings =
          limits(row.whole(0, "grpjobs"), row.get("grptres"), "", name, parts);
      settings.putAll(
          limits(
              row.whole(0, "maxjobspu", "maxjobsperuser"),
              row.get("maxtrespu", "maxtresperuser"),
              "PerUser",
              name,
              parts));
      settings.putAll(
          Map.of(
              "priority",
              Long.toString(row.whole(0, "priority")),
              "usageFactor",
              row.get("usagefactor").replace(',', '.'),
              "preempts",
              row.get("preempt").replace(",", ", ")));
      parts.update("qos", name, settings);
    };
  }

  static Consumer<Parameters> shares(SiteParts parts) {
    return row -> {
      String name = row.get("user", ACCOUNT);
      if (!row.get("user").isEmpty()) {
        parts.update(
            "user",
            name,
            Map.of(ACCOUNT, row.get(ACCOUNT), "usage", Long.toString(row.whole(0, "rawusage"))));
      }
      if (!row.get("rawshares").isEmpty()) {
        String shares = shares(row, name, parts);
        parts.update(
            row.get("user").isEmpty() ? ACCOUNT : "user",
            name,
            row.get("user").isEmpty()
                ? Map.of("shares", shares)
                : Map.of(ACCOUNT, row.get(ACCOUNT), "shares", shares));
      }
    };
  }

  static Consumer<Parameters> events(SiteParts parts) {
    Map<String, Map<String, String>> places = new HashMap<>();
    parts.all().stream()
        .filter(part -> part.kind().equals("nodes"))
        .forEach(
            group -> {
              List<String> hosts = HostList.expand(group.get("hosts"));
              IntStream.range(0, hosts.size())
                  .forEach(
                      i ->
                          places.put(
                              hosts.get(i),
                              Map.of(
                                  "group",
                                  group.name(),
                                  "first",
                                  Integer.toString(i + 1),
                                  "count",
                                  "1")));
            });
    return row -> {
      String node = row.get("nodename");
      String state = row.get("state").toUpperCase(Locale.ROOT);
      if (node.isEmpty()) {
        parts.note("Events of the whole cluster, which only record its size");
      } else if (!places.containsKey(node)) {
        parts.note("Outages of nodes that the platform lacks; import slurm.conf first", node);
      } else if (!state.matches("|.*(DOWN|DRAIN|FAIL|MAINT).*")) {
        parts.note("Events in the state " + state, node);
      } else {
        Map<String, String> settings = new HashMap<>(places.getOrDefault(node, Map.of()));
        settings.putAll(
            Map.of(
                "from",
                time(row.get("timestart", "start")),
                "until",
                time(row.get("timeend", "end")),
                "drains",
                state.matches("|(?!.*POWER).*DOWN.*") ? "" : "true"));
        if (settings.getOrDefault("from", "").isEmpty()) {
          throw new InputException("The event has no start.");
        }
        parts.update("outage", (node + " " + row.get("reason")).strip(), settings);
      }
    };
  }

  /** It stays local, to be read in the zone of the log. */
  private static String time(String text) {
    if (!Values.isNothing(text)
        && !text.matches("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d(:\\d\\d)?")) {
      throw new InputException(
          "\"" + text + "\" is not a time as sacctmgr writes it, such as 2024-03-31T08:00:00.");
    }
    return Values.isNothing(text) ? "" : text.replace('T', ' ');
  }
}
