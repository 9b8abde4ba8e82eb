package org.schedwright.grid.internal.analysis;

import java.util.Arrays;
import java.util.stream.Stream;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.Span;

/** Links each job's changes of state in a history. */
final class StateChanges {
  private final GridHistory history;

  /** By job: its first and its latest change, or -1; and by change, the job's next. */
  private final int[] first;

  private final int[] latest;
  private final int[] next;

  StateChanges(GridHistory history, int jobs) {
    this.history = history;
    first = new int[jobs];
    latest = new int[jobs];
    next = new int[history.size()];
    Stream.of(first, latest, next).forEach(changes -> Arrays.fill(changes, -1));
    for (int change = 0; change < history.size(); change++) {
      int job = history.job(change);
      if (latest[job] < 0) {
        first[job] = change;
      } else {
        next[latest[job]] = change;
      }
      latest[job] = change;
    }
  }

  int first(int job) {
    return job < first.length ? first[job] : -1;
  }

  int latest(int job) {
    return latest[job];
  }

  int next(int change) {
    return next[change];
  }

  /** Until the job's next change. */
  Span span(int change) {
    return new Span(history.time(change), history.time(next[change] < 0 ? change : next[change]));
  }
}
