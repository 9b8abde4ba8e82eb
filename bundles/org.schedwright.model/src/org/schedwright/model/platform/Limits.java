package org.schedwright.model.platform;

/**
 * The most that some jobs may hold at once. 0 is no limit, and {@link #NOTHING} a limit of zero.
 */
public record Limits(int jobs, int cores, int gpus) {
  public static final int NOTHING = -1;
  public static final Limits NONE = new Limits(0, 0, 0);

  /** Each of these that the others do not replace. */
  public Limits unless(Limits others) {
    return new Limits(
        others.jobs == 0 ? jobs : 0, others.cores == 0 ? cores : 0, others.gpus == 0 ? gpus : 0);
  }
}
