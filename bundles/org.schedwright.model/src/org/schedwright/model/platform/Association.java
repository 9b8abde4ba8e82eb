package org.schedwright.model.platform;

/**
 * An account, or a user within one.
 *
 * @param parent an account; empty for the root
 * @param usage in core-seconds, when the log begins
 * @param maxJobs a further limit on a user's running jobs, which a QOS's limit per user replaces
 * @param partition the only one that a user's entry is for; empty for all others
 */
public record Association(
    String name,
    String parent,
    boolean isUser,
    double shares,
    double usage,
    Limits limits,
    int maxJobs,
    String partition) {
  public Association(
      String name, String parent, boolean isUser, double shares, double usage, Limits limits) {
    this(name, parent, isUser, shares, usage, limits, 0, "");
  }
}
