package org.schedwright.policies.internal.limits;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/** Caps what the running jobs of each holder, such as a user, have together. */
final class Quota {
  static final int NOBODY = -1;

  /** Who holds each job, and within which limits. Holders count from 0. */
  interface Holders {
    int of(int job);

    Limits limits(int holder, int job);

    /** One of its limits, with whose it is. Empty where the name of the quota says all. */
    default Optional<BindingLimit> describe(int job, Cap.Measure measure, int most) {
      return Optional.empty();
    }

    /**
     * True while the limits are lifted, or for a job that runs whatever its size while its holder
     * has no other.
     */
    default boolean exempts(boolean alone) {
      return false;
    }
  }

  private final Jobs jobs;
  private final IntToDoubleFunction gpus;
  private final Holders holders;

  /** Per holder: jobs, cores and GPUs. */
  private long[] held = {};

  private Quota(Site site, Holders holders) {
    this.holders = holders;
    jobs = site.jobs();
    gpus = jobs.numbers(JobFields.GPUS, 0);
  }

  /** A job that exceeds a limit by itself is rejected. */
  static void install(Site site, String name, Holders holders) {
    var quota = new Quota(site, holders);
    site.onAdmission(
        job -> quota.allows(job, 0) ? Optional.empty() : Optional.of("larger than the " + name));
    site.quota(name, job -> quota.allows(job, 1));
    site.explainLimit(name, quota::binding);
    site.onStart(job -> quota.add(job, 1));
    site.onEnd(job -> quota.add(job, -1));
  }

  static void install(
      Site site, String name, IntUnaryOperator holder, IntFunction<Limits> limitsOfJob) {
    install(
        site,
        name,
        new Holders() {
          @Override
          public int of(int job) {
            return holder.applyAsInt(job);
          }

          @Override
          public Limits limits(int unused, int job) {
            return limitsOfJob.apply(job);
          }
        });
  }

  private int slot(int holder) {
    if (3 * holder >= held.length) {
      held = Arrays.copyOf(held, 3 * ColumnBuilder.capacity(holder));
    }
    return 3 * holder;
  }

  /** With {@code others} at 1, running jobs count too. */
  private boolean allows(int job, int others) {
    int holder = holders.of(job);
    if (holder == NOBODY) {
      return true;
    }
    Limits limits = holders.limits(holder, job);
    int at = slot(holder);
    return holders.exempts(others * held[at] == 0)
        || !(exceeds(others * held[at] + 1, limits.jobs())
            || exceeds(others * held[at + 1] + jobs.cores(job), limits.cores())
            || limits.gpus() != 0
                && exceeds(others * held[at + 2] + (long) gpus.applyAsDouble(job), limits.gpus()));
  }

  private Optional<BindingLimit> binding(int job) {
    if (allows(job, 1)) {
      return Optional.empty();
    }
    Limits limits = holders.limits(holders.of(job), job);
    int at = slot(holders.of(job));
    if (exceeds(held[at] + 1, limits.jobs())) {
      return holders.describe(job, Cap.Measure.JOBS, limits.jobs());
    }
    return exceeds(held[at + 1] + jobs.cores(job), limits.cores())
        ? holders.describe(job, Cap.Measure.CORES, limits.cores())
        : holders.describe(job, Cap.Measure.GPUS, limits.gpus());
  }

  private static boolean exceeds(long amount, int limit) {
    return limit != 0 && amount > Math.max(0, limit);
  }

  private void add(int job, int sign) {
    int holder = holders.of(job);
    if (holder != NOBODY) {
      int at = slot(holder);
      held[at] += sign;
      held[at + 1] += (long) sign * jobs.cores(job);
      held[at + 2] += sign * (long) gpus.applyAsDouble(job);
    }
  }
}
