package org.schedwright.learning.internal.replay;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.schedwright.model.result.WaitCause;
import org.schedwright.simulator.JobSource;
import org.schedwright.simulator.Jobs;

/**
 * Sends each job once its hold is over and the job that it follows has left. Its wait counts from
 * its own time.
 */
public final class HeldJobs implements JobSource {
  private record Due(long time, int job) {}

  private final JobSource source;
  private final long[] holds;
  private final int[] parents;
  private final long[] sent;
  private final BitSet gone;
  private final BitSet followed = new BitSet();
  private final Map<Integer, List<Integer>> children = new HashMap<>();
  private final PriorityQueue<Due> due =
      new PriorityQueue<>(Comparator.comparingLong(Due::time).thenComparingInt(Due::job));

  /** The arrays are by job. Parents must be jobs that will be sent. */
  public HeldJobs(JobSource source, long[] holds, int[] parents) {
    this.source = source;
    this.holds = holds;
    this.parents = parents;
    sent = new long[holds.length];
    gone = new BitSet(holds.length);
  }

  @Override
  public long next() {
    // No job can be released before its own time, so those up to the next release are taken in.
    while (source.next() != NEVER && (due.isEmpty() || source.next() <= due.element().time)) {
      long time = source.next();
      int job = source.take();
      sent[job] = time;
      if (parents[job] == Jobs.NONE || gone.get(parents[job])) {
        due.add(new Due(time + holds[job], job));
      } else {
        children.computeIfAbsent(parents[job], unseen -> new ArrayList<>()).add(job);
      }
    }
    return due.isEmpty() ? NEVER : due.element().time;
  }

  @Override
  public int take() {
    return due.remove().job;
  }

  @Override
  public long waitsSince(int job, long now) {
    return Math.min(now, sent[job]);
  }

  @Override
  public WaitCause heldFor(int job) {
    return followed.get(job) ? WaitCause.FOLLOWING : WaitCause.UNEXPLAINED;
  }

  @Override
  public void started(int job, long now) {
    source.started(job, now);
  }

  @Override
  public void left(int job, long now) {
    gone.set(job);
    for (int child : Objects.requireNonNullElse(children.remove(job), List.<Integer>of())) {
      followed.set(child, now > sent[child] + holds[child]);
      due.add(new Due(Math.max(now, sent[child] + holds[child]), child));
    }
    source.left(job, now);
  }
}
