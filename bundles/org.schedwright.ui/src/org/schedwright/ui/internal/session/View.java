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
  GRID,
  SWEEP,
  EDITOR,
  COMPARISON,
  JOBS,
  WHY,
  PREDICTORS,
  OBJECTIVES,
  SITES,
  PROBLEMS,
  WHAT_IF,
  DETAILS;

  /** Its name in the application model. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace("_", "");
  }
}
