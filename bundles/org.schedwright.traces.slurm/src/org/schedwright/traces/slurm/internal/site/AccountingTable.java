package org.schedwright.traces.slurm.internal.site;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.TableRows;

/**
 * The tables that sacctmgr and sshare print, parsable or in fixed columns, in the order in which
 * they are read.
 */
enum AccountingTable {
  ASSOCIATIONS("account user (share|fairshare|shares)", AccountingRows::associations),
  QOS("name priority", AccountingRows::qos),
  EVENTS("nodename (timestart|start) (timeend|end)", AccountingRows::events),
  RESERVATIONS("name (timestart|start) (timeend|end) (nodenames?|tres)", Reservations::past),
  SHARES("account user rawusage", AccountingRows::shares);

  private final List<String> telling;
  private final Function<SiteParts, Consumer<Parameters>> reader;

  AccountingTable(String telling, Function<SiteParts, Consumer<Parameters>> reader) {
    this.telling = List.of(telling.split(" "));
    this.reader = reader;
  }

  /** The last that fits, since sshare has the columns of associations too. */
  static Optional<AccountingTable> of(List<String> lines) {
    return Arrays.stream(values())
        .filter(table -> table.layout(lines).isPresent())
        .reduce((earlier, later) -> later);
  }

  /** A table of jobs may have the same columns among others. */
  private Optional<TableLayout> layout(List<String> lines) {
    return TableLayout.find(
        lines,
        layout ->
            telling.stream()
                        .allMatch(name -> layout.keys().stream().anyMatch(key -> key.matches(name)))
                    && layout.keys().stream()
                        .noneMatch(
                            key ->
                                key.matches(
                                    "job(id.*|name)?|submit.*|arrival.*|elapsed.*|runtime.*"
                                        + (layout.keys().contains("cluster") ? "" : "|id")))
                ? 1
                : 0);
  }

  void read(LogFile file, SiteParts parts) throws IOException {
    TableLayout layout = layout(file.head()).orElseThrow();
    List<String> keys = layout.keys();
    Consumer<Parameters> rowReader = reader.apply(parts);
    Set<String> clusters = new TreeSet<>();
    try (var rows = new TableRows(file, layout)) {
      rows.keepingTotals();
      for (String[] cells = rows.nextWhole(); cells.length > 0; cells = rows.nextWhole()) {
        var row = new Parameters();
        for (int i = 0; i < keys.size(); i++) {
          row.put(keys.get(i), cells[i]);
        }
        try {
          check(row, clusters);
          rowReader.accept(row);
        } catch (InputException e) {
          throw new InputException(
              file.name() + ", line " + rows.line() + ": " + e.getMessage(), e);
        }
        noteUnused(row, layout, parts);
        parts.nameCluster(row.get("cluster"));
      }
    }
  }

  private static void check(Parameters row, Set<String> clusters) {
    clusters.add(row.get("cluster"));
    clusters.remove("");
    if (clusters.size() > 1) {
      throw new InputException(
          "It lists the clusters "
              + String.join(" and ", clusters)
              + ". Export one, with cluster=NAME.");
    }
    if (Stream.of(
            "account",
            "user",
            "name",
            "nodename",
            "parentname",
            "parname",
            "grptres",
            "maxtrespu",
            "preempt")
        .anyMatch(key -> row.get(key).endsWith("+"))) {
      throw new InputException("A value is cut off. Export it again with --parsable2.");
    }
  }

  /** Usage and events have only derived or descriptive columns besides. */
  private void noteUnused(Parameters row, TableLayout layout, SiteParts parts) {
    if (this == ASSOCIATIONS || this == QOS) {
      row.unused()
          .forEach(
              (key, value) -> {
                if (!value.matches("|0|00:00:00|cluster|normal")) {
                  parts.note(
                      layout.names().get(layout.keys().indexOf(key))
                          + (this == QOS ? " of QOS" : " of associations"),
                      row.get("name", "user", "account"));
                }
              });
    }
  }
}
