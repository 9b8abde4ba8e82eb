package org.schedwright.model.platform;

import java.util.Locale;

/** The life cycle of a grid job, with gLite's names. */
public enum JobState {
  SUBMITTED("The broker has not accepted it yet."),
  WAITING("It is accepted, and has no site yet."),
  READY("It is matched, and on its way to the site."),
  SCHEDULED("It is in the site's queue."),
  RUNNING("It runs."),
  DONE("It has ended, and its output has not been fetched."),
  FAILED("An attempt has failed."),
  CLEARED("Its output has been fetched."),
  ABORTED("The system gave it up."),
  CANCELLED("Its user gave it up.");

  private final String help;

  JobState(String help) {
    this.help = help;
  }

  public String label() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }

  public String help() {
    return help;
  }

  public boolean isSuccess() {
    return this == DONE || this == CLEARED;
  }

  /** True once the job will not run again. */
  public boolean isOver() {
    return isSuccess() || this == ABORTED || this == CANCELLED;
  }
}
