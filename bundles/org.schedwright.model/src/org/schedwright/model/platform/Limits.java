package org.schedwright.model.platform;

/** The most that some jobs may hold at once. 0 is no limit. */
public record Limits(int jobs, int cores, int gpus) {
  public static final Limits NONE = new Limits(0, 0, 0);
}
