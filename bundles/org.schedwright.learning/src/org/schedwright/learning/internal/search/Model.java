package org.schedwright.learning.internal.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.audit.Ranks;
import org.schedwright.learning.internal.rules.Rule;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;

/** A site as given, with some rules. */
public record Model(Machine machine, PolicyConfig policy, List<Rule> rules) {
  private static final Set<String> LIMITS = Set.of("limit", "hours", "cycle");
  private static final Set<String> ORDERS = Set.of("formula", Ranks.ID);
  private static final Set<String> BACKFILLS = Set.of("backfill", "conservative", Premises.STRICT);

  /** A site has one order and one way to backfill, so such a rule replaces the one before. */
  Model with(Rule rule) {
    return new Model(
        machine,
        policy,
        Stream.concat(
                rules.stream()
                    .filter(
                        other ->
                            !other.key().equals(rule.key())
                                && !(isSingle(rule, ORDERS) && isSingle(other, ORDERS))
                                && !(isSingle(rule, BACKFILLS) && isSingle(other, BACKFILLS))),
                Stream.of(rule))
            .toList());
  }

  private static boolean isSingle(Rule rule, Set<String> ids) {
    return rule.premises().stream().anyMatch(config -> ids.contains(config.id()));
  }

  Model without(Rule rule) {
    return new Model(machine, policy, rules.stream().filter(other -> other != rule).toList());
  }

  public Premises own() {
    return new Premises(rules.stream().flatMap(rule -> rule.premises().stream()).toList());
  }

  Premises premises(JobTable jobs) {
    return Premises.of(learnedMachine(jobs)).with(own().all());
  }

  Machine learnedMachine(JobTable jobs) {
    return own().shape(machine, jobs);
  }

  /** Each rule's step comes after the order. One that replaces a given step leaves that out. */
  public PolicyConfig learnedPolicy() {
    Premises own = own();
    List<PluginConfig> steps = new ArrayList<>(policy.steps());
    steps.addAll(1, own.all().stream().filter(config -> LIMITS.contains(config.id())).toList());
    List<PluginConfig> order = own.of(own.has("formula") ? "formula" : Ranks.ID);
    steps.addAll(1, order);
    steps.removeIf(step -> step.id().equals("order") && !order.isEmpty());
    own.all().stream()
        .filter(config -> BACKFILLS.contains(config.id()))
        .forEach(
            way -> {
              steps.removeIf(
                  step ->
                      step.id().equals("backfill")
                          || step.id().equals("dispatch") && way.id().equals("conservative"));
              if (!way.id().equals(Premises.STRICT)) {
                steps.add(way);
              }
            });
    return new PolicyConfig(steps, policy.predictor());
  }
}
