package org.schedwright.simulator;

/**
 * A timer. When it rings, its action runs and a scheduling pass follows. Plug-ins do not implement
 * it.
 */
public interface Alarm {
  /** Rings once, at this time rounded up to a second, in place of any time set before. */
  void set(long time);

  void cancel();
}
