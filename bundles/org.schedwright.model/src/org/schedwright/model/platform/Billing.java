package org.schedwright.model.platform;

/**
 * What a partition charges for each unit of time.
 *
 * @param memory for a GiB
 * @param largest true if only the dearest of a job's resources is charged
 */
public record Billing(double core, double memory, double gpu, double node, boolean largest) {
  public static final Billing CORES = new Billing(1, 0, 0, 0, false);

  public double of(double cores, double bytes, double gpus, double nodes) {
    double ofMemory = memory * bytes / (1 << 30);
    return largest
        ? Math.max(Math.max(core * cores, ofMemory), Math.max(gpu * gpus, node * nodes))
        : core * cores + ofMemory + gpu * gpus + node * nodes;
  }
}
