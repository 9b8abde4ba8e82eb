package org.schedwright.forecast.internal.futures;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Billing;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeFailures;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.InitialState;
import org.schedwright.simulator.PolicyConfig;

/**
 * A site, as far as a forecast needs it.
 *
 * @param expected each job's predicted run time, or 0
 * @param guessed true if the machine's size is only its peak use, which is then taken from the past
 *     of each moment
 */
public record Model(
    Plugins plugins,
    Past past,
    long[] expected,
    Machine machine,
    PolicyConfig policy,
    boolean guessed) {
  /** The predictor is asked about the jobs up to a time. */
  public static Model of(
      Plugins plugins,
      Past past,
      Machine machine,
      PolicyConfig policy,
      boolean guessed,
      long until,
      Progress progress) {
    return new Model(
        plugins.with(List.of(new Onlooker())),
        past,
        Estimators.runTimes(plugins, past, policy.predictor(), until, progress),
        machine,
        policy,
        guessed && machine.groups().isEmpty());
  }

  public Model withStop(Span stop) {
    return new Model(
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
    Optional<PluginConfig> sharing =
        policy.steps().stream()
            .filter(
                step ->
                    !step.settings().getOrDefault("fairshare", "0").equals("0")
                        || step.settings().getOrDefault("priority", "").contains("fairshare"))
            .findFirst();
    if (sharing.isEmpty()) {
      return List.of();
    }
    long given = Durations.parse(sharing.get().settings().getOrDefault("halfLife", "7 d"));
    double life = (given == 0 ? Durations.MAX : given) / Math.log(2);
    TextColumn users = past.jobs.texts(JobFields.USER);
    TextColumn accounts =
        past.jobs.texts(past.jobs.has(JobFields.ACCOUNT) ? JobFields.ACCOUNT : JobFields.GROUP);
    IntToDoubleFunction billed = billed();
    Map<List<String>, Double> sums = new LinkedHashMap<>();
    for (int i = Past.upTo(past.byEnd, past.end, now) - 1;
        i >= 0 && now - past.end[past.byEnd[i]] < 5 * life;
        i--) {
      int job = past.byEnd[i];
      sums.merge(
          List.of(accounts.get(job), users.get(job)),
          billed.applyAsDouble(job)
              * life
              / Durations.SECOND
              * (Math.exp((past.end[job] - now) / life) - Math.exp((past.start[job] - now) / life)),
          Double::sum);
    }
    return sums.entrySet().stream()
        .map(
            sum -> new InitialState.Usage(sum.getKey().get(0), sum.getKey().get(1), sum.getValue()))
        .toList();
  }

  private IntToDoubleFunction billed() {
    TextColumn partitions = past.jobs.texts(JobFields.PARTITION);
    List<Billing> weights =
        partitions.names().stream()
            .map(
                name ->
                    machine.partitions().stream()
                        .filter(one -> one.name().equals(name))
                        .map(Partition::billing)
                        .findFirst()
                        .orElse(Billing.CORES))
            .toList();
    List<LongColumn> more =
        Stream.of(JobFields.MEMORY, JobFields.GPUS, JobFields.NODES).map(past.jobs::longs).toList();
    return job ->
        (partitions.isMissing(job) ? Billing.CORES : weights.get(partitions.code(job)))
            .of(
                past.cores[job],
                (double) Math.max(0, more.get(0).get(job)) * past.cores[job],
                Math.max(0, more.get(1).get(job)),
                Math.max(1, more.get(2).get(job)));
  }
}
