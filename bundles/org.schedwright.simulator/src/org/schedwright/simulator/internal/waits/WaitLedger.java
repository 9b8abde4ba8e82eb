package org.schedwright.simulator.internal.waits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.Durations;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.result.WaitSplit;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.internal.site.Cluster;
import org.schedwright.simulator.internal.site.Observer;

/** Splits every job's wait by cause. */
public final class WaitLedger extends Observer {
  private final Map<WaitCause, int[]> seconds = new EnumMap<>(WaitCause.class);
  private final Map<BindingLimit, int[]> byLimit = new LinkedHashMap<>();
  private final List<Clerk> clerks = new ArrayList<>();
  private int jobs;

  @Override
  public void brokered(int job, long from, long to) {
    charge(job, WaitCause.BROKER, to - from);
  }

  @Override
  public void attach(Cluster site, JobTable workload) {
    jobs = workload.size();
    var clerk = new Clerk(site);
    clerks.add(clerk);
    site.onPass(clerk);
    site.onArrival(
        job ->
            site.heldBefore(job)
                .ifPresent(
                    held -> charge(site.origin(job), held.cause(), held.to() - held.from())));
    site.onStart(clerk::settle);
    site.onRemoval(clerk::settle);
  }

  private void charge(int job, WaitCause cause, long millis) {
    charge(seconds, job, cause, millis);
  }

  private <K> void charge(Map<K, int[]> columns, int job, K key, long millis) {
    if (job != Jobs.NONE && millis > 0) {
      int[] column = columns.computeIfAbsent(key, unseen -> new int[jobs]);
      if (job >= column.length) {
        column = Arrays.copyOf(column, ColumnBuilder.capacity(job));
        columns.put(key, column);
      }
      column[job] += (int) (millis / Durations.SECOND);
    }
  }

  /** Books a job's verdict at one site when that changes, or the job leaves the queue. */
  private final class Clerk implements Runnable {
    private final Cluster site;
    private final WaitJudge judge;
    private @Nullable WaitCause[] causes = {};
    private @Nullable BindingLimit[] limits = {};
    private long[] since = {};
    private long lastPass;

    Clerk(Cluster site) {
      this.site = site;
      judge = new WaitJudge(site);
    }

    @Override
    public void run() {
      lastPass = site.now();
      judge.judge(this::note, true);
    }

    private boolean note(int first, WaitCause cause) {
      int last = site.lastHeldLike(first);
      if (last >= causes.length) {
        causes = Arrays.copyOf(causes, ColumnBuilder.capacity(last));
        since = Arrays.copyOf(since, causes.length);
        limits = Arrays.copyOf(limits, causes.length);
      }
      BindingLimit limit = cause == WaitCause.LIMIT ? site.bindingLimit(first).orElse(null) : null;
      for (int job = first;
          causes[last] != cause || !Objects.equals(limits[last], limit);
          job = site.queue().after(job)) {
        settle(job);
        causes[job] = cause;
        limits[job] = limit;
        since[job] = site.now();
      }
      return true;
    }

    void settle(int job) {
      settle(job, site.now());
    }

    private void settle(int job, long until) {
      WaitCause cause = job < causes.length ? causes[job] : null;
      if (cause != null) {
        charge(site.origin(job), cause, until - since[job]);
        BindingLimit limit = limits[job];
        if (limit != null) {
          charge(byLimit, site.origin(job), limit, until - since[job]);
        }
        causes[job] = null;
      }
    }
  }

  public WaitSplit split() {
    clerks.forEach(
        clerk ->
            IntStream.range(0, clerk.causes.length)
                .forEach(job -> clerk.settle(job, clerk.lastPass)));
    return new WaitSplit(seconds, byLimit);
  }
}
