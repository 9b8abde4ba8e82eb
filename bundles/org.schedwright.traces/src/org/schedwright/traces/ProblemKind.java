package org.schedwright.traces;

/**
 * Something that can be wrong with a log.
 *
 * @param id stable; the {@code kind} in reports
 * @param description what was found, and what was done about it
 */
public record ProblemKind(String id, String description) {
  public static final ProblemKind DAMAGED =
      new ProblemKind(
          "damaged-line",
          "The line is damaged or cut off, so that it is no record. It was skipped.");
  public static final ProblemKind UNREADABLE_VALUE =
      new ProblemKind(
          "unreadable-value",
          "A limit, size or other detail cannot be read. The job is kept, with that value"
              + " unknown.");
  public static final ProblemKind UNKNOWN_STATE =
      new ProblemKind(
          "unknown-state",
          "The job's state is not a known one. The job is kept, with its state unknown.");
  public static final ProblemKind NO_SUBMIT =
      new ProblemKind(
          "no-submit-time", "The job has no submit time. It is kept, but cannot be replayed.");
  public static final ProblemKind NO_RUN =
      new ProblemKind(
          "no-run-time",
          "The job never ran, or ran for under a second. It is kept, but not replayed.");
  public static final ProblemKind NO_CORES =
      new ProblemKind("no-cores", "The job has no core count. It is kept, but cannot be replayed.");
  public static final ProblemKind NO_LIMIT =
      new ProblemKind(
          "no-time-limit", "The job has no time limit. A replay uses its run time instead.");
  public static final ProblemKind OVERRAN =
      new ProblemKind(
          "ran-past-limit", "The job ran past its time limit. A replay kills it at the limit.");
}
