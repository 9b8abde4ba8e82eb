package org.schedwright.model.result;

import java.util.List;
import java.util.Map;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;

/**
 * What steps and predictors declared and filled in.
 *
 * @param columns a row per job
 */
public record PluginResults(
    List<Column> columns, Map<Metric, Double> metrics, List<DataTable> tables) {
  public static final PluginResults NONE = new PluginResults(List.of(), Map.of(), List.of());
}
