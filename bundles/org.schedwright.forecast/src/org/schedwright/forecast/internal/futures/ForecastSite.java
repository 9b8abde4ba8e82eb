package org.schedwright.forecast.internal.futures;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeFailures;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.InitialState;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Step;

/**
 * A site, as far as a forecast needs it.
 *
 * @param expected each job's predicted run time, or 0
 * @param guessed true if the machine's size is only its peak use, which is then taken from the past
 *     of each moment
 */
public record ForecastSite(
    Plugins plugins,
    Past past,
    long[] expected,
    Machine machine,
    PolicyConfig policy,
    boolean guessed) {
  /** The predictor is asked about the jobs up to a time. */
  public static ForecastSite of(
      Plugins plugins,
      Past past,
      Machine machine,
      PolicyConfig policy,
      boolean guessed,
      long until,
      Progress progress) {
    return new ForecastSite(
        plugins.with(List.of(new Onlooker())),
        past,
        Estimators.runTimes(plugins, past, policy.predictor(), until, progress),
        machine,
        policy,
        guessed && machine.groups().isEmpty());
  }

  public ForecastSite withStop(Span stop) {
    return new ForecastSite(
        plugins,
        past,
        expected,
        machine.withClosures(
            List.of(
                new Closure(
                    Closure.Kind.MAINTENANCE,
                    "planned stop",
                    "",
                    0,
                    0,
                    stop.from(),
                    stop.to(),
                    Set.of()))),
        policy,
        guessed);
  }

  /**
   * Failures still to come are unknown, and nodes that are down are taken to stay so for as long
   * again.
   */
  Machine machineAt(long now, int widest) {
    List<Closure> known =
        machine.closures().stream()
            .filter(one -> one.to() > now && (one.kind().isAnnounced() || one.from() <= now))
            .map(
                one ->
                    one.kind().isAnnounced()
                        ? one
                        : new Closure(
                            Closure.Kind.DRAIN,
                            one.name(),
                            one.group(),
                            one.first(),
                            one.count(),
                            now,
                            Durations.ceilToSecond(
                                now
                                    + Math.max(
                                        Durations.HOUR, now - Math.max(past.first(), one.from()))),
                            one.openTo()))
            .toList();
    return new Machine(
        guessed ? Math.max(widest, past.peak(now)) : machine.cores(),
        machine.groups(),
        machine.partitions(),
        known,
        NodeFailures.NONE,
        machine.associations(),
        machine.qos(),
        machine.grace(),
        machine.parts());
  }

  /** What fair share holds against each user for the jobs that have ended. */
  List<InitialState.Usage> usage(long now) {
    int[] ended = Arrays.copyOf(past.byEnd, Past.upTo(past.byEnd, past.end, now));
    return policy.steps().stream()
        .map(
            config -> {
              Step step = plugins.get(Step.class, config.id());
              return step.pastUsage(
                  new Settings(step, config.settings()), machine, past.jobs, ended, now);
            })
        .filter(usage -> !usage.isEmpty())
        .findFirst()
        .orElse(List.of());
  }
}
