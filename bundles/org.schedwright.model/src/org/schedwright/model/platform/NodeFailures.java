package org.schedwright.model.platform;

/**
 * Nodes fail at random. Both times are exponential, with means in milliseconds.
 *
 * @param meanUptime of one node; 0 if none fails
 * @param requeues how often one job starts afresh after losing a node, before it fails
 */
public record NodeFailures(long meanUptime, long meanRepair, int requeues) {
  public static final NodeFailures NONE = new NodeFailures(0, 0, 5);
}
