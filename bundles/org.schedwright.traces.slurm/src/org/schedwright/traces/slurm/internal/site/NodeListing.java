package org.schedwright.traces.slurm.internal.site;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.plugin.Setting;
import org.schedwright.traces.JsonRecords;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Records;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.slurm.internal.JsonValues;

/**
 * What scontrol and sinfo print of the nodes, turned into the lines that a slurm.conf would have.
 */
final class NodeListing {
  private static final String RECORD = "NodeName=";

  /**
   * By slurm.conf's key: its names in scontrol's text, and as keys of JSON and of sinfo's headings.
   */
  private static final Map<String, String> NAMES =
      Map.of(
          "NodeName", "NodeName name nodelist hostnames",
          "CPUs", "CPUEfctv effective_cpus CPUTot cpus",
          "RealMemory", "RealMemory real_memory memory",
          "MemSpecLimit", "MemSpecLimit specialized_memory",
          "Gres", "Gres",
          "Features", "AvailableFeatures features availfeatures",
          "Weight", "Weight");

  private final SiteParts parts;
  private final Map<String, Parameters> nodes = new LinkedHashMap<>();
  private final Map<String, Parameters> partitions = new LinkedHashMap<>();

  private NodeListing(SiteParts parts) {
    this.parts = parts;
  }

  private static boolean isText(List<String> lines) {
    return lines.stream().anyMatch(line -> line.startsWith(RECORD))
        && lines.stream().anyMatch(line -> line.contains("CPUTot="));
  }

  private static boolean isJson(List<String> lines) {
    return JsonRecords.mentions(lines, "nodes", "real_memory", "cpus");
  }

  private static boolean isHeader(TableLayout layout) {
    return layout.names().containsAll(List.of("PARTITION", "CPUS"))
        && layout.column("nodelist|hostnames").isPresent()
        && layout.column("jobid").isEmpty();
  }

  /** sinfo pads its columns with blanks, unless it is given a format with a delimiter. */
  private static Optional<TableLayout> table(List<String> lines) {
    return TableLayout.find(
        lines.stream().map(NodeListing::unpadded).toList(), layout -> isHeader(layout) ? 1 : 0);
  }

  private static String unpadded(String line) {
    return StringUtils.containsAny(line, '|', ';', '\t') || line.matches("[^ ]*,.*,.*")
        ? line
        : line.strip().replaceAll(" +", "\t");
  }

  static boolean recognises(List<String> lines) {
    return isText(lines) || isJson(lines) || table(lines).isPresent();
  }

  /** A slurm.conf that defines the nodes itself says more, and comes first. */
  static void read(List<LogFile> files, SlurmConf conf, SiteParts parts) throws IOException {
    if (!conf.nodes.isEmpty()) {
      files.forEach(
          file -> parts.note("Listings of the nodes, since slurm.conf defines them", file.name()));
      return;
    }
    var listing = new NodeListing(parts);
    for (LogFile file : files) {
      listing.read(file);
    }
    conf.nodes.addAll(listing.nodes.values());
    conf.partitions.stream()
        .map(line -> line.get("PartitionName"))
        .forEach(listing.partitions::remove);
    conf.partitions.addAll(listing.partitions.values());
    conf.listed.addAll(listing.nodes.values());
    conf.listed.addAll(listing.partitions.values());
  }

  private void read(LogFile file) throws IOException {
    if (isJson(file.head())) {
      JsonRecords.read(
          file,
          "nodes",
          "",
          (values, line) -> {
            var record = new Parameters();
            values.keySet().stream()
                .map(path -> StringUtils.substringBefore(path, "/"))
                .distinct()
                .forEach(
                    key ->
                        record.put(
                            key,
                            StringUtils.defaultIfEmpty(
                                JsonValues.list(values, key), JsonValues.of(values, key))));
            add(record, file, line);
          });
    } else if (isText(file.head())) {
      Records.read(
          file,
          line -> line.startsWith(RECORD),
          (text, line) -> {
            var record = new Parameters();
            // A reason or a comment comes last, and may hold anything.
            for (String word : StringUtils.split(text)) {
              if (!record.has(StringUtils.substringBefore(word, "="))) {
                record.put(
                    StringUtils.substringBefore(word, "="), StringUtils.substringAfter(word, "="));
              }
            }
            add(record, file, line);
          });
    } else {
      readTable(file, table(file.head()).orElseThrow());
    }
  }

  private void readTable(LogFile file, TableLayout layout) throws IOException {
    List<String> keys = layout.keys();
    if (!keys.contains("gres")) {
      parts.note(
          "GPUs, which this output of sinfo does not show. For those, use scontrol show node");
    }
    if (keys.contains("availfe")) {
      parts.note("Features, which this output of sinfo clips");
    }
    file.forEachLine(
        (text, line) -> {
          String[] cells = layout.cells(unpadded(text));
          if (line > layout.headerLine()
              && !Arrays.asList(cells).equals(layout.names())
              && !String.join("", cells).isEmpty()) {
            var record = new Parameters();
            IntStream.range(0, Math.min(cells.length, keys.size()))
                .forEach(column -> record.put(keys.get(column), cells[column]));
            add(record, file, line);
          }
        });
  }

  private void add(Parameters record, LogFile file, long line) {
    var node = new Parameters();
    NAMES.forEach(
        (key, names) -> node.put(key, record.get(names.split(" ")).replace("(null)", "")));
    if (node.get("NodeName").isEmpty() || node.get("CPUs").isEmpty()) {
      file.report(ProblemKind.DAMAGED, line);
      return;
    }
    if (node.get("CPUs").endsWith("+") || node.get("RealMemory").endsWith("+")) {
      throw new InputException(
          file.name()
              + ", line "
              + line
              + ": the row stands for nodes of different sizes. List them one by one, with sinfo -N -l.");
    }
    if (record.get("State").matches("(?i).*(down|drain|fail).*")) {
      parts.note("The State of nodes, which count as in service", node.get("NodeName"));
    }
    for (String host : HostList.expand(node.get("NodeName"))) {
      var own = new Parameters();
      own.put("NodeName", host);
      nodes.put(host, own.over(node));
    }
    Setting.names(record.get("Partitions", "partition"))
        .forEach(name -> join(name, node.get("NodeName"), record.get("timelimit")));
  }

  /** sinfo marks the default partition with a star. */
  private void join(String marked, String hosts, String longest) {
    Parameters partition =
        partitions.computeIfAbsent(
            Strings.CS.removeEnd(marked, "*"),
            name -> {
              var line = new Parameters();
              line.put("PartitionName", name);
              line.put("Default", marked.endsWith("*") ? "YES" : "");
              line.put("MaxTime", longest);
              return line;
            });
    partition.put("Nodes", Strings.CS.removeStart(partition.get("Nodes") + "," + hosts, ","));
  }
}
