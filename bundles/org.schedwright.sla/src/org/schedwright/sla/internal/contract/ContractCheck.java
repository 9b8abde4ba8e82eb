package org.schedwright.sla.internal.contract;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.schedwright.model.Durations;

/** Terms that contradict each other, a sentence each. */
public final class ContractCheck {
  private ContractCheck() {}

  /** What makes it impossible to simulate. */
  public static List<String> faults(ContractSpec contract) {
    List<String> faults = new ArrayList<>();
    List<ContractSpec.ClassSpec> classes = contract.classes();
    if (classes.isEmpty()) {
      faults.add("It has no class. Add one.");
    }
    if (classes.stream().map(ContractSpec.ClassSpec::name).distinct().count() < classes.size()) {
      faults.add("Two of its classes have one name.");
    }
    if (classes.stream().mapToDouble(one -> one.get(ClauseSettings.RESERVED)).sum() > 100) {
      faults.add("Its classes reserve more than the whole machine.");
    }
    return faults;
  }

  /** What can be simulated, but is hardly meant. */
  public static List<String> contradictions(ContractSpec contract) {
    List<String> found = new ArrayList<>();
    List<ContractSpec.ClassSpec> classes = contract.classes();
    if (classes.stream().mapToDouble(one -> one.get(ClauseSettings.SHARE)).sum() > 100) {
      found.add(
          "The shares of the jobs add up to over 100%, so the later classes get less than theirs.");
    }
    if (classes.stream().mapToDouble(one -> bounds(one, Objective.Kind.SHARE).max().orElse(0)).sum()
        > 1 + 1e-9) {
      found.add("The capacity shares add up to more than the machine.");
    }
    for (int i = 0; i < classes.size(); i++) {
      ContractSpec.ClassSpec one = classes.get(i);
      Consumer<String> say = text -> found.add("In “" + one.name() + "”, " + text);
      if (i + 1 < classes.size()
          && classes.get(i + 1).get(ClauseSettings.PRIORITY) > one.get(ClauseSettings.PRIORITY)) {
        say.accept(
            "the priority is below that of the next class, so a downgrade would be a promotion.");
      }
      if (contract.get(ClauseSettings.WATCHED)
          && bounds(one, Objective.Kind.GUARANTEE).count() > 0) {
        say.accept("nothing can be guaranteed, since the contract is only watched.");
      }
      one.objectives().forEach(objective -> check(one, objective, say));
    }
    return found;
  }

  private static DoubleStream bounds(ContractSpec.ClassSpec owner, Objective.Kind... kinds) {
    return owner.objectives().stream()
        .filter(objective -> List.of(kinds).contains(objective.kind()))
        .mapToDouble(Objective::bound);
  }

  private static void check(
      ContractSpec.ClassSpec owner, Objective objective, Consumer<String> say) {
    String name = "“" + objective.describe() + "”";
    Objective.Penalty penalty = objective.penalty();
    if (penalty.cap() > 0 && penalty.cap() < penalty.fixed()) {
      say.accept("the penalty for " + name + " is above its own cap.");
    }
    Objective.Conditions conditions = objective.conditions();
    double budget = owner.get(ClauseSettings.BUDGET) * Durations.HOUR;
    if (budget > 0 && (double) conditions.cores() * conditions.timeLimit() > budget) {
      say.accept("the budget is smaller than the largest job that " + name + " covers.");
    }
    checkTimes(
        objective,
        bounds(owner, Objective.Kind.WAIT, Objective.Kind.GUARANTEE).min(),
        text -> say.accept(name + text));
  }

  private static void checkTimes(
      Objective objective, OptionalDouble longestWait, Consumer<String> say) {
    boolean beyond = longestWait.isPresent() && longestWait.getAsDouble() >= objective.bound();
    if (objective.kind() == Objective.Kind.DEADLINE
        && objective.conditions().timeLimit() > objective.bound()) {
      say.accept(" covers jobs that may run for longer than that.");
    } else if (objective.kind() == Objective.Kind.DEADLINE && beyond) {
      say.accept(" leaves no time to run after the wait that the class allows.");
    } else if (objective.kind() == Objective.Kind.PERCENTILE
        && longestWait.orElse(Double.MAX_VALUE) <= objective.bound()) {
      say.accept(" adds nothing to its maximum wait, which is no longer.");
    }
  }
}
