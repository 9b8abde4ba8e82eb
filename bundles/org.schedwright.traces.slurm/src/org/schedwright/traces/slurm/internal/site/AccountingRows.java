package org.schedwright.traces.slurm.internal.site;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.HostList;
import org.schedwright.traces.Values;

/** Turns the rows of sacctmgr and sshare into a platform's parts. */
final class AccountingRows {
  private static final String ACCOUNT = "account";
  private static final String PARTITION = "partition";

  private AccountingRows() {}

  /** Rows for one user and account differ in their partition. */
  private static Consumer<Parameters> distinctRows(String cure) {
    Set<List<String>> seen = new HashSet<>();
    return row -> {
      if (!seen.add(List.of(row.get(ACCOUNT), row.get("user"), row.get(PARTITION)))
          && !row.has(PARTITION)
          && !row.get("user").isEmpty()) {
        throw new InputException(
            "The user "
                + row.get("user")
                + " is in the account "
                + row.get(ACCOUNT)
                + " twice, as with an entry for each partition. "
                + cure);
      }
    };
  }

  static Consumer<Parameters> associations(SiteParts parts) {
    return distinctRows("Export it again with the column Partition.")
        .andThen(
            row -> {
              boolean user = !row.get("user").isEmpty();
              String name = row.get("user", ACCOUNT);
              Map<String, String> settings =
                  LimitColumns.read(LimitColumns.OF_USER, row, name, parts);
              // An account's other limits are only what its users inherit, and their own rows show
              // that.
              if (user) {
                settings.put(PARTITION, row.get(PARTITION));
              } else {
                settings
                    .keySet()
                    .retainAll(
                        LimitColumns.OF_ACCOUNT.stream().map(LimitColumns.Limit::setting).toList());
              }
              parts.associations.put(row.get("id"), name);
              shares(row, settings);
              settings.put(ACCOUNT, user ? row.get(ACCOUNT) : row.get("parentname", "parname"));
              if (!row.has("parentname") && !row.has("parname")) {
                parts.note("The nesting of accounts, as the column ParentName is missing");
              }
              if (user || !name.equals("root")) {
                parts.update(user ? "user" : ACCOUNT, name, settings);
              } else if (LimitColumns.OF_ACCOUNT.stream()
                  .anyMatch(limit -> !settings.getOrDefault(limit.setting(), "").isEmpty())) {
                parts.note("The limits of the account root");
              }
            });
  }

  private static void shares(Parameters row, Map<String, String> settings) {
    String[] keys = {"share", "shares", "rawshares", row.has("rawusage") ? "" : "fairshare"};
    boolean parent = row.get(keys).matches("(?i)parent|2147483647");
    settings.putAll(
        Map.of(
            "sharesParent",
            parent ? "true" : "",
            "shares",
            parent ? "" : Long.toString(row.whole(1, keys))));
  }

  static Consumer<Parameters> qos(SiteParts parts) {
    return row -> {
      String name = row.get("name");
      Parameters flags = Parameters.ofList(row.get("flags"));
      Map<String, String> settings = LimitColumns.read(LimitColumns.OF_QOS, row, name, parts);
      settings.putAll(
          Map.of(
              "overPartition",
              flags.has("OverPartQOS") ? "true" : "",
              "notice",
              row.time("gracetime", 0) == 0 ? "" : Durations.exact(row.time("gracetime", 0))));
      // A replay rejects a job that is over a limit by itself in any case.
      flags.has("DenyOnLimit");
      settings.putAll(
          Map.of(
              "priority",
              Long.toString(row.whole(0, "priority")),
              "usageFactor",
              row.get("usagefactor").replace(',', '.'),
              "victims",
              row.victims(),
              "anyTime",
              flags.has("PartitionTimeLimit") ? "true" : "",
              "anyNodes",
              flags.has("PartitionMaxNodes") ? "true" : "",
              "preempts",
              row.get("preempt").replace(",", ", ")));
      flags.unused().keySet().forEach(flag -> parts.note("The flag " + flag + " of QOS", name));
      parts.update("qos", name, settings);
    };
  }

  static Consumer<Parameters> shares(SiteParts parts) {
    return distinctRows("Export it again with sshare -amP.")
        .andThen(
            row -> {
              boolean user = !row.get("user").isEmpty();
              String name = row.get("user", ACCOUNT);
              Map<String, String> settings =
                  new HashMap<>(
                      user
                          ? Map.of(
                              ACCOUNT,
                              row.get(ACCOUNT),
                              PARTITION,
                              row.get(PARTITION),
                              "usage",
                              Long.toString(row.whole(0, "rawusage")))
                          : Map.of());
              if (!row.get("rawshares").isEmpty()) {
                shares(row, settings);
              }
              if (!settings.isEmpty()) {
                parts.update(user ? "user" : ACCOUNT, name, settings);
              }
            });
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
  static String time(String text) {
    if (!Values.isNothing(text)
        && !text.matches("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d(:\\d\\d)?")) {
      throw new InputException(
          "\"" + text + "\" is not a time as sacctmgr writes it, such as 2024-03-31T08:00:00.");
    }
    return Values.isNothing(text) ? "" : text.replace('T', ' ');
  }
}
