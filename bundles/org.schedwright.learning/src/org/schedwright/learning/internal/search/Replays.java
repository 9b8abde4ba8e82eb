package org.schedwright.learning.internal.search;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.schedwright.learning.internal.audit.Chains;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.replay.HeldJobs;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.JobSource;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Simulator;

/** Replays models of a site against its record, within a budget that depends on the log alone. */
final class Replays {
  /**
   * All replays together handle about so many jobs. One that joins a deep queue counts for more.
   */
  private static final long BUDGET = 1_200_000;

  private static final int MOST = 120;
  private static final int FEWEST = 22;

  private static final class Runaway extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final Plugins plugins;
  private final History history;
  private final double share;
  private final Progress progress;
  private final double[] recorded;
  private final AtomicInteger made = new AtomicInteger();
  private final AtomicLong work = new AtomicLong();
  private final Map<Premises, int[]> chains = new ConcurrentHashMap<>();

  /** It may spend a part of the budget. */
  Replays(Plugins plugins, History history, double share, Progress progress) {
    this.share = share;
    this.plugins = plugins;
    this.history = history;
    this.progress = progress;
    recorded = Rows.values(history.byArrival, history::waited);
    Arrays.parallelPrefix(recorded, Double::sum);
  }

  /** About how many more there may be. */
  int left() {
    long each = 1 + work.get() / Math.max(1, made.get());
    return (int)
        Math.min(
            share * MOST - made.get(),
            Math.max(share * FEWEST - made.get(), (share * BUDGET - work.get()) / each));
  }

  /** It only lets the user cancel, and says how much of the budget is spent. */
  Progress progress() {
    return part -> progress.report(made.get() / (made.get() + Math.max(0, left()) + 6.0));
  }

  Fit of(Model model) {
    return of(model, new long[history.jobs.size()]);
  }

  List<Fit> of(List<Model> models) {
    Fit[] fits = new Fit[models.size()];
    Parallel.run(fits.length, Parallel.cores(), i -> fits[i] = of(models.get(i)));
    return List.of(fits);
  }

  Fit of(Model model, long[] holds) {
    return fit(model, history.jobs, holds, !model.rules().isEmpty());
  }

  /** Of the log's jobs with other run times. */
  Fit of(Model model, JobTable jobs) {
    return fit(model, jobs, new long[jobs.size()], true);
  }

  /** It is never given up. */
  Fit whole(Model model) {
    return fit(model, history.jobs, new long[history.jobs.size()], false);
  }

  private Fit fit(Model model, JobTable jobs, long[] holds, boolean mayGiveUp) {
    try {
      return Fit.of(schedule(model, jobs, holds, mayGiveUp));
    } catch (Runaway e) {
      return Fit.HOPELESS;
    }
  }

  private Schedule schedule(Model model, JobTable jobs, long[] holds, boolean mayGiveUp) {
    made.incrementAndGet();
    int[] parents = new int[holds.length];
    Arrays.fill(parents, Jobs.NONE);
    if (model.own().has(Premises.CHAINS)) {
      int[] found =
          chains.computeIfAbsent(
              model.premises(history.jobs), premises -> Chains.parents(history, premises));
      Arrays.setAll(
          parents,
          job ->
              found[job] != Jobs.NONE && history.cores(found[job]) <= model.machine().cores()
                  ? found[job]
                  : Jobs.NONE);
    }
    var simulation =
        new Simulation(
                plugins, jobs, model.learnedMachine(history.jobs), model.learnedPolicy(plugins), 1)
            .fedBy(source -> new HeldJobs(source, holds, parents));
    return Simulator.run(
        simulation.fedBy(source -> new Guard(source, model, mayGiveUp)), progress());
  }

  /**
   * Counts a replay's work, and gives it up once its jobs have waited far longer than in the
   * record.
   */
  private final class Guard implements JobSource {
    private final JobSource source;
    private final boolean mayGiveUp;

    /** So many waiting jobs double the cost of an event. */
    private final int deep;

    /** What a job costs in an empty queue, against one under EASY. */
    private final int weight;

    private final BitSet started = new BitSet();
    private int taken;
    private long waiting;
    private long last;
    private double waited;

    Guard(JobSource source, Model model, boolean mayGiveUp) {
      this.source = source;
      this.mayGiveUp = mayGiveUp;
      boolean costly =
          model.own().has("formula")
              || model.own().has("conservative")
              || model.policy().steps().stream().anyMatch(step -> step.id().equals("multifactor"));
      deep = costly ? 25 : 300;
      weight = costly ? 4 : 1;
    }

    @Override
    public long next() {
      return source.next();
    }

    @Override
    public int take() {
      if (mayGiveUp
          && waited
              > 2 * recorded[Math.min(taken, recorded.length - 1)] + 0.05 * history.totalWait) {
        throw new Runaway();
      }
      if (++taken % 256 == 0) {
        work.addAndGet(256 * weight + 256 * waiting / deep);
      }
      return source.take();
    }

    @Override
    public long waitsSince(int job, long now) {
      count(now, 1);
      return source.waitsSince(job, now);
    }

    @Override
    public void started(int job, long now) {
      count(now, started.get(job) ? 0 : -1);
      started.set(job);
    }

    private void count(long now, int change) {
      waited += (double) waiting * (now - last);
      last = now;
      waiting += change;
    }

    @Override
    public void left(int job, long now) {
      started(job, now);
      source.left(job, now);
    }
  }
}
