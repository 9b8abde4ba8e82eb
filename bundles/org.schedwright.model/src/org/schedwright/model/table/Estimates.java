package org.schedwright.model.table;

/** The columns in which a predictor's answers are kept. */
public final class Estimates {
  public static final Field PREDICTED =
      new Field(
          "predictedRun",
          "Predicted run time",
          Unit.DURATION,
          "What was expected when the job arrived.");

  /**
   * A predictor that gives an interval declares these two, and aims to cover {@link #COVERAGE} of
   * the jobs.
   */
  public static final Field LOW =
      new Field(
          "predictedLow",
          "Predicted at least",
          Unit.DURATION,
          "The lower end of the predictor's 90% interval.");

  public static final Field HIGH =
      new Field(
          "predictedHigh",
          "Predicted at most",
          Unit.DURATION,
          "The upper end of the predictor's 90% interval.");

  public static final double COVERAGE = 0.9;

  /** In an explanation: the number of an earlier job, which is shown as its id. */
  public static final Field CASE =
      new Field("case", "Job", Unit.IDENTIFIER, "An earlier job that the prediction rests on.");

  private Estimates() {}
}
