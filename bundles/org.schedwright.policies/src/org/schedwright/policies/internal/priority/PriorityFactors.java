package org.schedwright.policies.internal.priority;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.platform.Qos;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/** The factors of multifactor priority. Each changes only on a tick. */
final class PriorityFactors {
  private static final double MIB = 1 << 20;

  private final Site site;
  private final Jobs jobs;
  private final Machine machine;
  private final Settings settings;
  private final Accounts accounts;
  private final Map<Field, IntToDoubleFunction> parts = new LinkedHashMap<>();

  private final Ticks ticks;

  PriorityFactors(Site site, Ticks ticks, Settings settings) {
    this.ticks = ticks;
    this.site = site;
    this.settings = settings;
    jobs = site.jobs();
    machine = site.machine();
    accounts = new Accounts(site);
  }

  /** Each factor that has a weight, times that. */
  Map<Field, IntToDoubleFunction> weighted() {
    IntToDoubleFunction memory = jobs.numbers(JobFields.MEMORY, 0);
    add(Multifactor.AGE, this::age);
    add(Multifactor.FAIR_SHARE, () -> new FairShare(site, accounts, ticks, settings)::factor);
    add(Multifactor.SIZE, this::size);
    add(
        Multifactor.PARTITION,
        () ->
            over(
                job ->
                    site.partition(job) < 0
                        ? 0
                        : machine.partitions().get(site.partition(job)).priority(),
                machine.partitions().stream().mapToInt(Partition::priority)));
    add(
        Multifactor.QOS,
        () ->
            over(
                job -> accounts.qos(job).priority(),
                machine.qos().stream().mapToInt(Qos::priority)));
    add(
        Multifactor.CORES,
        () ->
            machine.groups().isEmpty() ? this::partOfCores : partOf(jobs::cores, NodeGroup::cores));
    add(
        Multifactor.MEMORY,
        () -> partOf(job -> memory.applyAsDouble(job) * jobs.cores(job) / MIB, NodeGroup::memory));
    add(Multifactor.GPUS, () -> partOf(jobs.numbers(JobFields.GPUS, 0), NodeGroup::gpus));
    return parts;
  }

  private void add(Setting<Long> setting, Supplier<IntToDoubleFunction> maker) {
    long weight = settings.get(setting);
    if (weight != 0) {
      IntToDoubleFunction factor = maker.get();
      parts.put(
          new Field(
              setting.key() + "Priority",
              setting.label().replace(" weight", " part"),
              Unit.NUMBER,
              "The weight times the factor."),
          job -> weight * factor.applyAsDouble(job));
    }
  }

  private IntToDoubleFunction age() {
    double most = settings.get(Multifactor.MAX_AGE);

    return job -> Math.min(1, Math.max(0, ticks.last() - jobs.arrival(job)) / most);
  }

  private double partOfCores(int job) {
    return (double) jobs.cores(job) / machine.cores();
  }

  private IntToDoubleFunction size() {
    IntToDoubleFunction spanned = jobs.numbers(JobFields.NODES, 1);
    IntToDoubleFunction least = jobs.numbers(JobFields.LEAST_NODES, Double.POSITIVE_INFINITY);
    IntToDoubleFunction nodes =
        job -> Math.min(spanned.applyAsDouble(job), least.applyAsDouble(job));
    int allNodes = machine.nodes();
    IntToDoubleFunction large =
        allNodes == 0
            ? this::partOfCores
            : job -> (Math.min(1, nodes.applyAsDouble(job) / allNodes) + partOfCores(job)) / 2;
    return switch (settings.get(Multifactor.FAVOUR)) {
      case "large" -> large;
      case "small" -> job -> 1 - large.applyAsDouble(job);
      default -> job -> partOfCores(job) / Math.max(1, jobs.asked(job) / Durations.MINUTE);
    };
  }

  private static IntToDoubleFunction over(IntToDoubleFunction value, IntStream all) {
    int highest = Math.max(1, all.max().orElse(1));
    return job -> value.applyAsDouble(job) / highest;
  }

  private IntToDoubleFunction partOf(IntToDoubleFunction amount, ToIntFunction<NodeGroup> perNode) {
    double[] totals =
        IntStream.range(-1, machine.partitions().size())
            .mapToDouble(
                place ->
                    machine.groups().stream()
                        .filter(
                            group -> place < 0 || machine.partitions().get(place).includes(group))
                        .mapToDouble(group -> (double) group.nodes() * perNode.applyAsInt(group))
                        .sum())
            .toArray();
    return job ->
        totals[site.partition(job) + 1] == 0
            ? 0
            : Math.min(1, amount.applyAsDouble(job) / totals[site.partition(job) + 1]);
  }
}
