package org.schedwright.policies.internal.preemption;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.schedwright.model.platform.Victims;
import org.schedwright.model.result.Fate;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Site;

/** Stops victims, at once or when their grace time is over. */
final class Notices {
  private record Notice(int preemptor, Alarm alarm) {}

  private final Site site;
  private final IntFunction<Victims> action;
  private final IntToLongFunction grace;
  private final Map<Integer, Notice> given = new HashMap<>();

  /** The waiting jobs for which victims were given notice. */
  private final BitSet claims = new BitSet();

  Notices(Site site, IntFunction<Victims> action, IntToLongFunction grace) {
    this.site = site;
    this.action = action;
    this.grace = grace;
    site.onEnd(
        job -> Optional.ofNullable(given.remove(job)).ifPresent(notice -> notice.alarm.cancel()));
    site.onStart(claims::clear);
  }

  Victims action(int victim) {
    return action.apply(victim);
  }

  boolean isUnderNotice(int victim) {
    return given.containsKey(victim);
  }

  /** Starts a job whose victims have left. True if it has started, or must wait for them. */
  boolean settles(int job) {
    if (claims.get(job) && site.isAllowed(job) && site.fits(job)) {
      site.start(job);
      return true;
    }
    return waitsForVictims(job);
  }

  boolean waitsForVictims(int job) {
    return claims.get(job) && given.values().stream().anyMatch(notice -> notice.preemptor == job);
  }

  /** A job is suspended with no grace. */
  void give(int victim, int preemptor) {
    long time = action(victim) == Victims.SUSPENDED ? 0 : grace.applyAsLong(victim);
    if (time == 0) {
      stop(victim);
      return;
    }
    Alarm alarm = site.alarm(() -> stop(victim));
    alarm.set(site.now() + time);
    given.put(victim, new Notice(preemptor, alarm));
    claims.set(preemptor);
  }

  private void stop(int victim) {
    switch (action(victim)) {
      case CANCELLED -> site.kill(victim, Fate.PREEMPTED);
      case SUSPENDED -> site.suspend(victim, Fate.PREEMPTED);
      case REQUEUED -> site.requeue(victim, Fate.PREEMPTED);
      case USUAL, SAFE -> throw new IllegalStateException("Job " + victim + " is no victim");
    }
  }
}
