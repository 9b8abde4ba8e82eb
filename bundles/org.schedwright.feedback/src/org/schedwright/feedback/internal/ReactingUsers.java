package org.schedwright.feedback.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.JobSource;

/**
 * Sends each session once those that it follows have ended in this run, after its recorded think
 * time.
 */
final class ReactingUsers implements JobSource {
  private record Due(long time, int job) {}

  /** By job, how much later than recorded it was sent, in milliseconds. */
  final long[] lateness;

  private final JobSource source;
  private final Sessions sessions;
  private final LongColumn arrivals;
  private final int[] unfinished;
  private final int[] awaited;
  private final long[] shift;
  private final List<int[]> followers;

  /** By session, the jobs that the source has handed over before their session was released. */
  private final Map<Integer, List<Due>> parked = new HashMap<>();

  private final PriorityQueue<Due> due =
      new PriorityQueue<>(Comparator.comparingLong(Due::time).thenComparingInt(Due::job));
  private boolean begun;

  ReactingUsers(JobSource source, Sessions sessions, LongColumn arrivals, long[] lateness) {
    this.source = source;
    this.sessions = sessions;
    this.arrivals = arrivals;
    this.lateness = lateness;
    unfinished = sessions.jobs.clone();
    awaited = sessions.follows.stream().mapToInt(before -> before.length).toArray();
    shift = Arrays.stream(awaited).mapToLong(count -> count == 0 ? 0 : Long.MIN_VALUE).toArray();
    int[] owners =
        IntStream.range(0, sessions.count())
            .flatMap(session -> Arrays.stream(sessions.follows.get(session)).map(before -> session))
            .toArray();
    followers =
        Rows.byClass(
                sessions.follows.stream().flatMapToInt(Arrays::stream).toArray(), sessions.count())
            .stream()
            .map(edges -> Arrays.stream(edges).map(edge -> owners[edge]).toArray())
            .toList();
  }

  /**
   * A session may come earlier than recorded, so all that the source has is taken in at once. What
   * it hands over later has waited for another job, and goes no sooner.
   */
  @Override
  public long next() {
    for (long time = source.next(); time != NEVER; time = source.next()) {
      int job = source.take();
      var sent = new Due(begun ? time : Long.MIN_VALUE, job);
      int session = sessions.of[job];
      if (session < 0) {
        due.add(new Due(time, job));
      } else if (awaited[session] > 0) {
        parked.computeIfAbsent(session, unseen -> new ArrayList<>()).add(sent);
      } else {
        release(sent, session);
      }
    }
    begun = true;
    return due.isEmpty() ? NEVER : due.element().time;
  }

  private void release(Due sent, int session) {
    lateness[sent.job] = shift[session];
    due.add(
        new Due(
            Math.max(sent.time, Durations.floorToSecond(arrivals.get(sent.job)) + shift[session]),
            sent.job));
  }

  @Override
  public int take() {
    return due.remove().job;
  }

  @Override
  public void started(int job, long now) {
    source.started(job, now);
  }

  @Override
  public void left(int job, long now) {
    int session = sessions.of[job];
    if (session >= 0 && --unfinished[session] == 0) {
      for (int next : followers.get(session)) {
        shift[next] = Math.max(shift[next], now - sessions.end[session]);
        if (--awaited[next] == 0) {
          Objects.requireNonNullElse(parked.remove(next), List.<Due>of())
              .forEach(sent -> release(sent, next));
        }
      }
    }
    source.left(job, now);
  }
}
