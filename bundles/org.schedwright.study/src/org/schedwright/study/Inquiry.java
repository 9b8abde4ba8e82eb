package org.schedwright.study;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugins;

/**
 * What a question works with. Nothing that it does changes the study. Plug-ins do not implement it.
 */
public interface Inquiry {
  Plugins plugins();

  Progress progress();

  /** A copy. */
  Study study();

  /** The simulated scenario that stands for the site as it is. */
  Scenario scenario();

  /** That scenario's result. */
  ScenarioResult today();

  /** The log's own schedule, if it has one. */
  Optional<ScenarioResult> record();

  /**
   * Tries each on all cores. One that is invalid here is left out with a caveat, and it fails if
   * all are.
   */
  List<Effect> compare(List<Change> changes);

  /**
   * A sentence on how sure the difference between two changes is, from fresh paired repeats and
   * from the analyses that can tell.
   *
   * @param narrow picks the jobs that count
   */
  String sureness(Change from, Change to, Metric metric, UnaryOperator<FilteredResults> narrow);

  /**
   * Adds who gains and who loses, the work that is dropped, and how sure the effect on the metric
   * is.
   */
  Answer conclude(Answer answer, Effect effect, Metric metric);
}
