package org.schedwright.analysis.internal.trust;

import java.util.List;
import java.util.Map;

/**
 * What a report says of a study besides its results.
 *
 * @param workloads each workload's facts, by label
 * @param scenarios each scenario's settings, by label
 * @param notes what the user wrote for the reader
 * @param columns the ids of the metrics that the user has chosen for the comparison
 * @param cases by the scenario's name
 * @param exports the study's choices for what is exported, by key
 */
public record StudyFacts(
    String title,
    Map<String, Map<String, String>> workloads,
    Map<String, Map<String, String>> scenarios,
    String notes,
    Map<String, String> exports,
    Map<String, Case> cases,
    List<String> columns) {
  /** What a scenario replays, and under what. */
  public record Case(String log, String policy) {}
}
