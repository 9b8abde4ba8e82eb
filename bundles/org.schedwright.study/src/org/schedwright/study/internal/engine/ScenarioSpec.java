package org.schedwright.study.internal.engine;

import java.util.List;
import org.schedwright.model.plugin.PluginConfig;

/**
 * A scenario as a value, safe to hand to another thread.
 *
 * @param warmUp left out of the metrics after the first arrival, in milliseconds
 * @param coolDown left out before the last arrival
 * @param assumptions those that follow from the settings alone
 * @param siteCores the size that the study gives the machine of the record
 * @param replaysLog true if it simulates the jobs and the machine as the study has them
 */
public record ScenarioSpec(
    String name,
    int colour,
    RunSpec run,
    long warmUp,
    long coolDown,
    List<String> assumptions,
    int siteCores,
    boolean replaysLog,
    PluginConfig waitBound) {}
