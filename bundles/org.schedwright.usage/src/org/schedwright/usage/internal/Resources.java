package org.schedwright.usage.internal;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.Period;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Billing;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/** Measures GPUs, memory, nodes and billing over the same period as the cores. */
public final class Resources extends AbstractPlugin implements Analysis {
  static final Metric GPU_HOURS =
      new Metric(
          "gpuHours",
          "GPU-hours",
          Unit.NUMBER,
          Metric.Better.NEITHER,
          "GPUs times the time for which jobs held them, over the same period as utilisation.");
  static final Metric GPU_USE =
      part("gpuUtilisation", "GPU use", "GPU time held over GPU time installed.");
  private static final Metric MEMORY_USE =
      part("memoryUtilisation", "Memory use", "Memory that jobs asked for, over that installed.");
  private static final Metric NODE_USE =
      part(
          "nodeUtilisation",
          "Node use",
          "The part of the nodes that ran any job, whatever the filter.");
  private static final Metric BILLED =
      new Metric(
          "billingHours",
          "Billed hours",
          Unit.NUMBER,
          Metric.Better.NEITHER,
          "What jobs held, by their partitions' billing weights, times hours.");
  private static final Metric STRANDED_GPUS =
      new Metric(
          "strandedGpus",
          "Stranded GPUs",
          Unit.FRACTION,
          Metric.Better.LOWER,
          "The part of the GPUs that stood idle because their node's cores or memory were taken, whatever the filter.");
  private static final Metric STRANDED_CORES =
      new Metric(
          "strandedCores",
          "Stranded cores",
          Unit.FRACTION,
          Metric.Better.LOWER,
          "The part of the cores that stood idle because their node's memory was taken, whatever the filter.");

  public Resources() {
    super(
        "resources",
        "Resources",
        "How much of the GPUs, memory and nodes was used, and what was stranded.");
  }

  private static Metric part(String id, String label, String help) {
    return new Metric(id, label, Unit.FRACTION, Metric.Better.HIGHER, help);
  }

  @Override
  public int listPosition() {
    return 10;
  }

  static boolean hasGpus(ScenarioResult result) {
    return result
        .index()
        .cached(Boolean.class, Resources.class, () -> Holdings.hasGpus(result.jobs()));
  }

  @Override
  public Map<Metric, Double> measure(FilteredResults results, int scenario) {
    ScenarioResult result = results.get(scenario);
    MachineUse use = result.schedule().use();
    Map<Metric, Double> values = new LinkedHashMap<>();
    if (!hasGpus(result) && use.machine().groups().isEmpty()) {
      return values;
    }
    Period period = results.period(scenario);
    var holdings = new Holdings(result.schedule());
    int[] rows = results.rows(scenario, FilteredResults.Scope.PRESENT);
    ToDoubleFunction<IntToDoubleFunction> hours =
        amount ->
            period.sum(
                span ->
                    StatUtils.sum(
                        Rows.values(
                            rows, row -> amount.applyAsDouble(row) * holdings.hours(row, span))));
    if (hasGpus(result)) {
      values.put(GPU_HOURS, hours.applyAsDouble(holdings::gpus));
      putPart(
          values,
          GPU_USE,
          hours.applyAsDouble(holdings::gpus),
          period.sum(span -> installed(use, span, NodeGroup::gpus)));
    }
    if (result.jobs().has(JobFields.MEMORY)) {
      putPart(
          values,
          MEMORY_USE,
          hours.applyAsDouble(holdings::memory) / (1 << 20),
          period.sum(span -> installed(use, span, NodeGroup::memory)));
    }
    if (use.machine().partitions().stream()
        .anyMatch(partition -> !partition.billing().equals(Billing.CORES))) {
      values.put(BILLED, hours.applyAsDouble(holdings::billing));
    }
    BiConsumer<Metric, String> metered =
        (metric, name) ->
            use.resource(name)
                .ifPresent(
                    resource ->
                        values.put(
                            metric,
                            period.mean(span -> resource.used().mean(span.from(), span.to()))
                                / resource.capacity()));
    metered.accept(NODE_USE, MachineUse.NODES);
    metered.accept(STRANDED_GPUS, MachineUse.STRANDED_GPUS);
    metered.accept(STRANDED_CORES, MachineUse.STRANDED_CORES);
    return values;
  }

  private static void putPart(
      Map<Metric, Double> values, Metric metric, double used, double installed) {
    if (installed > 0) {
      values.put(metric, used / installed);
    }
  }

  /** Times hours, without the nodes that were not yet there, or no longer. */
  private static double installed(MachineUse use, Span span, ToIntFunction<NodeGroup> perNode) {
    Machine machine = use.machine();
    double all = (double) machine.total(perNode) * span.length();
    for (Closure closure :
        machine.closures().stream().filter(one -> one.kind() == Closure.Kind.ABSENT).toList()) {
      List<NodeGroup> nodes =
          machine.groups().stream()
              .filter(group -> closure.group().isEmpty() || closure.group().equals(group.name()))
              .flatMap(group -> Collections.nCopies(group.nodes(), group).stream())
              .toList();
      all -=
          (double) span.intersect(new Span(closure.from(), closure.to())).length()
              * nodes.stream()
                  .skip(closure.count() == 0 ? 0 : Math.max(0, nodes.size() - closure.count()))
                  .mapToLong(perNode::applyAsInt)
                  .sum();
    }
    return all / Durations.HOUR;
  }

  @Override
  public List<Metric> headlines() {
    return List.of(Metrics.MEAN_WAIT, GPU_USE);
  }

  @Override
  public List<Metric> tiles() {
    return List.of(GPU_USE);
  }
}
