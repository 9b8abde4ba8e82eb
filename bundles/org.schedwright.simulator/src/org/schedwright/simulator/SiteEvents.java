package org.schedwright.simulator;

import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * What a step can hear of. Within one second: outlived predictions are corrected, jobs end in the
 * order they started, jobs arrive, alarms ring, and then there is one scheduling pass.
 */
public interface SiteEvents {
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

  Alarm alarm(Runnable action);

  /** Runs the action at each multiple of the period, but only while jobs wait. */
  void every(long period, Runnable action);
}
