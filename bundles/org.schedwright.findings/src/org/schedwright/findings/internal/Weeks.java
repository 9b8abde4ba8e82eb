package org.schedwright.findings.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;

/** A replay's waiting beside the record's, week by week, on the jobs that both ran. */
final class Weeks {
  private final long from;

  /** By day, the total wait of the jobs that were submitted then. */
  private final double[] recorded;

  private final double[] replayed;
  private final double[] jobs;

  Weeks(ScenarioResult replay) {
    JobTable log = replay.jobs();
    LongColumn starts = log.longs(JobFields.START);
    LongColumn arrivals = log.arrivals();
    from = log.clock().parse(log.clock().formatDay(log.coveredFrom().orElse(log.firstSubmit())));
    int days = day(log.lastSubmit()) + 1;
    recorded = new double[days];
    replayed = new double[days];
    jobs = new double[days];
    for (int row :
        Rows.where(
            replay.index().started(),
            one -> one < log.size() && !starts.isMissing(one) && arrivals.get(one) >= from)) {
      int day = Math.min(days - 1, day(arrivals.get(row)));
      recorded[day] += Math.max(0, starts.get(row) - arrivals.get(row));
      replayed[day] += replay.attempts().waited(row);
      jobs[day]++;
    }
  }

  private int day(long instant) {
    return (int) Math.floorDiv(instant - from, Durations.DAY);
  }

  private double sum(double[] daily, Span span) {
    return Arrays.stream(
            daily,
            Math.max(0, Math.min(daily.length, day(span.from()))),
            Math.max(0, Math.min(daily.length, day(span.to() + Durations.DAY - 1))))
        .sum();
  }

  /**
   * The logarithm of the record over the replay. A minute for each job keeps short waits from
   * counting as a factor.
   */
  double gap(Span span) {
    double floor = Durations.MINUTE * Math.max(1, sum(jobs, span));
    return Math.log((sum(recorded, span) + floor) / (sum(replayed, span) + floor));
  }

  private static List<Span> weeks(Span span) {
    return LongStream.iterate(
            span.from(), start -> start < span.to(), start -> start + Durations.WEEK)
        .mapToObj(start -> span.intersect(new Span(start, start + Durations.WEEK)))
        .toList();
  }

  /** The standard error of {@link #gap}, from how its weeks scatter about it. */
  double scatter(Span span) {
    double ratio = Math.exp(gap(span));
    List<Span> weeks = weeks(span);
    double squares =
        weeks.stream()
            .mapToDouble(week -> Math.pow(sum(recorded, week) - ratio * sum(replayed, week), 2))
            .sum();
    return Math.sqrt(squares * weeks.size() / Math.max(1, weeks.size() - 1))
        / (sum(recorded, span) + Durations.MINUTE * Math.max(1, sum(jobs, span)));
  }

  /**
   * The days on which the record begins to keep another distance from the replay, the clearest
   * first.
   */
  List<Long> breaks(Span span, int most) {
    long least = 2 * Durations.WEEK;
    ToDoubleFunction<Long> clarity =
        day -> {
          var before = new Span(span.from(), day);
          var after = new Span(day, span.to());
          return Math.abs(gap(after) - gap(before))
              / Math.sqrt(0.01 + Math.pow(scatter(before), 2) + Math.pow(scatter(after), 2));
        };
    return LongStream.iterate(from, day -> day <= span.to() - least, day -> day + Durations.DAY)
        .filter(day -> most > 0 && day >= span.from() + least)
        .boxed()
        .max(Comparator.comparingDouble(clarity))
        .filter(day -> clarity.applyAsDouble(day) > 3.5)
        .stream()
        .flatMap(
            day ->
                Stream.of(
                        List.of(day),
                        breaks(new Span(span.from(), day), most - 1),
                        breaks(new Span(day, span.to()), most - 1))
                    .flatMap(List::stream))
        .limit(most)
        .toList();
  }
}
