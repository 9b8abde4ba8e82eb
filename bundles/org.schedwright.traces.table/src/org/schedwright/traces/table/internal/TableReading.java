package org.schedwright.traces.table.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;

/**
 * One import of tables. Files with the same columns are surveyed together, so that they read alike.
 */
final class TableReading {
  private static final int ROWS_SURVEYED = 20_000;

  private final LogImport log;
  private final Settings settings;
  private final TableClock clock;
  private final Map<List<String>, List<String[]>> samples = new HashMap<>();
  private final Map<List<String>, TableJobs> readers = new HashMap<>();

  TableReading(LogImport log, Settings settings) {
    this.log = log;
    this.settings = settings;
    clock = new TableClock(log.notation(), settings);
  }

  private static Table table(LogFile file) {
    return Table.of(file.head())
        .orElseThrow(
            () ->
                new InputException(
                    file.name()
                        + " has no header row, with a name for each of at least three columns."));
  }

  void run() throws IOException {
    log.allowSharedIds();
    for (LogFile file : log.files()) {
      Table table = table(file);
      List<String[]> sample = samples.computeIfAbsent(table.names(), unseen -> new ArrayList<>());
      sample.addAll(sample.size() < ROWS_SURVEYED ? table.sample() : List.of());
    }
    for (LogFile file : log.files()) {
      Table table = table(file);
      reader(file, table, table.names());
      if (table.hasSemicolons()) {
        log.notation().doubtDecimalPoints();
      }
      table.read(file, (names, row, line) -> reader(file, table, names).add(row, file, line));
    }
    clock.finish(log);
  }

  private TableJobs reader(LogFile file, Table table, List<String> names) {
    return readers.computeIfAbsent(
        names,
        unseen -> {
          List<String[]> sample = samples.getOrDefault(table.names(), List.of());
          var mapping = new Mapping(names, sample, role -> settings.get(role.setting));
          check(file, names, mapping);
          Notation trial = log.notation().trial();
          var surveyed = new RowCells(mapping, trial, new TableClock(trial, settings), settings);
          List<ProblemKind> findings = new Survey(file.name(), surveyed, sample).run();
          if (names.equals(table.names())) {
            findings.stream()
                .distinct()
                .forEach(finding -> file.report(finding, table.firstLine()));
          }
          log.describe(
              "Columns",
              mapping.roles().stream()
                  .map(role -> role.setting.label() + " = " + mapping.name(role))
                  .collect(Collectors.joining(", ")));
          var cells = new RowCells(mapping, log.notation(), clock, settings);
          cells.adopt(surveyed);
          return new TableJobs(log, cells, names);
        });
  }

  private void check(LogFile file, List<String> names, Mapping mapping) {
    List<Role> lacking =
        Stream.concat(
                mapping.missing().stream(),
                Arrays.stream(Role.values())
                    .filter(
                        role ->
                            !mapping.has(role)
                                && !List.of(Role.AUTO, Role.NONE)
                                    .contains(settings.get(role.setting))))
            .distinct()
            .toList();
    if (lacking.isEmpty()) {
      return;
    }
    if (NodeTable.listsNodes(mapping)) {
      throw new InputException(
          file.name()
              + " lists a machine's nodes, and no jobs. Which log ran on them? Open the two files together, or run: schedwright simulate LOG --machine "
              + file.name());
    }
    throw new InputException(
        file.name()
            + " has no column that is known to be: "
            + lacking.stream().map(role -> role.setting.label()).collect(Collectors.joining(", "))
            + ". Its columns are: "
            + StringUtils.abbreviate(String.join(", ", names), 400)
            + ". Choose in the import wizard, or add "
            + lacking.stream()
                .map(role -> "--set workload.source." + role.setting.key() + "=COLUMN")
                .collect(Collectors.joining(" "))
            + ".");
  }
}
