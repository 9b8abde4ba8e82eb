package org.schedwright.policies.internal;

import java.util.List;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.simulator.AbstractPreset;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Preset;

/**
 * The orders that papers compare against, under EASY backfilling. The formulas are those of the
 * RLScheduler code's baselines, negated where that takes the lowest score first.
 */
public final class PublishedOrders extends PluginGroup {
  public PublishedOrders() {
    super(Preset.class, 100);
  }

  private static Preset order(String id, String label, String priority) {
    return new AbstractPreset(
        id,
        label,
        "EASY, with the highest " + priority + " first.",
        new PolicyConfig(
            List.of(
                PluginConfig.of("formula").with("priority", priority),
                PluginConfig.of("dispatch"),
                PluginConfig.of("backfill")),
            PolicyConfig.REQUEST)) {};
  }

  @Override
  protected List<Preset> create() {
    return List.of(
        order("wfp3", "WFP3", "(wait / limit)^3 * cores"),
        // The logarithm of one core is 0, which puts such a job first as soon as it has waited.
        order("unicef", "UNICEF", "wait / (max(log2(cores), 0.000000000000001) * limit)"),
        order("f1", "F1", "-(log10(limit) * cores + 870 * log10(submit))"),
        order("f2", "F2", "-(sqrt(limit) * cores + 25600 * log10(submit))"),
        order("f3", "F3", "-(limit * cores + 6860000 * log10(submit))"),
        order("f4", "F4", "-(limit * sqrt(cores) + 530000 * log10(submit))"),
        order("saf", "Smallest area first", "-(limit * cores)"));
  }
}
