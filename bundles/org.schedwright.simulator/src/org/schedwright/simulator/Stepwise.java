package org.schedwright.simulator;

import org.schedwright.model.result.Schedule;

/**
 * A run that its caller advances, and whose jobs the caller may start between the steps. That is
 * how a policy outside the product, such as one in Python, takes part. Plug-ins do not implement
 * it.
 */
public interface Stepwise {
  /** Its hooks may be added before the first step. */
  Site site();

  /**
   * Goes on to the next instant with events, through the policy's own pass. False once the run is
   * over.
   */
  boolean next();

  /** Once, after the last step. */
  Schedule schedule();
}
