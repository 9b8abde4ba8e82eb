package org.schedwright.charts;

import org.schedwright.analysis.FilteredResults;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;

/** The simplest chart of a table. */
public final class Bars {
  private Bars() {}

  /**
   * A bar for each row. The first column names the rows and the second has their values. A row that
   * is named as a scenario gets its colour.
   */
  public static Figure of(Viewport view, DataTable table, String subtitle) {
    FilteredResults results = view.results();
    Column names = table.columns().get(0);
    return Figures.bars(
        table,
        Style.subtitle(subtitle, results, false),
        bar -> {
          int scenario = results.indexOf(names.format(bar, table.clock()));
          return scenario < 0 ? Palette.BLUE : Palette.of(results.get(scenario));
        });
  }
}
