package org.schedwright.traces.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/**
 * Chooses, for local times in the hour that autumn repeats, the instants that agree with each
 * other.
 */
final class RepeatedHour {
  private static final ProblemKind OPEN =
      new ProblemKind(
          "repeated-hour",
          "A local time lies in the hour that autumn repeats, and either reading fits. The earlier"
              + " was taken.");

  private RepeatedHour() {}

  static void settle(JobRecord job, DateReader dates, Consumer<ProblemKind> report) {
    long[] early = {job.submit, job.eligible, job.start, job.end};
    long[] late = Arrays.stream(early).map(dates::later).toArray();
    if (Arrays.equals(early, late)) {
      return;
    }
    // Each bit of a choice takes the later reading of one time.
    List<List<Long>> readings =
        IntStream.range(0, 1 << early.length)
            .mapToObj(
                choice ->
                    IntStream.range(0, early.length)
                        .mapToObj(i -> (choice >> i & 1) == 0 ? early[i] : late[i])
                        .toList())
            .distinct()
            .toList();
    double least =
        readings.stream().mapToDouble(times -> misfit(times, job.run)).min().orElseThrow();
    List<List<Long>> best =
        readings.stream().filter(times -> misfit(times, job.run) == least).toList();
    if (best.size() > 1) {
      report.accept(OPEN);
    }
    job.submit = best.get(0).get(0);
    job.eligible = best.get(0).get(1);
    job.start = best.get(0).get(2);
    job.end = best.get(0).get(3);
  }

  /** How far the times are out of order, and at odds with the elapsed time. */
  private static double misfit(List<Long> times, long run) {
    long[] known = times.stream().mapToLong(time -> time).filter(Values::isKnown).toArray();
    double disorder =
        IntStream.range(1, known.length).mapToLong(i -> Math.max(0, known[i - 1] - known[i])).sum();
    long unexplained = Values.minus(Values.minus(times.get(3), times.get(2)), run);
    // A job may have been suspended, but cannot have run longer than it stayed.
    return 4 * disorder
        + (Values.isKnown(unexplained) ? Math.max(unexplained, -2 * unexplained) : 0);
  }
}
