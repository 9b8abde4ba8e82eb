package org.schedwright.ui;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Pick;
import org.schedwright.charts.Chart;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Named;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.Scenario;
import org.schedwright.study.Study;

/**
 * The window, as a feature's own views and commands see it. They get it by injection, and call it
 * on the UI thread. Plug-ins do not implement it.
 */
public interface Workbench extends Edits {
  Tasks tasks();

  Plugins plugins();

  /** The open study. Only an edit may change it. */
  Study study();

  /** The same, as it is stored. */
  org.schedwright.model.study.Study model();

  /** For work on another thread. */
  Study copy();

  /** The selected one. */
  Optional<Scenario> scenario();

  /** That of the selected scenario, once it has been read. */
  Optional<JobTable> log();

  /** Why the ticked scenarios that have no result have none. */
  List<String> problems();

  /**
   * Those of the ticked scenarios, under the filter and the time window. Empty while an edit has
   * overtaken them.
   */
  Optional<FilteredResults> results();

  /** Why there are none, or nothing if they are about to come. */
  String whyNoResults();

  /** The key of the selected job. */
  OptionalLong job();

  void deselectJob();

  /**
   * Runs the action whenever the study, its results or the selected job change, but only once the
   * control can be seen. Returns a way to ask for that.
   */
  Runnable follow(Control owner, Runnable refresh);

  /** An edit that makes a scenario, which is then selected. */
  void add(String label, Function<Study, Scenario> maker);

  void select(Named part);

  /** Adds a sweep of the selected scenario, and shows it. */
  void sweep(String title, String path, String values);

  /** Lists some jobs in the Jobs view. */
  void show(Pick jobs);

  void reveal(String view);

  /** Gives a command of the feature's fragment its action. */
  void command(String name, BooleanSupplier enabled, Runnable action);

  /**
   * Works in the background, with progress and a way to cancel. A failure is shown under the title,
   * and closing the study cancels it.
   */
  <T> void run(String name, String failure, Function<Progress, T> work, Consumer<T> done);

  /** A chart that follows the results. */
  Control chart(Composite parent, Chart chart);

  /** Asks where to, and writes it. */
  void export(String name, Supplier<DataTable> table);
}
