package org.schedwright.grid.internal.simulation;

import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.simulator.GridSite;

/** A site's load as it is, and as it was last published. */
final class SiteReport implements GridSite {
  /** The mean run time rests on about so many of the latest jobs. */
  private static final int RUNS_KEPT = 1000;

  /**
   * Work is in core-milliseconds. Expected ends count from the grid's opening, and are weighted by
   * cores.
   */
  private static final class Counts {
    private int waitingJobs;
    private long waitingCores;
    private double waitingWork;
    private int runningJobs;
    private int usedCores;
    private double expectedEnds;

    void addWaiting(int sign, int cores, long expected) {
      waitingJobs += sign;
      waitingCores += (long) sign * cores;
      waitingWork += (double) sign * cores * expected;
    }
  }

  private final GridLayout.Member site;
  private final int cores;
  private final LongSupplier elapsed;
  private final IntPredicate hasData;
  private final Counts live = new Counts();
  private final Counts published = new Counts();
  final double[] loads = new double[ResourceItem.values().length];
  private int freeCores;
  private double meanRun = Durations.HOUR;
  private double publishedRun;
  private double responseTime;
  private int runs;

  SiteReport(GridLayout.Member site, LongSupplier elapsed, IntPredicate hasData) {
    this.site = site;
    this.elapsed = elapsed;
    this.hasData = hasData;
    cores = site.machine().cores();
    publish(cores);
  }

  void waiting(int sign, int jobCores, long expected) {
    live.addWaiting(sign, jobCores, Math.round(expected / speed()));
  }

  void running(int sign, int jobCores, long expectedEnd) {
    live.runningJobs += sign;
    live.usedCores += sign * jobCores;
    live.expectedEnds += (double) sign * jobCores * expectedEnd;
  }

  void ran(long millis) {
    runs = Math.min(RUNS_KEPT, runs + 1);
    meanRun += (millis - meanRun) / runs;
  }

  /** What the broker itself knows before the next publication. */
  void expect(int jobCores, long expected) {
    published.addWaiting(1, jobCores, Math.round(expected / speed()));
    estimate();
  }

  void publish(int free) {
    published.waitingJobs = live.waitingJobs;
    published.waitingCores = live.waitingCores;
    published.waitingWork = live.waitingWork;
    published.runningJobs = live.runningJobs;
    published.usedCores = live.usedCores;
    published.expectedEnds = live.expectedEnds;
    publishedRun = meanRun;
    freeCores = free;
    estimate();
  }

  private void estimate() {
    responseTime =
        freeCores > published.waitingCores
            ? 0
            : Math.ceil((double) published.waitingCores / cores + 1) * publishedRun;
  }

  @Override
  public String name() {
    return site.name();
  }

  @Override
  public int cores() {
    return cores;
  }

  @Override
  public double speed() {
    return site.speed();
  }

  @Override
  public double bandwidth() {
    return site.bandwidth();
  }

  @Override
  public int freeCores() {
    return freeCores;
  }

  @Override
  public int runningJobs() {
    return published.runningJobs;
  }

  @Override
  public int waitingJobs() {
    return published.waitingJobs;
  }

  @Override
  public long waitingCores() {
    return published.waitingCores;
  }

  @Override
  public double responseTime() {
    return responseTime;
  }

  /**
   * All waiting work must be done, and as large a part of the running work as of the cores is
   * lacking.
   */
  @Override
  public double startDelay(int jobCores) {
    double lacking = published.waitingCores + jobCores - freeCores;
    if (lacking <= 0) {
      return 0;
    }
    double running =
        Math.max(0, published.expectedEnds - (double) published.usedCores * elapsed.getAsLong());
    return Math.max(
        Durations.SECOND, (published.waitingWork + running * Math.min(1, lacking / cores)) / cores);
  }

  @Override
  public double load(ResourceItem item) {
    return loads[item.ordinal()];
  }

  @Override
  public boolean hasDataOf(int job) {
    return hasData.test(job);
  }
}
