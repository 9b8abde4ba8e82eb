package org.schedwright.analysis.internal.trust;

import java.util.Map;

/**
 * What a report says of a study besides its results.
 *
 * @param workloads each workload's facts, by label
 * @param scenarios each scenario's settings, by label
 * @param notes what the user wrote for the reader
 * @param exports the study's choices for what is exported, by key
 */
public record StudyFacts(
    String title,
    Map<String, Map<String, String>> workloads,
    Map<String, Map<String, String>> scenarios,
    String notes,
    Map<String, String> exports) {}
