package org.schedwright.traces.slurm.internal.site;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.ProblemKind;

/** The lines of a slurm.conf, with those for DEFAULT applied. */
final class SlurmConf {
  private static final Pattern TELLING =
      Pattern.compile(
          "(?i)\\s*(NodeName|PartitionName|ClusterName|SlurmctldHost|ControlMachine|Scheduler(Type|Parameters)|SelectType|Priority(Type|Weight\\w+))\\s*=.*");
  private static final Pattern PAIR =
      Pattern.compile("([\\w/]++)\\s*+=\\s*+(?:\"([^\"]*+)\"|(\\S*+))\\s*+");
  private static final Pattern PLUMBING =
      Pattern.compile(
          "(?i)(Auth|Acct|AccountingStor|Cluster|Comm|Control|Backup|Cred|Debug|FirstJob|Frontend|GresTypes|Inactive|JobAcct|JobComp|JobCred|KillOnBad|Launch|Log|Mail|MaxStep|Message"
              + "|MinJobAge|Mpi|Plug|Proctrack|Propagate|ReturnTo|Slurm|State|Switch|Task|Tmp|Tree|UsePAM|VSize|Waittime).*");
  private static final ProblemKind NO_SETTING =
      new ProblemKind("no-setting", "The line is not of the form Key=Value. It was skipped.");

  final Parameters global = new Parameters();
  final List<Parameters> nodes = new ArrayList<>();
  final List<Parameters> partitions = new ArrayList<>();

  private final List<String> skipped = new ArrayList<>();
  private final Map<String, Parameters> defaults = new HashMap<>();

  SlurmConf(List<LogFile> files) throws IOException {
    for (LogFile file : files) {
      var pending = new StringBuilder();
      file.forEachLine(
          (raw, number) -> {
            String text = raw.replaceFirst("(?<!\\\\)#.*", "").strip();
            pending.append(StringUtils.stripEnd(text, "\\"));
            if (!text.endsWith("\\")) {
              if (!read(pending.toString())) {
                file.report(NO_SETTING, number);
              }
              pending.setLength(0);
            }
          });
      if (!pending.isEmpty()) {
        skipped.add("The cut-off last line of " + file.name());
      }
    }
  }

  static boolean recognises(List<String> lines) {
    return lines.stream().anyMatch(line -> TELLING.matcher(line).matches());
  }

  private boolean read(String text) {
    if (text.matches("(?i)(include\\s|NodeSet\\s*=|DownNodes\\s*=).*")) {
      skipped.add(
          text
              + (text.matches("(?i)include.*")
                  ? " (import that file together with this one)"
                  : ""));
      return true;
    }
    var line = new Parameters();
    List<MatchResult> pairs = PAIR.matcher(text).results().toList();
    if (pairs.stream().mapToInt(pair -> pair.group().length()).sum() != text.length()) {
      return false;
    }
    String kind = pairs.isEmpty() ? "" : pairs.get(0).group(1).toLowerCase(Locale.ROOT);
    boolean entity = kind.equals("nodename") || kind.equals("partitionname");
    pairs.forEach(
        pair ->
            (entity ? line : global)
                .put(pair.group(1), Objects.toString(pair.group(2), pair.group(3))));
    if (entity) {
      add(kind, line.over(defaults.getOrDefault(kind, new Parameters())));
    }
    return true;
  }

  private void add(String kind, Parameters line) {
    if (line.get(kind).equalsIgnoreCase("DEFAULT")) {
      defaults.put(kind, line);
    } else {
      (kind.equals("nodename") ? nodes : partitions).add(line);
    }
  }

  /** Once all that is modelled has been asked for. */
  Stream<String> unused() {
    List<String> plumbing =
        global.unused().keySet().stream().filter(PLUMBING.asMatchPredicate()).toList();
    plumbing.forEach(global::has);
    return Stream.of(
            skipped.stream(),
            global.unused(""),
            plumbing.isEmpty()
                ? Stream.<String>empty()
                : Stream.of("Of no account for scheduling: " + String.join(", ", plumbing)))
        .flatMap(lines -> lines);
  }
}
