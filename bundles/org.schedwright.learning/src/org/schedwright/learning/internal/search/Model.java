package org.schedwright.learning.internal.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.schedwright.learning.internal.audit.DailyTimes;
import org.schedwright.learning.internal.audit.HeadStarts;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.rules.Rule;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Step;

/** A site as given, with some rules. */
public record Model(Machine machine, PolicyConfig policy, List<Rule> rules) {
  private static final Set<String> LIMITS = Set.of("limit", "hours", "cycle", DailyTimes.ID);
  private static final Set<String> ORDERS = Set.of("formula", HeadStarts.ID);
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
    return ofMachine(jobs).with(own().all());
  }

  /** What the audit knows besides the rules. */
  public Premises ofMachine(JobTable jobs) {
    return Premises.of(learnedMachine(jobs));
  }

  Machine learnedMachine(JobTable jobs) {
    return own().shape(machine, jobs);
  }

  /** Each rule's step comes in its stage. One that replaces a given step leaves that out. */
  public PolicyConfig learnedPolicy(Plugins plugins) {
    Premises own = own();
    List<PluginConfig> steps = new ArrayList<>(policy.steps());
    List<PluginConfig> order = own.of(own.has("formula") ? "formula" : HeadStarts.ID);
    steps.removeIf(step -> step.id().equals("order") && !order.isEmpty());
    steps.addAll(order);
    own.all().stream()
        .filter(config -> LIMITS.contains(config.id()))
        .map(
            config ->
                config.settings().containsKey("only") ? config.with("lapses", "true") : config)
        .forEach(steps::add);
    own.all().stream()
        .filter(config -> BACKFILLS.contains(config.id()))
        .forEach(
            way -> {
              steps.removeIf(
                  step ->
                      plugins.get(Step.class, step.id()).stage() == Step.Stage.BACKFILL
                          || step.id().equals("dispatch") && way.id().equals("conservative"));
              if (!way.id().equals(Premises.STRICT)) {
                steps.add(way);
              }
            });
    steps.sort(Comparator.comparing(step -> plugins.get(Step.class, step.id()).stage()));
    return new PolicyConfig(steps, policy.predictor());
  }
}
