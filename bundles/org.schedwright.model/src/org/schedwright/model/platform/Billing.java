package org.schedwright.model.platform;

/**
 * What a partition charges for each unit of time.
 *
 * @param memory for a GiB
 * @param largest true if only the dearest of a job's resources is charged
 * @param gpusBesides true if its GPUs are then charged on top of the dearest of the others
 */
public record Billing(
    double core, double memory, double gpu, double node, boolean largest, boolean gpusBesides) {
  public static final Billing CORES = new Billing(1, 0, 0, 0, false, false);

  public double of(double cores, double bytes, double gpus, double nodes) {
    double ofMemory = memory * bytes / (1 << 30);
    double dearest = Math.max(Math.max(core * cores, ofMemory), node * nodes);
    if (!largest) {
      return core * cores + ofMemory + gpu * gpus + node * nodes;
    }
    return gpusBesides ? dearest + gpu * gpus : Math.max(dearest, gpu * gpus);
  }
}
