package org.schedwright.analysis;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugin;

/**
 * Turns results into metrics and tables, under the filter and the time window. It is asked about
 * every scenario, and gives nothing for those that do not concern it.
 */
public interface Analysis extends Plugin {
  /**
   * One scenario's metrics, in their order. They join the comparison, repeats, sweeps and searches.
   */
  default Map<Metric, Double> measure(FilteredResults results, int scenario) {
    return Map.of();
  }

  /** Further metrics that would crowd a comparison, for sweeps and searches only. */
  default Map<Metric, Double> measureInDetail(FilteredResults results, int scenario) {
    return Map.of();
  }

  /** What a reader of the comparison should see first, a sentence each. */
  default List<String> notes(FilteredResults results) {
    return List.of();
  }

  /**
   * How far to trust a scenario, if this analysis knows more than its distance from the record
   * tells.
   */
  default Optional<String> trust(FilteredResults results, int scenario) {
    return Optional.empty();
  }

  /**
   * What a calibrated scenario rests on, a sentence or two each. An answer lists them among its
   * assumptions.
   */
  default List<String> basis(ScenarioResult site) {
    return List.of();
  }

  /**
   * For a calibrated scenario: the logarithm of the factor by which it typically misses the mean
   * wait of months that it has not seen.
   */
  default OptionalDouble miss(ScenarioResult site) {
    return OptionalDouble.empty();
  }

  /**
   * For a calibrated scenario: the part of its waiting that is fitted, and that no rule explains.
   */
  default double unexplained(ScenarioResult site) {
    return 0;
  }

  /**
   * What a change from one result to another comes to in the longer run. It gets the mean wait's
   * range, and may run the second again.
   */
  default Optional<LongRun> longRun(
      ScenarioResult before, ScenarioResult after, KeyFigure meanWait, Progress progress) {
    return Optional.empty();
  }

  /**
   * What this analysis knows of the model's error in a change from one result to another. It may
   * run both again.
   */
  default Optional<ModelError> error(
      ScenarioResult before, ScenarioResult after, Progress progress) {
    return Optional.empty();
  }

  default List<ResultTable> tables() {
    return List.of();
  }

  /**
   * The labels of the views that the window should offer for these results, besides its usual ones.
   * It must be quick.
   */
  default List<String> views(FilteredResults results) {
    return List.of();
  }

  /** The metrics to chart first in a sweep that has them all. */
  default List<Metric> headlines() {
    return List.of();
  }

  /** Those of its metrics that the first page shows as tiles, with their trends. */
  default List<Metric> tiles() {
    return List.of();
  }

  /**
   * Those of its metrics that say what the machine costs, which an answer about a purchase gives.
   */
  default List<Metric> costs() {
    return List.of();
  }

  /** What it costs to run a result's machine for an hour, if this analysis knows. */
  default OptionalDouble hourlyCost(ScenarioResult site) {
    return OptionalDouble.empty();
  }

  /** What a sweep has shown, in words, if it is one that this analysis can read. */
  default Optional<String> conclude(SweepTable sweep) {
    return Optional.empty();
  }
}
