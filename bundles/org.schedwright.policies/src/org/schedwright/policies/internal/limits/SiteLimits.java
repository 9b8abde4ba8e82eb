package org.schedwright.policies.internal.limits;

import java.util.function.IntUnaryOperator;
import org.schedwright.model.platform.AccountTree;
import org.schedwright.model.platform.Association;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.Qos;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.policies.internal.priority.Accounts;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Enforces the limits that the platform gives its accounts, users and qualities of service. */
public final class SiteLimits extends AbstractPlugin implements Step {
  public SiteLimits() {
    super(
        "site-limits",
        "The platform's limits",
        "Enforces the limits of the platform's accounts, users and QOS. A QOS's limit replaces an account's or user's of the same kind.");
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    var accounts = new Accounts(site);
    Machine machine = site.machine();
    if (machine.associations().stream()
        .anyMatch(entry -> !entry.limits().equals(Limits.NONE) || entry.maxJobs() != 0)) {
      Quota.install(
          site,
          "limit of its user or account",
          new Quota.Holders() {
            @Override
            public int of(int job) {
              return accounts.entry(job);
            }

            @Override
            public Limits limits(int entry, int job) {
              Qos qos = accounts.qos(job);
              Association own = accounts.tree.get(entry);
              Limits limits =
                  qos.total().equals(Limits.NONE) ? own.limits() : own.limits().unless(qos.total());
              boolean binds =
                  own.maxJobs() != 0
                      && qos.perUser().jobs() == 0
                      && (limits.jobs() == 0 || own.maxJobs() < limits.jobs());
              return binds ? new Limits(own.maxJobs(), limits.cores(), limits.gpus()) : limits;
            }

            @Override
            public int above(int entry) {
              return entry == AccountTree.ROOT ? Quota.NOBODY : accounts.tree.parent(entry);
            }
          });
    }
    IntUnaryOperator users = site.jobs().codes(JobFields.USER);
    for (Qos qos : machine.qos()) {
      if (!qos.total().equals(Limits.NONE)) {
        Quota.install(
            site,
            "limit of its QOS",
            job -> accounts.qos(job) == qos ? 0 : Quota.NOBODY,
            job -> qos.total());
      }
      if (!qos.perUser().equals(Limits.NONE)) {
        Quota.install(
            site,
            "limit of its QOS per user",
            job -> accounts.qos(job) == qos ? users.applyAsInt(job) : Quota.NOBODY,
            job -> qos.perUser());
      }
    }
  }
}
