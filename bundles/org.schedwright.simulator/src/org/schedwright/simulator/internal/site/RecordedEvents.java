package org.schedwright.simulator.internal.site;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.schedwright.model.platform.Association;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.InitialState;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.internal.jobs.JobStates;

/** What no policy decides: the state in which a run begins, and users' cancellations. */
public final class RecordedEvents {
  public static final String BEFORE_WINDOW = "the time window has not opened";
  private static final String CANCELLED = "cancelled by its user";

  private RecordedEvents() {}

  /** The machine, with its users charged for what they had used when the run begins. */
  public static Machine withUsage(Simulation simulation) {
    List<Association> entries = new ArrayList<>(simulation.machine().associations());
    for (InitialState.Usage used : simulation.state().map(InitialState::usage).orElse(List.of())) {
      Association known =
          entries.stream()
              .filter(
                  entry ->
                      entry.isUser()
                          && entry.name().equals(used.user())
                          && entry.parent().equals(used.account()))
              .findFirst()
              .orElse(new Association(used.user(), used.account(), true, 1, 0, Limits.NONE));
      if (!entries.contains(known)) {
        entries.add(known);
      }
      entries.set(entries.indexOf(known), known.withUsage(known.usage() + used.coreSeconds()));
    }
    return simulation.machine().withAssociations(List.copyOf(entries));
  }

  static void install(Cluster site, JobStates jobs, Simulation simulation) {
    JobTable workload = simulation.workload();
    simulation.state().ifPresent(state -> carry(site, jobs, state));
    if (workload.has(JobFields.WITHDRAWN)) {
      at(
          site,
          workload.longs(JobFields.WITHDRAWN),
          Long.MAX_VALUE,
          job -> {
            if (jobs.isRunning(job)) {
              site.kill(job, CANCELLED);
            } else if (jobs.fate[job] == null) {
              site.remove(job, new Fate(Outcome.KILLED, CANCELLED + " while it waited"));
            }
          });
    }
  }

  /**
   * Until the run's first moment, jobs start as the state has it, if they fit, and the policy
   * starts none.
   */
  private static void carry(Cluster site, JobStates jobs, InitialState state) {
    long opening = state.time();
    site.quota(BEFORE_WINDOW, job -> site.now() >= opening);
    site.alarm(() -> {}).set(opening);
    at(
        site,
        state.starts(),
        opening,
        job -> {
          if (jobs.fate[job] == null && !jobs.isRunning(job) && site.fits(job)) {
            site.start(job);
          }
        });
  }

  private static void at(Cluster site, LongColumn times, long before, IntConsumer action) {
    site.onArrival(
        job -> {
          if (!times.isMissing(job) && times.get(job) < before) {
            site.alarm(() -> action.accept(job)).set(times.get(job));
          }
        });
  }
}
