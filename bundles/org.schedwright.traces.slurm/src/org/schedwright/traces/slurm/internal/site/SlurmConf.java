package org.schedwright.traces.slurm.internal.site;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Lines;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.ProblemKind;

/** The lines of a slurm.conf, with those for DEFAULT applied. */
final class SlurmConf {
  private static final Pattern TELLING =
      Pattern.compile(
          "(?i)\\s*((NodeName|NodeSet|DownNodes|PartitionName|ClusterName|SlurmctldHost|ControlMachine|Scheduler(Type|Parameters)|SelectType\\w*|Preempt(Type|Mode)|AccountingStorage\\w+|Priority(Type|Flags|(Weight|Decay|Max)\\w+))\\s*=.*|Include\\s+\\S+\\.conf\\s*)");
  private static final Pattern INCLUDE = Pattern.compile("(?i)include\\s+\"?([^\"]+?)\"?");
  private static final int MOST_INCLUDES = 10_000;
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

  final List<Parameters> nodeSets = new ArrayList<>();
  private final Deque<LogFile> open = new ArrayDeque<>();
  private final Set<LogFile> included = new HashSet<>();
  private int includes;
  private final List<String> skipped = new ArrayList<>();
  private final Map<String, Parameters> defaults = new HashMap<>();

  private SlurmConf() {}

  /** A file that another includes is read only there. */
  static SlurmConf of(List<LogFile> files) throws IOException {
    Set<LogFile> included = new HashSet<>();
    for (LogFile file : files) {
      var trial = new SlurmConf();
      trial.read(file, false);
      included.addAll(trial.included);
    }
    var conf = new SlurmConf();
    for (LogFile file : files) {
      if (!included.contains(file)) {
        conf.read(file, true);
      }
    }
    return conf;
  }

  private void read(LogFile file, boolean reports) throws IOException {
    if (open.contains(file) || includes++ > MOST_INCLUDES) {
      throw new InputException(
          file.name()
              + " includes itself, or is included over "
              + Unit.count(MOST_INCLUDES)
              + " times.");
    }
    open.push(file);
    var pending = new StringBuilder();
    try (Lines lines = file.lines()) {
      for (String raw = lines.next(); raw != null; raw = lines.next()) {
        String text = raw.replaceFirst("(?<!\\\\)#.*", "").stripTrailing();
        pending.append(Strings.CS.removeEnd(text, "\\"));
        if (!text.endsWith("\\")) {
          if (!take(pending.toString().strip(), reports) && reports) {
            file.report(NO_SETTING, lines.number());
          }
          pending.setLength(0);
        }
      }
    }
    if (!pending.isEmpty()) {
      skipped.add("The cut-off last line of " + file.name());
    }
    open.pop();
  }

  private boolean take(String text, boolean reports) throws IOException {
    Matcher include = INCLUDE.matcher(text);
    if (!include.matches()) {
      return read(text);
    }
    Optional<LogFile> file =
        open.element().named(include.group(1).replace("%c", global.get("ClusterName")));
    if (file.isPresent()) {
      included.add(file.get());
      read(file.get(), reports);
    } else {
      skipped.add(text + " (it was not found: put it beside " + open.element().name() + ")");
    }
    return true;
  }

  static boolean recognises(List<String> lines) {
    return lines.stream().anyMatch(line -> TELLING.matcher(line).matches());
  }

  private boolean read(String text) {
    if (text.matches("(?i)DownNodes\\s*=.*")) {
      skipped.add(text);
      return true;
    }
    var line = new Parameters();
    List<MatchResult> pairs = PAIR.matcher(text).results().toList();
    if (pairs.stream().mapToInt(pair -> pair.group().length()).sum() != text.length()) {
      return false;
    }
    String kind = pairs.isEmpty() ? "" : pairs.get(0).group(1).toLowerCase(Locale.ROOT);
    boolean entity = kind.matches("nodename|partitionname|nodeset");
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
    if (kind.equals("nodeset")) {
      nodeSets.add(line);
    } else if (line.get(kind).equalsIgnoreCase("DEFAULT")) {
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
