package org.schedwright.sla.internal.steps;

import java.util.List;
import java.util.Optional;
import org.schedwright.model.Durations;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;
import org.schedwright.sla.internal.contract.Contracts;
import org.schedwright.sla.internal.contract.Objective;
import org.schedwright.sla.internal.contract.ServiceClass;

/**
 * What the jobs of one class have used of its budget, and how many each customer has in the system.
 */
final class ClassAccount {
  /** An account for each class. All sites of a grid share them. */
  record Books(List<ClassAccount> accounts) {
    static Books open(Site site) {
      return new Books(
          new Contracts(site)
              .classes().stream().map(terms -> new ClassAccount(site.jobs(), terms)).toList());
    }
  }

  /** Core-milliseconds are set aside for the job's whole time limit, until it leaves. */
  record Hold(int budget, int customer, int cores, long limit) {
    double amount() {
      return (double) cores * limit;
    }
  }

  private final ServiceClass terms;

  private final int[] present;
  private final double[] drawn;

  private ClassAccount(Jobs jobs, ServiceClass terms) {
    this.terms = terms;
    present = new int[jobs.names(terms.terms().customers()).size() + 1];
    drawn = new double[terms.terms().periods() + 1];
  }

  Optional<String> objection(Hold job, long requestedTime) {
    for (Objective objective : terms.objectives()) {
      if (!objective.conditions().allowSize(job.cores, requestedTime)) {
        return Optional.of("larger than its class allows");
      }
      if (!objective.conditions().allowAnother(present[job.customer + 1])) {
        return Optional.of("more jobs at once than its class allows");
      }
    }
    return terms.budget() > 0
            && drawn[job.budget + 1] + job.amount() > terms.budget() * Durations.HOUR
        ? Optional.of("over the budget of its class")
        : Optional.empty();
  }

  void open(Hold job) {
    drawn[job.budget + 1] += job.amount();
    present[job.customer + 1]++;
  }

  void close(Hold job, long ran) {
    drawn[job.budget + 1] += (double) job.cores * ran - job.amount();
    present[job.customer + 1]--;
  }
}
