package org.schedwright.study.internal.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.result.Pass;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.internal.waits.PassRecorder;
import org.schedwright.simulator.internal.waits.PassTimes;

/**
 * The scheduling passes of a simulated scenario, in any order. A run keeps none of them, so they
 * are recorded a page at a time by replaying it, and a step within a page costs nothing.
 */
public final class Debugger {
  private static final int PAGE = 200;

  private final Replay replay;
  private final long[] times;
  private final long[] starts;
  private final Cache<List<Integer>, List<Pass>> pages = new Cache<>(6);

  private Debugger(Replay replay, ScenarioResult result, Progress progress) {
    this.replay = replay;
    var index = new PassTimes();
    replay.observe(index, progress);
    times = index.times();
    if (times.length == 0) {
      throw new InputException("No job of this scenario reaches the queue.");
    }
    starts =
        Arrays.stream(result.index().started())
            .mapToLong(row -> result.attempts().start()[row])
            .sorted()
            .toArray();
  }

  /** It fails for a record, and for a grid. */
  public static Debugger of(ScenarioResult result, Progress progress) {
    Replay replay =
        result
            .schedule()
            .attachment(Replay.class)
            .orElseThrow(
                () ->
                    new InputException(
                        "A log does not record its scheduler's passes. Select a simulated scenario."));
    return result.index().cached(Debugger.class, "", () -> new Debugger(replay, result, progress));
  }

  public int count() {
    return times.length;
  }

  private static int ceiling(long[] sorted, long instant) {
    int found = Arrays.binarySearch(sorted, instant);
    return Math.max(0, Math.min(sorted.length - 1, found < 0 ? -found - 1 : found));
  }

  /** The first pass at or after an instant, or else the last. */
  public int at(long instant) {
    return ceiling(times, instant);
  }

  /** The next pass in which a job starts, or with a negative direction the one before. */
  public int nextStart(int pass, int direction) {
    // Starts are whole seconds, so neither of these instants is one.
    int next = -Arrays.binarySearch(starts, times[pass] + direction) - (direction > 0 ? 1 : 2);
    return next < 0 || next >= starts.length ? pass : at(starts[next]);
  }

  /**
   * @param followed a row that is listed however long the queue is, or -1
   */
  public Pass get(int pass, int followed, Progress progress) {
    return find(pass, Jobs.NONE, progress)
        .filter(
            found ->
                followed < 0
                    || found.waiting() == found.rows().size()
                    || found.rows().contains(followed))
        .or(() -> find(pass, followed, progress))
        .orElseThrow();
  }

  private Optional<Pass> find(int pass, int followed, Progress progress) {
    int first = pass - pass % PAGE;
    return pages
        .get(
            List.of(first, followed),
            () -> {
              var recorder =
                  new PassRecorder(
                      new Span(times[first], times[Math.min(times.length, first + PAGE) - 1] + 1),
                      followed);
              replay.observe(recorder, progress);
              return recorder.passes();
            })
        .stream()
        .filter(found -> found.time() == times[pass])
        .findFirst();
  }

  /** Records the pages beside this pass, so that no step has to wait for a replay. */
  public void prepareAround(int pass, int followed, Progress progress) {
    IntStream.of(pass + PAGE / 2, pass - PAGE / 2)
        .filter(near -> near >= 0 && near < times.length)
        .forEach(near -> get(near, followed, progress));
  }
}
