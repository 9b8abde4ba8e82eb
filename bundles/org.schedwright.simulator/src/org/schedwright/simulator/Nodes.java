package org.schedwright.simulator;

import java.util.BitSet;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;

/**
 * A machine's nodes, numbered from 0. The caller owns each set that it gets. Plug-ins do not
 * implement it.
 */
public interface Nodes {
  int count();

  /** A small number that a waiting job shares only with those that need the same of nodes. */
  int shape(int job);

  /** The nodes of the job's partition, within its reservation if it names one. */
  BitSet partition(int job);

  /** The nodes that suit the job and are known to stay open for it, were it to start then. */
  BitSet usable(int job, long start);

  /** The first end of a known closure after the time, or {@link Plan#NEVER}. */
  long nextOpening(long after);

  /** True if a running job is on any of them. */
  boolean runsOn(int job, BitSet some);

  /**
   * The place of the first {@link Site#running} job, from one on, that is on any of them, or else
   * the number of running jobs.
   */
  int nextOn(BitSet some, int from);

  /**
   * Where the job would go among some nodes, once so many of the {@link Site#running} jobs have
   * ended. Empty if it would not fit.
   */
  BitSet place(int job, BitSet among, int ended);

  /** False only if the job does not fit now on those nodes that pass the test. */
  boolean mayFit(int job, IntPredicate among);

  /**
   * A time before which the running jobs are not expected to make room for it among some nodes. It
   * may be past, or {@link Plan#NEVER}.
   */
  long soonest(int job, BitSet among);

  /** Starts a waiting job if it fits among some nodes now. */
  boolean start(int job, BitSet among);

  /** The nodes of a running job. */
  BitSet of(int job);

  /** Keeps waiting jobs off some nodes. The rule clears those from the set that it is given. */
  void confine(ObjIntConsumer<BitSet> rule);

  /**
   * Asks before a job is started on nodes that a backfill has chosen. If the answer is false, it
   * waits on.
   */
  void guard(BiPredicate<Integer, BitSet> mayStart);
}
