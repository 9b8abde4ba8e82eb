package org.schedwright.simulator;

import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.table.Field;

/**
 * A machine and its queue, as a policy step sees them. Plug-ins do not implement it.
 *
 * <p>Within one second: outlived predictions are corrected, jobs end in the order they started,
 * jobs arrive, alarms ring, and then there is one scheduling pass.
 */
public interface Site extends RunContext {
  /** A question about a waiting job, were some running jobs stopped. */
  @FunctionalInterface
  interface Hypothesis {
    boolean holds(int job, int[] victims);
  }

  /** What may hold a site's jobs back. */
  enum Holds {
    NOTHING,
    QUOTAS,
    ANYTHING
  }

  @Override
  Jobs jobs();

  Machine machine();

  int cores();

  /**
   * The cores that no job holds. On nodes, only {@link #fits} tells whether a job can have them.
   */
  int freeCores();

  /** True if there is room for a waiting job now. */
  boolean fits(int job);

  /** The same, were some running jobs stopped, or else suspended. */
  boolean fitsWithout(int job, int[] victims, boolean suspended);

  /** The job's place among the machine's partitions, or -1 if it is in none. */
  int partition(int job);

  /** Empty for one pool of cores that never closes. */
  Optional<Nodes> nodes();

  /** A new plan, which must be reset before use. */
  Plan plan();

  /**
   * The same, but it takes every job to run to its time limit, so it holds whatever was predicted.
   */
  Plan planByLimits();

  Contracts contracts();

  /** The one object of its kind in this run, for what all sites of a grid have in common. */
  <T> T shared(Class<T> kind, Supplier<T> maker);

  /**
   * Sets how jobs are put on nodes, in place of first fit.
   *
   * @param keepNodeCounts true if a job spans as many nodes as the log says, where it can
   */
  void placeBy(Placer placer, boolean keepNodeCounts);

  /**
   * Adds a figure about each waiting job, such as a part of its priority, to the queue's preview.
   */
  void describe(Field field, IntToDoubleFunction value);

  JobQueue queue();

  /** A live view. It is kept up only once a step has asked for it. */
  RunningJobs running();

  /** Asks about each new job. An answer is the reason to reject it. */
  void onAdmission(IntFunction<Optional<String>> objection);

  /** Tells of each job that has joined the queue, also when it was requeued. */
  void onArrival(IntConsumer hook);

  void onStart(IntConsumer hook);

  /** Tells of each job that has given up its cores, for whatever reason. */
  void onEnd(IntConsumer hook);

  /** Tells of each job that has left the queue without starting. */
  void onRemoval(IntConsumer hook);

  /** Tells of each running job that has outlived its prediction. */
  void onCorrection(IntConsumer hook);

  /** Tells when nodes have opened or closed. */
  void onNodeChange(Runnable hook);

  void onPass(Runnable hook);

  /** Takes part in a pass only if a job or timer has moved since it last did, and after a pause. */
  void onPass(long pause, Runnable hook);

  /** Holds back the jobs for which the test is false. The reason explains their wait. */
  void limit(String reason, IntPredicate allowed);

  /** The same, for a limit that depends on what runs, so that preemption can ask it beforehand. */
  void limit(String reason, IntPredicate allowed, Hypothesis allowedWithout);

  /**
   * A limit that treats jobs alike if they are {@linkplain JobQueue alike}, and that no start
   * loosens. It costs far less in a long queue.
   */
  void quota(String reason, IntPredicate allowed);

  /**
   * Says which figure of the limit with that reason holds a job back, for the story of its wait.
   */
  void explainLimit(String reason, IntFunction<Optional<BindingLimit>> binding);

  Holds holds();

  /**
   * For a walk that has met a job which is not allowed: the last one from there that is sure not to
   * be.
   */
  default int lastHeldLike(int job) {
    return holds() == Holds.ANYTHING ? job : queue().lastAlike(job);
  }

  /** Keeps the jobs that pass the test from being preempted. */
  void protect(IntPredicate test);

  boolean isProtected(int job);

  Alarm alarm(Runnable action);

  /** Runs the action at each multiple of the period, but only while jobs wait. */
  void every(long period, Runnable action);

  /** False while a limit holds the job back, or too many nodes are down for it. */
  boolean isAllowed(int job);

  /** The same, were some running jobs stopped. */
  boolean isAllowedWithout(int job, int[] victims);

  /** Starts a waiting job, which must fit. */
  void start(int job);

  /** Rejects a waiting job. */
  void reject(int job, String reason);

  /** Ends a running job now, as killed. */
  void kill(int job, String reason);

  /** Ends a running job now, as failed. */
  void fail(int job, String reason);

  /** Ends a running job's attempt now, and puts it at the back of the queue to start afresh. */
  void requeue(int job, String reason);

  /**
   * Halts a running job. It keeps its memory and its progress, and waits at the head of the queue
   * for the same nodes. That ends any walk of the queue.
   */
  void suspend(int job, String reason);

  /** Multiplies the time that a running job still needs. It is still killed at its limit. */
  void stretch(int job, double factor);

  /** Creates a job with the attributes of another. It arrives after the current hook. */
  int submit(int like, int cores, long runTime, long limit);
}
