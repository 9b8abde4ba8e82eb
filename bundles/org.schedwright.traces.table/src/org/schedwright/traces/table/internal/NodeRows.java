package org.schedwright.traces.table.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.Values;

/**
 * The rows of one table of nodes. Its headings and numbers are read as those of a table of jobs
 * are.
 */
final class NodeRows {
  private static final String GPU_MODEL = "gpu(model|type)|model|type";
  private static final String COUNT = "count|quantity|qty|nodes|nodecount|numnodes|numberofnodes";

  private static final ProblemKind TOTAL =
      new ProblemKind("total", "The row names no node, or sums up the others. It was skipped.");
  private static final ProblemKind REPEATED =
      new ProblemKind("repeated-node", "The node is on an earlier line too. It was counted once.");

  /**
   * Less memory than this for a core, or more, shows that a plain number is in another unit. In
   * MiB.
   */
  private static final double LEAST_MEMORY = 100;

  private static final double MOST_MEMORY = 200 * 1024;

  /** Nodes that are alike. */
  record Kind(long cores, long mebibytes, long gpus, String gpuType) {
    String name() {
      return cores
          + "c"
          + (mebibytes == 0 ? "" : "-" + Math.round(mebibytes / 1024.0) + "g")
          + (gpus == 0 ? "" : "-" + gpus + "x" + StringUtils.defaultIfEmpty(gpuType, "gpu"));
    }

    PluginConfig config(long count) {
      PluginConfig config =
          PluginConfig.of("nodes")
              .with("count", "" + count)
              .with("cores", "" + cores)
              .with("memory", "" + mebibytes)
              .with("gpus", "" + gpus);
      return gpuType.isEmpty() ? config : config.with("gpuType", gpuType);
    }
  }

  private record Row(String[] cells, long line) {}

  private final LogFile file;
  private final Table table;
  private final Mapping mapping;
  private final List<Row> rows = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** Columns, or -1. */
  private final int name;

  private final int count;
  private final int model;

  NodeRows(LogFile file, Table table) throws IOException {
    this.file = file;
    this.table = table;
    mapping = TableImporter.recognise(table);
    table.read(file, (names, cells, line) -> rows.add(new Row(cells, line)));
    var layout = new TableLayout("", table.names(), 0, "");
    count =
        IntStream.range(0, layout.keys().size())
            .filter(
                column ->
                    layout.keys().get(column).matches(COUNT)
                        && rows.stream().allMatch(row -> row.cells[column].matches("[\\d.,]*")))
            .findFirst()
            .orElse(-1);
    name = layout.column(NodeTable.NODE_NAME + (count < 0 ? "|nodes" : "")).orElse(-1);
    model = layout.column(GPU_MODEL).orElse(-1);
    Set<String> read =
        Stream.of(Role.CORES, Role.MEMORY, Role.GPUS)
            .map(mapping::name)
            .collect(Collectors.toSet());
    IntStream.range(0, table.names().size())
        .filter(
            column ->
                column != name
                    && column != count
                    && column != model
                    && !read.contains(table.names().get(column))
                    && !table.names().get(column).isEmpty())
        .forEach(column -> notes.add("The column " + table.names().get(column)));
  }

  List<String> notes() {
    return notes;
  }

  private static String cell(Row row, int column) {
    return column < 0 ? "" : RowCells.text(row.cells[column]);
  }

  /** How many there are of each kind. */
  Map<Kind, Long> count() {
    List<Row> nodes = distinct();
    if (nodes.isEmpty()) {
      throw new InputException(file.name() + " has a header, but lists no node.");
    }
    Map<Kind, Long> counts =
        Notation.settled(
            file.name(),
            Map.of(),
            setting -> "Write whole numbers with no mark between the thousands, as in 64000.",
            notation -> count(nodes, notation));
    return inPlausibleUnit(counts);
  }

  private List<Row> distinct() {
    Set<String> seen = new HashSet<>();
    List<Row> kept = new ArrayList<>();
    for (Row row : rows) {
      if (name >= 0 && cell(row, name).isEmpty() || isSumOfOthers(row)) {
        file.report(TOTAL, row.line);
      } else if (count < 0 && !seen.add(cell(row, name))) {
        file.report(REPEATED, row.line);
      } else {
        kept.add(row);
      }
    }
    return kept;
  }

  /**
   * A total in any language: the last row, with a name that has no number, and the cores of all
   * others together.
   */
  private boolean isSumOfOthers(Row row) {
    ToLongFunction<Row> cores =
        one -> Values.whole(mapping.cell(Role.CORES, one.cells).replaceAll("\\D", ""));
    return rows.size() > 2
        && row == rows.get(rows.size() - 1)
        && !StringUtils.containsAny(cell(row, name), "0123456789")
        && StringUtils.containsAny(cell(rows.get(0), name), "0123456789")
        && rows.stream().mapToLong(cores).sum() == 2 * cores.applyAsLong(row);
  }

  private Map<Kind, Long> count(List<Row> nodes, Notation notation) {
    if (table.hasSemicolons()) {
      notation.doubtDecimalPoints();
    }
    Map<Kind, Long> counts = new LinkedHashMap<>();
    for (Row row : nodes) {
      long gpus = amount(Role.GPUS, row, notation);
      var kind =
          new Kind(
              amount(Role.CORES, row, notation),
              amount(Role.MEMORY, row, notation) / Values.MIB,
              gpus,
              gpus == 0 ? "" : cell(row, model));
      long many =
          count < 0
              ? Math.max(1, HostList.expand(cell(row, name).replaceFirst("^[^\\[]*$", "")).size())
              : notation.number(cell(row, count), 1);
      if (many < 0) {
        throw new InputException(
            file.name()
                + ", line "
                + row.line
                + ": give the number of nodes under "
                + table.names().get(count)
                + ".");
      }
      counts.merge(kind, many, Long::sum);
    }
    counts.values().removeIf(many -> many == 0);
    return counts;
  }

  /** In whole cores, bytes or GPUs. A node must have cores. */
  private long amount(Role role, Row row, Notation notation) {
    String text = mapping.cell(role, row.cells);
    long amount =
        mapping
            .heading(role)
            .unit(role)
            .orElse(role.measure.usual())
            .apply(
                unit ->
                    role == Role.MEMORY ? notation.size(text, unit) : notation.number(text, unit));
    if (role == Role.CORES ? amount <= 0 : amount < 0 && amount != Values.MISSING) {
      throw new InputException(
          file.name()
              + ", line "
              + row.line
              + ": \""
              + text
              + "\" is no amount for "
              + mapping.name(role)
              + ". Write a plain number.");
    }
    return Math.max(0, amount);
  }

  /** A machine with next to no memory would reject every job. */
  private Map<Kind, Long> inPlausibleUnit(Map<Kind, Long> counts) {
    DoubleSummaryStatistics perCore =
        counts.keySet().stream()
            .filter(kind -> kind.mebibytes > 0)
            .mapToDouble(kind -> (double) kind.mebibytes / kind.cores)
            .summaryStatistics();
    if (perCore.getCount() > 0
        && (perCore.getMax() < LEAST_MEMORY || perCore.getMin() > MOST_MEMORY)) {
      throw new InputException(
          file.name()
              + ": by \""
              + mapping.name(Role.MEMORY)
              + "\", a core would have "
              + Unit.BYTES.format(perCore.getMax() * Values.MIB, LogClock.UNDATED)
              + ". End that heading in the unit of its numbers, as in memory_gib or memory_kib, and write them with no mark between the thousands.");
    }
    return counts;
  }
}
