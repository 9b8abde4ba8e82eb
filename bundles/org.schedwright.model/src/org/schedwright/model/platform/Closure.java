package org.schedwright.model.platform;

import java.util.Set;

/**
 * A time during which some nodes take no jobs. On a pool, read cores for nodes.
 *
 * @param group the node group; empty for the whole machine
 * @param first the place of the first node in that, from 1; 0 leaves the choice to the site
 * @param count 0 for all nodes
 * @param openTo the users and accounts that may still run there
 * @param cores how many of each node a reservation keeps; 0 for all
 */
public record Closure(
    Kind kind,
    String name,
    String group,
    int first,
    int count,
    long from,
    long to,
    Set<String> openTo,
    int cores) {
  /** Of whole nodes. */
  public Closure(
      Kind kind,
      String name,
      String group,
      int first,
      int count,
      long from,
      long to,
      Set<String> openTo) {
    this(kind, name, group, first, count, from, to, openTo, 0);
  }

  /** The start of a closure that has always been in force. */
  public static final long EVER = Long.MIN_VALUE;

  /** The end of one that lasts. */
  public static final long NEVER = Long.MAX_VALUE;

  /** What stands in {@link #openTo} for the jobs that name a reservation in the log. */
  public static String booking(String reservation) {
    return "reservation:" + reservation;
  }

  /** Why the nodes are closed. */
  public enum Kind {
    MAINTENANCE,
    RESERVATION,
    /** The nodes are not installed. */
    ABSENT,
    /** The nodes fail, and their jobs with them. */
    FAILURE,
    /** The nodes finish their jobs and take no more. */
    DRAIN;

    /**
     * True if the scheduler knows of it beforehand, and so starts no job that would run into it.
     */
    public boolean isAnnounced() {
      return this != FAILURE && this != DRAIN;
    }

    public boolean stopsJobs() {
      return this != RESERVATION && this != DRAIN;
    }
  }
}
