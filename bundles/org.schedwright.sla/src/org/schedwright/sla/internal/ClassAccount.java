package org.schedwright.sla.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.Durations;
import org.schedwright.model.contract.Objective;
import org.schedwright.model.contract.ServiceClass;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/**
 * What the jobs of one class have used of its budget, and how many each customer has in the system.
 */
final class ClassAccount {
  /** An account for each class. All sites of a grid share them. */
  record Books(List<ClassAccount> accounts) {
    static Books open(Site site) {
      return new Books(
          site.contracts().classes().stream()
              .map(terms -> new ClassAccount(site.jobs(), terms))
              .toList());
    }
  }

  /** Core-milliseconds are set aside for the job's whole time limit, until it leaves. */
  private record Hold(int budget, double amount) {}

  private final Jobs jobs;
  private final ServiceClass terms;
  private final IntUnaryOperator customers;
  private final int[] present;
  private final double[] drawn;
  private final Map<Integer, Hold> holds = new HashMap<>();

  private ClassAccount(Jobs jobs, ServiceClass terms) {
    this.jobs = jobs;
    this.terms = terms;
    customers = jobs.codes(terms.terms().customers());
    present = new int[jobs.names(terms.terms().customers()).size() + 1];
    drawn = new double[terms.terms().periods() + 1];
  }

  private Hold hold(int job) {
    return new Hold(
        terms.terms().budgetAt(jobs.arrival(job)) + 1,
        (double) jobs.cores(job) * Math.max(jobs.requestedTime(job), jobs.expected(job)));
  }

  Optional<String> objection(int job) {
    for (Objective objective : terms.objectives()) {
      if (!objective.conditions().allowSize(jobs.cores(job), jobs.requestedTime(job))) {
        return Optional.of("larger than its class allows");
      }
      if (!objective.conditions().allowAnother(present[customers.applyAsInt(job) + 1])) {
        return Optional.of("more jobs at once than its class allows");
      }
    }
    Hold hold = hold(job);
    return terms.budget() > 0 && drawn[hold.budget] + hold.amount > terms.budget() * Durations.HOUR
        ? Optional.of("over the budget of its class")
        : Optional.empty();
  }

  void open(int job) {
    Hold hold = hold(job);
    holds.put(job, hold);
    drawn[hold.budget] += hold.amount;
    present[customers.applyAsInt(job) + 1]++;
  }

  void close(int job, long ran) {
    Hold hold = Objects.requireNonNull(holds.remove(job));
    drawn[hold.budget] += (double) jobs.cores(job) * ran - hold.amount;
    present[customers.applyAsInt(job) + 1]--;
  }
}
