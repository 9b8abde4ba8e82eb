package org.schedwright.sla.internal.steps;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Site;
import org.schedwright.sla.internal.contract.Contracts;
import org.schedwright.sla.internal.contract.ServiceClass;

/** The admissions of one run. */
final class Gate {
  private final Site site;
  private final Contracts contracts;
  private final List<ClassAccount> accounts;
  private final List<OptionalLong> guaranteed;
  private final List<IntUnaryOperator> customers;
  private final Map<Integer, ClassAccount.Hold> holds = new HashMap<>();
  private final Optional<Guarantees> guarantees;

  /** The start that the job being admitted would be promised. A later step may still reject it. */
  private long offered = Plan.NEVER;

  Gate(Site site) {
    this.site = site;
    contracts = new Contracts(site);
    accounts =
        site.shared(ClassAccount.Books.class, () -> ClassAccount.Books.open(site)).accounts();
    customers =
        contracts.classes().stream()
            .map(one -> site.jobs().codes(one.terms().customers()))
            .toList();
    guaranteed = contracts.classes().stream().map(ServiceClass::guarantee).toList();
    guarantees =
        guaranteed.stream().anyMatch(OptionalLong::isPresent)
            ? Optional.of(new Guarantees(site))
            : Optional.empty();
  }

  void install() {
    guarantees.ifPresent(Guarantees::install);
    int[] admitting = {Jobs.NONE};
    site.onAdmission(
        job -> {
          admitting[0] = job;
          return decide(job);
        });
    site.onArrival(
        job -> {
          account(job).ifPresent(account -> account.open(holds.computeIfAbsent(job, this::hold)));
          if (job == admitting[0] && offered != Plan.NEVER) {
            guarantees.orElseThrow().promise(job, offered);
          }
          admitting[0] = Jobs.NONE;
        });
    site.onArrival(
        job ->
            contracts
                .waitElsewhere(job)
                .ifPresent(
                    wait ->
                        site.alarm(
                                () ->
                                    site.runElsewhere(
                                        job,
                                        site.now() + wait,
                                        "left for an offer elsewhere",
                                        () -> {}))
                            .set(site.now())));
    site.onEnd(
        job ->
            account(job)
                .ifPresent(
                    account ->
                        account.close(
                            Objects.requireNonNull(holds.remove(job)),
                            site.now() - site.jobs().start(job))));
    site.onRemoval(
        job ->
            account(job)
                .ifPresent(account -> account.close(Objects.requireNonNull(holds.remove(job)), 0)));
  }

  private Optional<ClassAccount> account(int job) {
    return contracts.classOf(job) == ServiceClass.NONE
        ? Optional.empty()
        : Optional.of(accounts.get(contracts.classOf(job)));
  }

  private ClassAccount.Hold hold(int job) {
    Jobs jobs = site.jobs();
    int index = contracts.classOf(job);
    return new ClassAccount.Hold(
        contracts.classes().get(index).terms().budgetAt(contracts.promisedFrom(job)),
        customers.get(index).applyAsInt(job),
        jobs.cores(job),
        jobs.asked(job));
  }

  private Optional<String> decide(int job) {
    offered = Plan.NEVER;
    for (int index = contracts.classOf(job);
        index != ServiceClass.NONE;
        index = contracts.classOf(job)) {
      ServiceClass wanted = contracts.classes().get(index);
      Optional<String> objection = objection(job, index);
      if (objection.isEmpty()) {
        break;
      }
      if (wanted.rejects()) {
        contracts.refuse(job);
        return objection;
      }
      contracts.grant(job, wanted.below());
    }
    return Optional.empty();
  }

  private Optional<String> objection(int job, int index) {
    Optional<String> objection =
        accounts.get(index).objection(hold(job), site.jobs().requestedTime(job));
    if (objection.isPresent() || guaranteed.get(index).isEmpty()) {
      return objection;
    }
    long start = guarantees.orElseThrow().earliest(job);
    if (start > contracts.promisedFrom(job) + guaranteed.get(index).getAsLong()) {
      return Optional.of("its start could not be guaranteed");
    }
    offered = start;
    return Optional.empty();
  }
}
