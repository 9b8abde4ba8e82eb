package org.schedwright.questions.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.model.Words;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.result.WaitStory;

/**
 * A cause of a job's wait, as a clause for its user.
 *
 * @param brief short enough for a headline or a bar
 * @param known false if the clause only says that the cause is not known
 */
record WaitReason(String brief, String full, boolean known) {
  /** With the time that it took, in milliseconds. */
  record Timed(WaitReason reason, long time) {}

  /** The longest first. */
  static List<Timed> of(WaitStory story) {
    Map<WaitReason, Long> times = new HashMap<>();
    story.episodes().stream()
        .filter(episode -> episode.cause() != WaitCause.HELD)
        .forEach(episode -> times.merge(of(episode), episode.to() - episode.from(), Long::sum));
    return times.entrySet().stream()
        .map(one -> new Timed(one.getKey(), one.getValue()))
        .filter(one -> one.time > 0)
        .sorted(
            Comparator.comparingLong((Timed one) -> -one.time)
                .thenComparing(one -> one.reason.full))
        .toList();
  }

  private static WaitReason detailed(String brief, String detail) {
    return new WaitReason(brief, detail.isEmpty() ? brief : brief + " (" + detail + ")", true);
  }

  private static WaitReason of(WaitStory.Episode episode) {
    String detail = episode.detail();
    return switch (episode.cause()) {
      case LIMIT ->
          episode
              .limit()
              .map(WaitReason::of)
              .orElse(detailed("a rule of the site held it back", detail));
      case RESOURCES -> detailed("other jobs held what it needed", detail);
      case PRIORITY, GAP -> detailed("the free room was kept for jobs ahead of it", "");
      case RESERVATION -> detailed("its nodes were reserved for others", detail);
      case OUTAGE -> detailed("its nodes were out of service", detail);
      case CYCLE -> detailed("the scheduler had not yet looked at it", "");
      case FOLLOWING -> detailed("it followed another of your jobs", detail);
      case BROKER -> detailed("it was on its way through the grid's broker", "");
      case EARLIER, HELD -> detailed("the replay had not begun", "");
      case UNEXPLAINED ->
          new WaitReason(
              "there was room",
              "there was room, and the log does not say why it did not start",
              false);
    };
  }

  private static WaitReason of(BindingLimit limit) {
    String used = Words.agreeing(limit.most(), " was in use", " were in use");
    String brief =
        limit.perUser()
            ? "your " + limit.amount() + used
            : "the " + limit.amount() + " allowed for " + limit.holders() + used;
    String nearly =
        limit.measure() == Cap.Measure.JOBS
            ? ""
            : ", or so many that this job would have gone over";
    return new WaitReason(
        brief,
        brief + nearly + (limit.perUser() ? " (the limit for " + limit.holders() + ")" : ""),
        true);
  }
}
