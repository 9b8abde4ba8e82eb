package org.schedwright.ui.internal.session;

/** The views that other views lead to. */
public enum View {
  STUDY,
  ANSWER,
  COMPARISON,
  SCHEDULE,
  DEBUGGER,
  SWEEP,
  EDITOR,
  JOBS,
  WHY,
  WHAT_IF,
  DETAILS
}
