package org.schedwright.sla.internal.steps;

import java.util.List;
import java.util.stream.Stream;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.simulator.AbstractPreset;
import org.schedwright.simulator.PolicyConfig;

/** The named policies that enforce contracts. */
public final class ContractPresets {
  private ContractPresets() {}

  private static List<PluginConfig> steps(PluginConfig... preemption) {
    return Stream.of(
            Stream.of("admit", "class-order", "reserve").map(PluginConfig::of),
            Stream.of(preemption),
            Stream.of("dispatch", "backfill").map(PluginConfig::of))
        .flatMap(part -> part)
        .toList();
  }

  /** EASY with the better classes first. */
  public static final class ClassFirst extends AbstractPreset {
    public ClassFirst() {
      super(
          "class-first",
          "Class first",
          "EASY under contracts: admission, the better classes first, and any reserved capacity.",
          new PolicyConfig(steps(), PolicyConfig.REQUEST));
    }
  }

  /** The same, with preemption. */
  public static final class ClassPreempt extends AbstractPreset {
    public ClassPreempt() {
      super(
          "class-preempt",
          "Class preemption",
          "The same as class-first, and a job requeues those of a lower class to start.",
          new PolicyConfig(
              steps(PluginConfig.of("preempt").with("by", "class")), PolicyConfig.REQUEST));
    }
  }
}
