package org.schedwright.simulator;

import java.util.function.IntUnaryOperator;

/**
 * The rank of each job's class of service, by the workload's numbers. A feature that has classes
 * shares it with a run.
 */
public record ServiceRanks(IntUnaryOperator ranks) {
  public static IntUnaryOperator at(SiteView site) {
    IntUnaryOperator ranks =
        site.shared(ServiceRanks.class, () -> new ServiceRanks(job -> 0)).ranks;
    return job -> ranks.applyAsInt(site.jobs().origin(job));
  }
}
