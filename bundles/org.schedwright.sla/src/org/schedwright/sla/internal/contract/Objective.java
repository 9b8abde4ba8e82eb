package org.schedwright.sla.internal.contract;

import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.Unit;

/**
 * One promise of a class.
 *
 * @param id unique within its class
 * @param bound milliseconds; for a slowdown a factor, and for a share a part of the machine
 * @param target the part of the jobs, or of the share, that must be served in each period
 */
public record Objective(
    String id, Kind kind, double bound, double target, Conditions conditions, Penalty penalty) {
  /** What is promised. */
  public enum Kind {
    WAIT,
    /** A wait that is promised only where the plan can keep it. Its job is not preempted. */
    GUARANTEE,
    PERCENTILE,
    /** The log's own, or else the bound after the job's arrival. */
    DEADLINE,
    SLOWDOWN,
    SHARE;

    /** True if a violation is a period that misses the target, and false if it is a late job. */
    public boolean isPerPeriod() {
      return this == PERCENTILE || this == SHARE;
    }

    public boolean boundsWait() {
      return this == WAIT || this == GUARANTEE || this == PERCENTILE;
    }
  }

  /**
   * Which jobs it covers. 0 is no condition.
   *
   * @param jobs of one customer, waiting or running at once
   */
  public record Conditions(int cores, long timeLimit, int jobs) {
    public boolean allowSize(int jobCores, long jobLimit) {
      return (cores == 0 || jobCores <= cores) && (timeLimit == 0 || jobLimit <= timeLimit);
    }

    public boolean allowAnother(int present) {
      return jobs == 0 || present < jobs;
    }
  }

  /**
   * What a violation costs.
   *
   * @param hourly for each hour of lateness
   * @param cap the most in one period; 0 for none
   */
  public record Penalty(double fixed, double hourly, double cap) {
    /** For one period, with the lateness of its violations added up in milliseconds. */
    public double of(int violations, double lateness) {
      double sum = violations * fixed + hourly * lateness / Durations.HOUR;
      return cap > 0 ? Math.min(cap, sum) : sum;
    }
  }

  /** Such as "95% start within 1 h". */
  public String describe() {
    String part = Unit.NUMBER.format(100 * target, LogClock.UNDATED) + "%";
    return switch (kind) {
      case WAIT -> "start within " + Durations.format(bound);
      case GUARANTEE -> "sure to start within " + Durations.format(bound);
      case PERCENTILE -> part + " start within " + Durations.format(bound);
      case DEADLINE -> "end within " + Durations.format(bound);
      case SLOWDOWN -> "slowdown at most " + Unit.NUMBER.format(bound, LogClock.UNDATED);
      case SHARE -> Unit.NUMBER.format(100 * bound, LogClock.UNDATED) + "% of the machine";
    };
  }
}
