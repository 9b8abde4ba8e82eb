package org.schedwright.simulator;

import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Attachment;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;

/** Takes the results that a plug-in has declared. Plug-ins do not implement it. */
public interface Results {
  /** The per-job column of a field from {@link Plugin#columns}. */
  DoubleColumn.Builder column(Field field);

  /** Sets a metric from {@link Plugin#metrics}. */
  void set(Metric metric, double value);

  /** Adds a table, which is exported with the scenario. */
  void add(DataTable table);

  /** Leaves something with the schedule, for analyses and charts. */
  void attach(Attachment attachment);

  /** Runs the action once the last job has ended. */
  void atEnd(Runnable action);
}
