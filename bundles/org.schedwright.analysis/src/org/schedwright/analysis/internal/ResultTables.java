package org.schedwright.analysis.internal;

import java.util.List;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.ResultTable;
import org.schedwright.model.plugin.Plugins;

/** The tables that the installed analyses offer. */
public final class ResultTables {
  private ResultTables() {}

  public static List<ResultTable> all(Plugins plugins) {
    return plugins.all(Analysis.class).stream()
        .flatMap(analysis -> analysis.tables().stream())
        .toList();
  }

  public static List<ResultTable> reported(Plugins plugins) {
    return all(plugins).stream().filter(table -> !table.heading().isEmpty()).toList();
  }

  public static List<ResultTable> exported(Plugins plugins) {
    return all(plugins).stream().filter(table -> !table.file().isEmpty()).toList();
  }
}
