package org.schedwright.model.result;

import java.util.Locale;

/** How an attempt ended. Every job has one. */
public enum Outcome {
  COMPLETED,
  KILLED,
  FAILED,
  REJECTED,
  NOT_REPLAYED,

  /** Only in the record: it had not ended when the log was written. */
  RUNNING,
  /** Only an earlier attempt ends this way. */
  SUSPENDED;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
