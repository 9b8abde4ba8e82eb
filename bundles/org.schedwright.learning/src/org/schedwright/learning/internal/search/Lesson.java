package org.schedwright.learning.internal.search;

import java.util.Map;
import org.schedwright.learning.internal.audit.Carry;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;

/**
 * What has been learned of a site.
 *
 * @param gains by each rule's key, how much higher the weekly error is without it
 * @param unseenError the weekly error on the weeks that no standing rule was fitted to
 */
public record Lesson(
    Model model,
    Map<String, Double> gains,
    Premises premises,
    Carry carry,
    double unseenError,
    Fit learned,
    Fit calibrated) {
  private static final int FEWEST_JOBS = 200;

  /** Fails with the reason if the log cannot be learned from. */
  public static void check(History history) {
    if (history.byStart.length == 0) {
      throw new InputException(
          "This log does not record when its jobs started, so there is nothing to learn from.");
    }
    if (history.byStart.length < FEWEST_JOBS
        || history.arrival[history.byArrival[history.byArrival.length - 1]] - history.span.from()
            < 13 * Durations.DAY) {
      throw new InputException(
          "This log is too short to learn from. That takes two weeks and "
              + FEWEST_JOBS
              + " jobs that ran, so that rules can be judged on a week that they were not fitted to.");
    }
    if (history.totalWait == 0) {
      throw new InputException(
          "By this log no job ever waited, so there is nothing to learn from.");
    }
  }

  /** With its own policy, the site's order and backfilling are known. */
  public static Lesson of(
      Plugins plugins, History history, Model given, boolean ownPolicy, Progress progress) {
    check(history);
    var replays = new Replays(plugins, history, progress);
    var search = new Search(history, replays, given, ownPolicy);
    search.run();
    double unseen = search.fit.unseenError();
    search.refit();
    var calibration = new Calibration(history, replays, search.model, search.fit);
    return new Lesson(
        search.model,
        search.gains,
        search.model.premises(history.jobs),
        calibration.carry,
        unseen,
        search.fit,
        calibration.fit);
  }
}
