package org.schedwright.model.table;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a scheduler gives as the reason for which a job waits. */
public final class PendingReasons {
  /** Slurm's codes begin with one of these words. */
  private static final Pattern CODE =
      Pattern.compile(
          "(Assoc|QOS|Job|Partition|Max|Invalid|Dependency|Reservation|ReqNode|Node|Account)[A-Z][A-Za-z]+\\b"
              + "|(Priority|Resources|Dependency|BeginTime|Reservation|Licenses|BadConstraints|Cleaning|Prolog)\\b");

  private PendingReasons() {}

  /**
   * The code alone, without the nodes that may follow it. An administrator can write any text
   * there, which has none.
   */
  public static String code(String reason) {
    Matcher code = CODE.matcher(reason);
    if (code.lookingAt()) {
      return code.group();
    }
    return isHold(reason) ? "JobHeld" : "";
  }

  /** True if the job does not start until somebody acts. */
  public static boolean isHold(String reason) {
    return reason.matches(
        "(?is).*held.*|DependencyNeverSatisfied|Partition(Down|Inactive)|Invalid(Account|QOS)|BadConstraints");
  }
}
