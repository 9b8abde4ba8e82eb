package org.schedwright.simulator;

import java.util.Map;
import java.util.random.RandomGenerator;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.PluginResults;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.internal.jobs.JobStates;
import org.schedwright.simulator.internal.site.CollectedResults;
import org.schedwright.simulator.internal.site.RunServices;

/**
 * A workload as plug-ins see it, with no simulation: its owner moves the clock and says when jobs
 * ran. It is for judging a predictor on a log's own history, or a formula on its jobs.
 */
public final class LogContext implements RunContext {
  private final JobTable workload;
  private final JobStates jobs;
  private final CollectedResults results = new CollectedResults();
  private final RunServices services;
  private long now;

  public LogContext(Plugins plugins, JobTable workload) {
    this.workload = workload;
    jobs = new JobStates(workload, Integer.MAX_VALUE);
    services = new RunServices(plugins, 1, results, Map.of());
  }

  /** The jobs that a replay would have, by arrival. */
  public int[] arrivalOrder() {
    return jobs.arrivalOrder();
  }

  public void advanceTo(long time) {
    now = time;
  }

  /** Makes known that a job started then, and ran to its end or its limit. */
  public void ran(int job, long start) {
    jobs.start[job] = start;
    jobs.end[job] = start + Math.min(jobs.run[job], jobs.limit[job]);
  }

  /** What a site makes of a predictor's answer: whole seconds, from one up to the limit. */
  public long expectation(int job, long guess) {
    return jobs.expectation(job, guess);
  }

  /** Takes in the columns and metrics that a plug-in will fill. */
  public void declare(Plugin plugin) {
    results.declare(plugin);
  }

  /** What the declared plug-ins have filled in. */
  public PluginResults finish() {
    return results.finish(workload.size());
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public JobFacts jobs() {
    return jobs;
  }

  @Override
  public RandomGenerator random(String purpose) {
    return services.random(purpose);
  }

  @Override
  public Results results() {
    return results;
  }

  @Override
  public Plugins plugins() {
    return services.plugins;
  }
}
