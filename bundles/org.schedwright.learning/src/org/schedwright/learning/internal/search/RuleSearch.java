package org.schedwright.learning.internal.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.audit.Sightings;
import org.schedwright.learning.internal.rules.CeilingFinder;
import org.schedwright.learning.internal.rules.ChainFinder;
import org.schedwright.learning.internal.rules.DrainFinder;
import org.schedwright.learning.internal.rules.NodeFinder;
import org.schedwright.learning.internal.rules.OrderFinder;
import org.schedwright.learning.internal.rules.Rule;
import org.schedwright.learning.internal.rules.StopFinder;
import org.schedwright.learning.internal.rules.TimingFinder;

/** Adds rules to a site, round by round, for as long as replays bear them out. */
final class RuleSearch {
  private static final int ROUNDS = 8;
  private static final int MOST_IN_ROUND = 10;

  /** What a rule must take off the loss. Less is within the schedule's own chaos. */
  private static final double LEAST_GAIN = 0.003;

  private static final double LEAST_PART = 0.008;

  /** A guess has nothing but its gain to show, so that must be larger. */
  private static final double LEAST_PART_OF_GUESS = 0.04;

  /** An order that takes this part off the error of single jobs is no guess. */
  private static final double TELLING = 0.3;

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
  private List<Rule> orders = List.of();

  /** By the rule's key: by how much it lowered the weekly error. */
  final Map<String, Double> gains = new HashMap<>();

  final Fit plain;
  Model model;
  Fit fit;

  /** With its own policy, the site's order and backfilling are known. */
  RuleSearch(History history, Replays replays, Model given, boolean ownPolicy) {
    this.history = history;
    this.replays = replays;
    this.ownPolicy = ownPolicy;
    model = given;
    plain = replays.of(given);
    fit = plain;
  }

  boolean isExact() {
    return fit.loss() <= EXACT;
  }

  /** The part of the weekly error that a rule takes off. */
  double share(Rule rule) {
    double gain = Math.max(0, gains.getOrDefault(rule.key(), 0.0));
    return gain / (gain + fit.weeklyError());
  }

  /** A search of the earlier weeks has tried the orders, and says which rules to try first. */
  void run(Optional<RuleSearch> earlier) {
    if (isExact()) {
      return;
    }
    addPlainRules();
    List<Rule> hints = earlier.map(search -> search.model.rules()).orElse(List.of());
    earlier.ifPresent(
        search ->
            search.failures.keySet().stream()
                .filter(key -> search.orders.stream().anyMatch(rule -> rule.key().equals(key)))
                .forEach(key -> failures.put(key, 2)));
    Set<String> hinted = hints.stream().map(Rule::key).collect(Collectors.toSet());
    for (int round = 0, idle = 0;
        round < ROUNDS && idle < 2 && !isExact() && replays.left() > 1;
        round++) {
      List<Rule> candidates =
          next(
              propose(round, idle == 0, idle > 0 || round > 1 || replays.left() < MOST_IN_ROUND),
              hinted);
      idle = tryAll(candidates) ? 0 : idle + 1;
    }
    prune();
    placeEvents();
    if (fit.weeklyError() > plain.weeklyError()) {
      model = new Model(model.machine(), model.policy(), List.of());
      fit = plain;
    }
  }

  /** Those that the record shows by itself, whatever else is in force. */
  private void addPlainRules() {
    var timing = new TimingFinder(history);
    Stream.of(
            NodeFinder.rule(history, model.machine()),
            OrderFinder.strict(history),
            timing.cycle(),
            timing.grace(),
            DrainFinder.rule(history))
        .flatMap(Optional::stream)
        .forEach(this::consider);
    stops().stream()
        .filter(rule -> rule.evidence() > LEAST_GAIN / 3 || replays.left() > 4 * MOST_IN_ROUND)
        .forEach(this::consider);
  }

  private List<Rule> stops() {
    return new StopFinder(history, model.machine().cores()).rules(model.own());
  }

  /** Chains and lost capacity can mimic any ceiling, so they are a last resort. */
  private List<Rule> propose(int round, boolean changed, boolean lastResort) {
    Premises known = model.premises(history.jobs);
    Sightings evidence = Sightings.of(history, known, replays.progress());
    var ceilings = new CeilingFinder(history, evidence);
    List<Rule> rules = new ArrayList<>(ceilings.rules());
    rules.addAll(new TimingFinder(history).hours(evidence));
    if (round == 1 && !model.rules().isEmpty()) {
      stops().stream().filter(rule -> rule.evidence() > LEAST_PART).forEach(rules::add);
    }
    if (lastResort && model.learnedMachine(history.jobs).groups().isEmpty()) {
      ceilings.capacity(model.machine().cores()).ifPresent(rules::add);
    }
    // What a rule that is in force leaves over would be fitted as if it were the whole.
    rules.removeIf(rule -> gains.containsKey(rule.key()));
    if (lastResort && !known.has(Premises.CHAINS)) {
      ChainFinder.rule(history, known, evidence).ifPresent(rules::add);
    }
    rules.addAll(orders(known, round, changed));
    return rules;
  }

  /** Limits look like overtaking, so the order is read again once they are known. */
  private List<Rule> orders(Premises known, int round, boolean changed) {
    boolean cheap = replays.left() > 4 * MOST_IN_ROUND;
    // Another order moves waits between jobs, and cannot make them ten times as long.
    if (!ownPolicy && round < 3 && (orders.isEmpty() || changed) && (cheap || fit.ratio() > 0.1)) {
      orders =
          Stream.concat(
                  new OrderFinder(history, known, replays.progress()).rules(cheap).stream(),
                  OrderFinder.backfilling(cheap).stream())
              .toList();
    }
    return orders;
  }

  /** Proposals of one kind are often one rule in several guises, so the kinds take turns. */
  private List<Rule> next(List<Rule> proposed, Set<String> hinted) {
    // A rule that has failed once is not worth a second replay, unless replays are cheap.
    ToIntFunction<Rule> failed =
        rule -> failures.getOrDefault(rule.key(), 0) * (replays.left() < 3 * MOST_IN_ROUND ? 2 : 1);
    List<Rule> open =
        proposed.stream()
            .filter(rule -> !(ownPolicy && rule.guess()))
            .filter(
                rule ->
                    failed.applyAsInt(rule) < 2
                        && model.rules().stream()
                            .noneMatch(own -> own.premises().equals(rule.premises())))
            .sorted(
                Comparator.comparingDouble(
                    rule -> -rule.evidence() / (1 + 4 * failed.applyAsInt(rule))))
            .toList();
    Map<String, Integer> turns = new HashMap<>();
    Map<Rule, Integer> turn = new IdentityHashMap<>();
    open.forEach(
        rule ->
            turn.put(
                rule,
                hinted.contains(rule.key()) && failed.applyAsInt(rule) == 0
                    ? 0
                    : turns.merge(rule.kind(), 1, Integer::sum) + 3 * failed.applyAsInt(rule)));
    return open.stream()
        .sorted(Comparator.comparingInt(rule -> turn.getOrDefault(rule, 0)))
        .limit(Math.max(2, Math.min(MOST_IN_ROUND, replays.left() / 2)))
        .toList();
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
                Comparator.<Integer, Boolean>comparing(
                        i -> candidates.get(i).guess() || !candidates.get(i).isStanding())
                    .thenComparingDouble(
                        i -> alone.get(i).loss() * (1 + CHANGE * changes(candidates.get(i)))))
            .toList();
    IntStream.range(0, candidates.size())
        .filter(i -> !helpful.contains(i))
        .forEach(i -> failures.merge(candidates.get(i).key(), 1, Integer::sum));
    for (int i : helpful) {
      if (model == before) {
        consider(candidates.get(i), alone.get(i));
      } else if (replays.left() > 0) {
        consider(candidates.get(i));
      }
    }
    return model != before;
  }

  private static long changes(Rule rule) {
    return rule.premises().stream()
        .filter(config -> rule.isStanding() && config.settings().containsKey("from"))
        .count();
  }

  private boolean helps(Rule rule, Fit tried) {
    double gain = fit.loss() - tried.loss();
    // Such a rule makes every replay several times as slow.
    boolean costly =
        rule.kind().matches("capacity|chain")
            || rule.premises().stream().anyMatch(config -> config.id().equals("conservative"));
    // A guess must not stand against what the site's own files say.
    return !(ownPolicy && rule.guess())
        && gain
            > Math.max(
                LEAST_GAIN,
                (rule.guess() || costly ? LEAST_PART_OF_GUESS : LEAST_PART) * fit.loss())
        && (!rule.guess() || tried.alwaysBeats(fit));
  }

  private void consider(Rule rule) {
    if (!isExact()) {
      consider(rule, replays.of(model.with(rule)));
    }
  }

  private void consider(Rule rule, Fit tried) {
    if (helps(rule, tried)) {
      gains.put(rule.key(), fit.weeklyError() - tried.weeklyError());
      model = model.with(judged(rule, fit, tried));
      fit = tried;
    }
  }

  private static Rule judged(Rule rule, Fit without, Fit with) {
    return rule.asGuess(
        rule.guess()
            && !(rule.isStanding() && with.singleError() <= (1 - TELLING) * without.singleError()));
  }

  /**
   * An early rule may only have stood in for a later one, and a guess may be borne out once the
   * rest is known.
   */
  private void prune() {
    List<Rule> all = model.rules();
    for (Rule rule : all.subList(0, Math.max(0, all.size() - 1))) {
      if (replays.left() > 0 || rule.guess()) {
        Fit without = replays.of(model.without(rule));
        if (without.loss() <= fit.loss() + LEAST_GAIN / 3) {
          model = model.without(rule);
          fit = without;
        } else if (without != Fit.HOPELESS) {
          gains.put(rule.key(), without.weeklyError() - fit.weeklyError());
          replace(rule, judged(rule, without, fit));
        }
      }
    }
  }

  private void replace(Rule rule, Rule other) {
    model =
        new Model(
            model.machine(),
            model.policy(),
            model.rules().stream().map(one -> one.key().equals(rule.key()) ? other : one).toList());
  }

  /**
   * Stops move to their likelier times if that is no worse: all at once or, if they are few, one by
   * one.
   */
  private void placeEvents() {
    for (Rule rule : model.rules()) {
      Rule other = rule.likelier().orElse(rule);
      if (!adopt(rule, other) && rule.premises().size() < Math.min(MOST_IN_ROUND, replays.left())) {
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
      replace(rule, other);
      fit = tried;
    }
    return noWorse;
  }
}
