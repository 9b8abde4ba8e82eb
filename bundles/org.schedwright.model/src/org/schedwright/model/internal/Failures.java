package org.schedwright.model.internal;

import org.schedwright.model.InputException;

/** Puts any failure into words for the user. */
public final class Failures {
  private Failures() {}

  public static String explain(Throwable failure) {
    if (failure instanceof InputException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof OutOfMemoryError) {
      return "There is not enough memory. Allow more, as in SCHEDWRIGHT_JAVA_OPTIONS=-Xmx8g.";
    }
    return "Schedwright or one of its plug-ins failed: " + failure + ".";
  }
}
