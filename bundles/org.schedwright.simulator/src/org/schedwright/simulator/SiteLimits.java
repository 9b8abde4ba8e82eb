package org.schedwright.simulator;

import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.schedwright.model.result.BindingLimit;

/** How one step holds jobs back, and another finds out. */
public interface SiteLimits {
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

  /** False while a limit holds the job back, or too many nodes are down for it. */
  boolean isAllowed(int job);

  /** The same, were some running jobs stopped. */
  boolean isAllowedWithout(int job, int[] victims);

  /**
   * For a walk that has met a job which is not allowed: the last one from there that is sure not to
   * be.
   */
  int lastHeldLike(int job);

  /** Keeps the jobs that pass the test from being preempted. */
  void protect(IntPredicate test);

  boolean isProtected(int job);
}
