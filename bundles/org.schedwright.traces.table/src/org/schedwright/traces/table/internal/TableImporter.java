package org.schedwright.traces.table.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;

/** Reads any table with a row per job. */
public final class TableImporter extends AbstractPlugin implements Importer {
  private static final List<Setting<?>> SPELLING =
      Stream.<Setting<?>>concat(
              Stream.of(Notation.DATES, Notation.DECIMALS, Notation.SHORT_TIMES),
              RowCells.SETTINGS.stream())
          .toList();

  public TableImporter() {
    super(
        "table",
        "Table",
        "Any table with a row per job: CSV, TSV, xlsx, Parquet, JSON records or JSON lines. Usual column names are recognised, and further columns are kept.",
        Stream.concat(Arrays.stream(Role.values()).map(role -> role.setting), SPELLING.stream())
            .toArray(Setting<?>[]::new));
  }

  static Mapping recognise(Table table) {
    return new Mapping(table.names(), table.sample(), role -> Role.AUTO);
  }

  @Override
  public double confidence(List<String> lines) {
    return Table.of(lines)
        .map(table -> recognise(table).missing().isEmpty() ? 0.6 : 0.1)
        .orElse(0.0);
  }

  @Override
  public List<List<String>> cells(List<String> lines) {
    return Table.of(lines)
        .map(
            table ->
                Stream.concat(Stream.of(table.names()), table.sample().stream().map(List::of))
                    .toList())
        .orElseGet(() -> Importer.super.cells(lines));
  }

  /** Each role offers the table's columns, and first the one that was recognised. */
  @Override
  public List<Setting<?>> settingsFor(List<String> lines) {
    return Table.of(lines).map(this::settingsFor).orElse(settings());
  }

  private List<Setting<?>> settingsFor(Table table) {
    Mapping mapping = recognise(table);
    List<Setting<?>> all = new ArrayList<>();
    for (Role role : Role.values()) {
      Stream<String> names =
          Stream.concat(Stream.of(mapping.name(role), Role.NONE), table.names().stream());
      List<String> choices = names.filter(name -> !name.isEmpty()).distinct().toList();
      all.add(
          Setting.choice(role.setting.key(), role.setting.label(), choices)
              .help("The column that holds it."));
    }
    all.addAll(SPELLING);
    return all;
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    new TableReading(log, settings).run();
  }
}
