package org.schedwright.analysis;

/**
 * What a change means for one group of jobs. A group that loses jobs has gained nothing.
 *
 * @param dropped its dropped jobs, if they are more than before, and otherwise 0
 */
public record Stake(String group, Verdict verdict, double before, double after, long dropped) {
  public boolean gains() {
    return verdict == Verdict.BETTER;
  }

  public boolean loses() {
    return verdict == Verdict.WORSE || verdict == Verdict.DROPS_JOBS;
  }
}
