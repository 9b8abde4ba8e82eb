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
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Lines;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Records;

/** The lines of a slurm.conf, with those for DEFAULT applied. */
final class SlurmConf {
  private static final Pattern TELLING =
      Pattern.compile(
          "(?i)\\s*((NodeName|NodeSet|DownNodes|SLURM_VERSION|PartitionName|ClusterName|SlurmctldHost|ControlMachine|Scheduler(Type|Parameters)|SelectType\\w*|Preempt(Type|Mode)|AccountingStorage\\w+|Priority(Type|Flags|(Weight|Decay|Max)\\w+))\\s*=.*|Include\\s+\\S+\\.conf\\s*)");
  private static final Pattern INCLUDE = Pattern.compile("(?i)include\\s+\"?([^\"]+?)\"?");
  private static final int MOST_INCLUDES = 10_000;
  private static final Pattern PAIR =
      Pattern.compile("([\\w/]++)\\s*+=\\s*+(?:\"([^\"]*+)\"|(\\S*+))\\s*+");

  /** A line of scontrol show config, which pads its keys and may give a unit. */
  private static final Pattern SHOWN =
      Pattern.compile("([\\w\\[\\]]++)\\s++=(?: ++(.*?))?(?: (?:sec|min|usec|seconds|minutes))?");

  private static final Pattern SHOWN_REMARK =
      Pattern.compile("Configuration data as of .*|.* Configuration:|Slurmctld\\(.*\\) at .*|-+");

  /** What scontrol shows of a partition that is no setting, or is not set. */
  private static final Pattern IDLE =
      Pattern.compile(
          "(?<!\\S)((Total\\w+|TRES)=\\S*|(?!Nodes=ALL)\\w+=(\\(null\\)|N/A|ALL|NONE|NO|UNLIMITED)|MinNodes=0)(?!\\S)");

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

  /** Those that come from a listing, and so are not the lines that the site has. */
  final Set<Parameters> listed = new HashSet<>();

  private final Set<String> shownKeys = new HashSet<>();
  private final Deque<LogFile> open = new ArrayDeque<>();
  private final Set<LogFile> included = new HashSet<>();
  private int includes;
  private final List<String> skipped = new ArrayList<>();
  private final Map<String, Parameters> defaults = new HashMap<>();

  private SlurmConf() {}

  /** From lines that were read before. */
  static SlurmConf ofLines(String lines) {
    var conf = new SlurmConf();
    lines.lines().forEach(conf::read);
    return conf;
  }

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
    // Without -o, scontrol show partition spreads a record over a paragraph.
    if (file.head().stream().anyMatch(line -> line.contains(" TotalCPUs="))) {
      int known = partitions.size();
      Records.read(
          file,
          line -> line.startsWith("PartitionName="),
          (record, line) ->
              read(IDLE.matcher(record).replaceAll("").strip().replaceAll("\\s+", " ")));
      listed.addAll(partitions.subList(known, partitions.size()));
    } else {
      readLines(file, reports);
    }
    open.pop();
  }

  private void readLines(LogFile file, boolean reports) throws IOException {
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
    return SHOWN_REMARK.matcher(text).matches() || readShown(text) || readPairs(text);
  }

  private boolean readShown(String text) {
    Matcher shown = SHOWN.matcher(text);
    if (!shown.matches()
        || shown.group(1).matches("(?i)nodename|partitionname|nodeset")
        || text.matches(".*=.*\\s\\w+\\s+=.*")) {
      return false;
    }
    String value = Objects.toString(shown.group(2), "");
    if (!value.matches("|\\(null\\)|N/A")) {
      if (text.contains("   = ")) {
        shownKeys.add(shown.group(1));
      }
      global.put(shown.group(1), StringUtils.unwrap(value, '"'));
    }
    return true;
  }

  private boolean readPairs(String text) {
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

  /**
   * The lines that matter to a replay, once all that is modelled has been asked for. Passwords and
   * the like are never among them.
   */
  Stream<String> used() {
    Set<String> unused = global.unused().keySet();
    return Stream.concat(
        global
            .pairs()
            .filter(
                pair ->
                    pair.contains("=") && !unused.contains(StringUtils.substringBefore(pair, "="))),
        Stream.of(nodes, nodeSets, partitions)
            .flatMap(List::stream)
            .filter(line -> !listed.contains(line))
            .map(Parameters::line));
  }

  /** Once all that is modelled has been asked for. */
  Stream<String> unused() {
    List<String> plumbing =
        global.unused().keySet().stream().filter(PLUMBING.asMatchPredicate()).toList();
    plumbing.forEach(global::has);
    // scontrol shows every setting, also at its default.
    List<String> shown = global.unused().keySet().stream().filter(shownKeys::contains).toList();
    shown.forEach(global::has);
    return Stream.of(
            skipped.stream(),
            global.unused(""),
            Stream.of(String.join(", ", shown)).filter(keys -> !keys.isEmpty()),
            plumbing.isEmpty()
                ? Stream.<String>empty()
                : Stream.of(
                    "These settings do not affect scheduling: " + String.join(", ", plumbing)))
        .flatMap(lines -> lines);
  }
}
