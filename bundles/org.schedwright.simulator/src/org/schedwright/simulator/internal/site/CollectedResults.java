package org.schedwright.simulator.internal.site;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.result.Attachment;
import org.schedwright.model.result.PluginResults;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.simulator.Results;

/** Gathers plug-ins' results, and holds them to their declarations. */
public final class CollectedResults implements Results {
  private final Map<Field, DoubleColumn.Builder> columns = new LinkedHashMap<>();
  private final Map<Metric, Double> metrics = new LinkedHashMap<>();
  private final List<DataTable> tables = new ArrayList<>();
  private final List<Attachment> attachments = new ArrayList<>();
  private final List<Runnable> endActions = new ArrayList<>();

  public void declare(Plugin plugin) {
    plugin.columns().forEach(this::declare);
    plugin.metrics().forEach(metric -> metrics.put(metric, Double.NaN));
  }

  public DoubleColumn.Builder declare(Field field) {
    return columns.computeIfAbsent(field, DoubleColumn.Builder::new);
  }

  @Override
  public DoubleColumn.Builder column(Field field) {
    DoubleColumn.Builder column = columns.get(field);
    if (column == null) {
      throw new IllegalArgumentException("The column " + field.id() + " was not declared");
    }
    return column;
  }

  @Override
  public void set(Metric metric, double value) {
    if (metrics.replace(metric, value) == null) {
      throw new IllegalArgumentException("The metric " + metric.id() + " was not declared");
    }
  }

  @Override
  public void add(DataTable table) {
    tables.add(table);
  }

  @Override
  public void attach(Attachment attachment) {
    attachments.add(0, attachment);
  }

  /** After {@link #finish}. */
  public List<Attachment> attachments() {
    return List.copyOf(attachments);
  }

  @Override
  public void atEnd(Runnable action) {
    endActions.add(action);
  }

  public PluginResults finish(int jobs) {
    endActions.forEach(Runnable::run);
    return new PluginResults(
        columns.values().stream().<Column>map(column -> column.build(jobs)).toList(),
        Collections.unmodifiableMap(metrics),
        List.copyOf(tables));
  }
}
