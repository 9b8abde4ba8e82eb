package org.schedwright.model;

/** Hears how far a long task has come, and may stop it. */
@FunctionalInterface
public interface Progress {
  Progress NONE = fraction -> {};

  /**
   * Reports the part done, from 0 to 1.
   *
   * @throws CancellationException to stop the task
   */
  void report(double fraction);
}
