package org.schedwright.feedback.internal;

import java.util.Arrays;
import org.schedwright.model.Durations;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.JobSource;

/**
 * Sends each session once those that it follows have ended in this run, after its recorded think
 * time.
 */
final class ReactingUsers implements JobSource {

  /** By job, how much later than recorded it was sent, in milliseconds. */
  final long[] lateness;

  private final JobSource source;
  private final Sessions sessions;
  private final LongColumn arrivals;
  private final int[] unfinished;
  private final int[] awaited;
  private final long[] shift;

  /** The sessions that follow each one, from its place in {@link #firstFollower} up to the next. */
  private final int[] followers;

  private final int[] firstFollower;

  /**
   * The jobs that the source has handed over before their session was released, as a linked list:
   * by session its first, and by job the next.
   */
  private final int[] firstParked;

  private final int[] nextParked;

  /** By job, the time before which the source would not have it sent. */
  private final long[] earliest;

  private final DueJobs due = new DueJobs();
  private boolean begun;

  ReactingUsers(JobSource source, Sessions sessions, LongColumn arrivals, long[] lateness) {
    this.source = source;
    this.sessions = sessions;
    this.arrivals = arrivals;
    this.lateness = lateness;
    unfinished = sessions.jobs.clone();
    awaited = sessions.follows.stream().mapToInt(before -> before.length).toArray();
    shift = Arrays.stream(awaited).mapToLong(count -> count == 0 ? 0 : Long.MIN_VALUE).toArray();
    firstFollower = new int[sessions.count() + 1];
    sessions.follows.forEach(all -> Arrays.stream(all).forEach(before -> firstFollower[before]++));
    Arrays.parallelPrefix(firstFollower, Integer::sum);
    followers = new int[firstFollower[sessions.count()]];
    for (int session = 0; session < sessions.count(); session++) {
      for (int before : sessions.follows.get(session)) {
        followers[--firstFollower[before]] = session;
      }
    }
    firstParked = new int[sessions.count()];
    Arrays.fill(firstParked, -1);
    nextParked = new int[lateness.length];
    earliest = new long[lateness.length];
  }

  /**
   * A session may come earlier than recorded, so all that the source has is taken in at once. What
   * it hands over later has waited for another job, and goes no sooner.
   */
  @Override
  public long next() {
    for (long time = source.next(); time != NEVER; time = source.next()) {
      int job = source.take();
      earliest[job] = begun ? time : Long.MIN_VALUE;
      int session = sessions.of[job];
      if (session < 0) {
        due.add(time, job);
      } else if (awaited[session] > 0) {
        nextParked[job] = firstParked[session];
        firstParked[session] = job;
      } else {
        release(job, session);
      }
    }
    begun = true;
    return due.firstTime();
  }

  private void release(int job, int session) {
    lateness[job] = shift[session];
    due.add(
        Math.max(earliest[job], Durations.floorToSecond(arrivals.get(job)) + shift[session]), job);
  }

  @Override
  public int take() {
    return due.take();
  }

  @Override
  public void started(int job, long now) {
    source.started(job, now);
  }

  @Override
  public void left(int job, long now) {
    int session = sessions.of[job];
    if (session >= 0 && --unfinished[session] == 0) {
      for (int i = firstFollower[session]; i < firstFollower[session + 1]; i++) {
        int next = followers[i];
        shift[next] = Math.max(shift[next], now - sessions.end[session]);
        for (int parked = --awaited[next] == 0 ? firstParked[next] : -1;
            parked >= 0;
            parked = nextParked[parked]) {
          release(parked, next);
        }
      }
    }
    source.left(job, now);
  }
}
