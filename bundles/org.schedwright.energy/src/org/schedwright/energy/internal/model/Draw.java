package org.schedwright.energy.internal.model;

import org.schedwright.model.InputException;

/**
 * The watts of one kind of node, before the PUE. On a pool, a node is a core.
 *
 * @param hourly what a node's hardware costs for an hour
 * @param followsUse false if a job draws the same whatever it does
 */
public record Draw(
    String name,
    int nodes,
    int cores,
    int gpus,
    double off,
    double idle,
    double busy,
    double gpuIdle,
    double gpu,
    double hourly,
    boolean followsUse) {
  static final double ASSUMED_IDLE = 4;
  static final double ASSUMED_BUSY = 10;
  static final double ASSUMED_GPU_IDLE = 50;
  static final double ASSUMED_GPU = 300;

  /** Of a whole node with its GPUs. */
  public double resting() {
    return idle + gpus * gpuIdle;
  }

  /** What some of its cores and GPUs draw at rest. */
  public double resting(double heldCores, double heldGpus) {
    return heldCores / cores * idle + heldGpus * gpuIdle;
  }

  /** What they draw on top of that. Use is from 0 to 1. */
  public double working(double heldCores, double coreUse, double heldGpus, double gpuUse) {
    return heldCores / cores * (busy - idle) * (followsUse ? coreUse : 1)
        + heldGpus * (gpu - gpuIdle) * (followsUse ? gpuUse : 1);
  }

  void check() {
    String where = name.isEmpty() ? "The watts" : "The watts of " + name;
    if (busy < idle || gpu < gpuIdle) {
      throw new InputException(
          where
              + " contradict each other: "
              + (busy < idle ? "idle is above busy" : "an idle GPU is above a busy one")
              + ".");
    }
    if (off > resting()) {
      throw new InputException(where + " contradict each other: off is above idle.");
    }
  }
}
