package org.schedwright.learning.internal.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.learning.internal.audit.Evidence;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.rules.CeilingFinder;
import org.schedwright.learning.internal.rules.ChainFinder;
import org.schedwright.learning.internal.rules.NodeFinder;
import org.schedwright.learning.internal.rules.OrderFinder;
import org.schedwright.learning.internal.rules.Rule;
import org.schedwright.learning.internal.rules.StopFinder;
import org.schedwright.learning.internal.rules.TimingFinder;

/** Adds rules to a site, round by round, for as long as replays bear them out. */
final class Search {
  private static final int ROUNDS = 10;
  private static final int FEW = 20;

  /** What a rule must take off the loss. Less is within the schedule's own chaos. */
  private static final double LEAST_GAIN = 0.003;

  private static final double LEAST_PART = 0.008;

  /**
   * A ceiling that changes often may be another in disguise, so each change counts as this part of
   * the loss.
   */
  private static final double CHANGE = 0.05;

  /** A replay this near needs nothing more. */
  private static final double EXACT = 0.004;

  private final History history;
  private final Replays replays;
  private final boolean ownPolicy;
  private final Map<String, Integer> failures = new HashMap<>();

  /** By the rule's key: by how much it lowered the weekly error when it was added. */
  final Map<String, Double> gains = new HashMap<>();

  Model model;
  Fit fit;

  /** With its own policy, the site's order and backfilling are known. */
  Search(History history, Replays replays, Model given, boolean ownPolicy) {
    this.history = history;
    this.replays = replays;
    this.ownPolicy = ownPolicy;
    model = given;
    fit = replays.of(given);
  }

  void run() {
    var timing = new TimingFinder(history);
    List<Rule> events =
        Stream.of(
                NodeFinder.rule(history, model.machine()).stream(),
                timing.cycle().stream(),
                timing.grace().stream(),
                new StopFinder(history, model.machine().cores()).rules().stream())
            .flatMap(rules -> rules)
            .toList();
    Fit plain = fit;
    events.stream()
        .filter(rule -> fit.loss() > EXACT)
        .forEach(rule -> consider(rule, replays.of(model.with(rule))));
    for (int round = 0, idle = 0;
        round < ROUNDS && idle < 2 && fit.loss() > EXACT && replays.left() > 2;
        round++) {
      List<Rule> candidates =
          propose(events, idle > 0 || round > 2 || replays.left() < FEW).stream()
              .filter(
                  rule -> failures.getOrDefault(rule.key(), 0) < 2 && !model.rules().contains(rule))
              .sorted(
                  Comparator.comparingDouble(
                      rule -> -rule.evidence() / (1 + 4 * failures.getOrDefault(rule.key(), 0))))
              .toList();
      // Proposals of one kind are often one rule in several guises, so the kinds take turns.
      Map<String, Integer> turns = new HashMap<>();
      Map<Rule, Integer> turn = new IdentityHashMap<>();
      candidates.forEach(
          rule ->
              turn.put(
                  rule,
                  turns.merge(rule.kind(), 1, Integer::sum)
                      + 3 * failures.getOrDefault(rule.key(), 0)));
      candidates =
          candidates.stream()
              .sorted(Comparator.comparingInt(rule -> turn.getOrDefault(rule, 0)))
              .limit(Math.max(2, Math.min(40, replays.left() / 3)))
              .toList();
      idle = tryAll(candidates) ? 0 : idle + 1;
    }
    prune();
    if (fit.weeklyError() > plain.weeklyError()) {
      model = new Model(model.machine(), model.policy(), List.of());
      fit = plain;
    }
  }

  /** Chains and lost capacity can mimic any ceiling, so they are a last resort. */
  private List<Rule> propose(List<Rule> events, boolean lastResort) {
    Premises known = model.premises(history.jobs);
    Evidence evidence = Evidence.of(history, known, replays.progress());
    var ceilings = new CeilingFinder(history, evidence);
    List<Rule> rules = new ArrayList<>(events);
    rules.addAll(ceilings.rules());
    rules.addAll(new TimingFinder(history).hours(evidence));
    if (lastResort && model.learnedMachine(history.jobs).groups().isEmpty()) {
      ceilings.capacity(model.machine().cores()).ifPresent(rules::add);
    }
    // What a rule that is in force leaves over would be fitted as if it were the whole.
    rules.removeIf(rule -> gains.containsKey(rule.key()));
    if (lastResort && !known.has(Premises.CHAINS)) {
      ChainFinder.rule(history, known, evidence).ifPresent(rules::add);
    }
    if (!ownPolicy) {
      boolean shallow =
          history.waiting.mean(history.span.from(), history.span.to()) * history.jobs.size() < 3e6;
      rules.addAll(new OrderFinder(history, known, replays.progress()).rules(shallow));
      rules.addAll(OrderFinder.backfilling(shallow));
    }
    return rules;
  }

  /** Each by itself, and then those that helped on top of the best. True if any was kept. */
  private boolean tryAll(List<Rule> candidates) {
    Model before = model;
    List<Fit> alone = replays.of(candidates.stream().map(before::with).toList());
    List<Integer> helpful =
        IntStream.range(0, candidates.size())
            .filter(i -> helps(candidates.get(i), alone.get(i)))
            .boxed()
            .sorted(
                Comparator.<Integer, Boolean>comparing(i -> !candidates.get(i).standing())
                    .thenComparingDouble(
                        i -> alone.get(i).loss() * (1 + CHANGE * changes(candidates.get(i)))))
            .toList();
    IntStream.range(0, candidates.size())
        .filter(i -> !helpful.contains(i))
        .forEach(i -> failures.merge(candidates.get(i).key(), 1, Integer::sum));
    for (int i : helpful) {
      Rule rule = candidates.get(i);
      if (model == before) {
        consider(rule, alone.get(i));
      } else if (replays.left() > 0) {
        consider(rule, replays.of(model.with(rule)));
      }
    }
    return model != before;
  }

  private static long changes(Rule rule) {
    return rule.premises().stream()
        .filter(config -> rule.standing() && config.settings().containsKey("from"))
        .count();
  }

  private boolean helps(Rule rule, Fit tried) {

    return fit.loss() - tried.loss() > Math.max(LEAST_GAIN, LEAST_PART * fit.loss())
        && (!rule.standing() || tried.unseenLoss() < fit.unseenLoss());
  }

  private void consider(Rule rule, Fit tried) {
    if (helps(rule, tried)) {
      gains.put(rule.key(), fit.weeklyError() - tried.weeklyError());
      model = model.with(rule);
      fit = tried;
    }
  }

  /** An early rule may only have stood in for a later one. */
  private void prune() {
    for (Rule rule : model.rules()) {
      if (replays.left() > 0 && model.rules().size() > 1) {
        Fit without = replays.of(model.without(rule));
        if (without.loss() <= fit.loss() + LEAST_GAIN / 3) {
          model = model.without(rule);
          fit = without;
        } else if (without != Fit.HOPELESS) {
          gains.put(rule.key(), without.weeklyError() - fit.weeklyError());
        }
      }
    }
  }

  /** Once they have been judged, standing rules are fitted to all weeks, if that is no worse. */
  void refit() {
    for (Rule rule : model.rules()) {
      Rule other = rule.refitted().orElse(rule);
      if (!adopt(rule, other)
          && !rule.standing()
          && rule.premises().size() < Math.min(FEW, replays.left())) {
        Rule present = rule;
        for (int place = 0; place < rule.premises().size(); place++) {
          Rule one = present.with(place, other.premises().get(place));
          present = adopt(present, one) ? one : present;
        }
      }
    }
  }

  private boolean adopt(Rule rule, Rule other) {
    Fit tried = other.premises().equals(rule.premises()) ? fit : replays.of(model.with(other));
    boolean noWorse = tried.loss() <= fit.loss() && tried.weeklyError() <= fit.weeklyError();
    if (noWorse) {
      model =
          new Model(
              model.machine(),
              model.policy(),
              model.rules().stream()
                  .map(one -> one.key().equals(rule.key()) ? other : one)
                  .toList());
      fit = tried;
    }
    return noWorse;
  }
}
