package org.schedwright.simulator;

import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/**
 * A machine and its queue, as a policy step sees them. Plug-ins do not implement it.
 *
 * <p>Within one second: outlived predictions are corrected, jobs end in the order they started,
 * jobs arrive, alarms ring, and then there is one scheduling pass.
 */
public interface Site extends RunContext {
  @Override
  Jobs jobs();

  int cores();

  int freeCores();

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

  /** Tells of each running job that has outlived its prediction. */
  void onCorrection(IntConsumer hook);

  void onPass(Runnable hook);

  /** Holds back the jobs for which the test is false. */
  void limit(IntPredicate allowed);

  Alarm alarm(Runnable action);

  /** Runs the action at each multiple of the period, but only while jobs wait. */
  void every(long period, Runnable action);

  /** False while a limit holds the job back. */
  boolean isAllowed(int job);

  /** Starts a waiting job, which must fit the free cores. */
  void start(int job);

  /** Rejects a waiting job. */
  void reject(int job, String reason);

  /** Ends a running job now, as killed. */
  void kill(int job, String reason);

  /** Ends a running job now, as failed. */
  void fail(int job, String reason);

  /** Ends a running job's attempt now, and puts it at the back of the queue to start afresh. */
  void requeue(int job, String reason);

  /** Multiplies the time that a running job still needs. It is still killed at its limit. */
  void stretch(int job, double factor);

  /** Creates a job with the attributes of another. It arrives after the current hook. */
  int submit(int like, int cores, long runTime, long limit);
}
