package org.schedwright.traces.table.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.TableLayout;

/** Reads any table with a row per job. */
public final class TableImporter extends AbstractPlugin implements Importer {
  private static final List<Setting<?>> SPELLING =
      List.of(
          Notation.DATES,
          Notation.DECIMALS,
          Notation.SHORT_TIMES,
          TableJobs.DURATIONS,
          TableJobs.TIMES);
  private static final int MAX_COLUMNS = 500;
  private static final int ROWS_COMPARED = 10;

  public TableImporter() {
    super(
        "table",
        "Table",
        "Any CSV, TSV or xlsx table with a row per job. Usual column names are recognised, and"
            + " further columns are kept.",
        Stream.concat(Arrays.stream(Role.values()).map(role -> role.setting), SPELLING.stream())
            .toArray(Setting<?>[]::new));
  }

  /**
   * The header has the most known names. Failing that, it is the first line of words with rows of
   * its width below.
   */
  private static Optional<TableLayout> layout(List<String> lines) {
    return TableLayout.find(
        lines,
        header -> {
          List<String> names = header.names();
          if (names.size() < 3
              || names.size() > MAX_COLUMNS
              || names.stream().filter(name -> name.matches("[^\\p{L}]{0,3}\\p{L}.{0,80}")).count()
                      * 4
                  < names.size() * 3) {
            return 0;
          }
          long known = recognise(header).roles().size();
          List<String[]> rows =
              lines.stream()
                  .skip(header.headerLine())
                  .filter(line -> !line.isBlank() && !line.equals(header.rule()))
                  .limit(ROWS_COMPARED)
                  .map(header::cells)
                  .toList();
          long fitting =
              rows.stream()
                  .filter(
                      cells ->
                          cells.length == names.size()
                              && Arrays.stream(cells).anyMatch(cell -> cell.matches("[\\d.,]+")))
                  .count();
          return known > 2
              ? known + fitting / 20.0
              : Math.signum(Math.max(0, 2 * fitting - rows.size())) * names.size() / MAX_COLUMNS;
        });
  }

  private static Mapping recognise(TableLayout layout) {
    return new Mapping(layout, role -> Role.AUTO);
  }

  @Override
  public double confidence(List<String> lines) {
    return layout(lines)
        .map(layout -> recognise(layout).missing().isEmpty() ? 0.6 : 0.1)
        .orElse(0.0);
  }

  /** Each role offers the table's columns, and first the one that was recognised. */
  @Override
  public List<Setting<?>> settingsFor(List<String> lines) {
    return layout(lines)
        .map(
            layout -> {
              Mapping mapping = recognise(layout);
              Stream<Setting<?>> roles =
                  Arrays.stream(Role.values())
                      .map(
                          role ->
                              Setting.choice(
                                      role.setting.key(),
                                      role.setting.label(),
                                      Stream.concat(
                                              Stream.of(mapping.name(role), Role.NONE),
                                              layout.names().stream())
                                          .filter(name -> !name.isEmpty())
                                          .distinct()
                                          .toList())
                                  .help("The column that holds it."));
              return Stream.concat(roles, SPELLING.stream()).toList();
            })
        .orElse(settings());
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    var jobs = new TableJobs(log, settings);
    for (LogFile file : log.files()) {
      TableLayout layout =
          layout(file.head())
              .orElseThrow(
                  () ->
                      new InputException(
                          file.name()
                              + " has no header row, with a name for each of at least three"
                              + " columns."));
      var mapping = new Mapping(layout, role -> settings.get(role.setting));
      check(file, layout, mapping, settings);
      if (layout.delimiter().equals(";")) {
        log.notation().doubtDecimalPoints();
      }
      log.describe(
          "Columns",
          mapping.roles().stream()
              .map(role -> role.setting.label() + " = " + mapping.name(role))
              .collect(Collectors.joining(", ")));
      jobs.read(file, layout, mapping);
    }
    jobs.finish();
  }

  private static void check(LogFile file, TableLayout layout, Mapping mapping, Settings settings) {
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
    if (!lacking.isEmpty()) {
      throw new InputException(
          file.name()
              + " has no column that is known to be: "
              + lacking.stream().map(role -> role.setting.label()).collect(Collectors.joining(", "))
              + ". Its columns are: "
              + StringUtils.abbreviate(String.join(", ", layout.names()), 400)
              + ". Choose in the import wizard, or add "
              + lacking.stream()
                  .map(role -> "--set workload.source." + role.setting.key() + "=COLUMN")
                  .collect(Collectors.joining(" "))
              + ".");
    }
  }
}
