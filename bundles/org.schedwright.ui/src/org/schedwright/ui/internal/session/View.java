package org.schedwright.ui.internal.session;

import java.util.Locale;

/** The window's views. */
public enum View {
  STUDY,
  OVERVIEW,
  UTILISATION,
  WAITING,
  SCHEDULE,
  FIDELITY,
  PREDICTION,
  SLA,
  SWEEP,
  EDITOR,
  COMPARISON,
  JOBS,
  WHY,
  PREDICTORS,
  OBJECTIVES,
  PROBLEMS,
  WHAT_IF,
  DETAILS;

  /** Its name in the application model. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace("_", "");
  }
}
