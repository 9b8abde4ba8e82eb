package org.schedwright.forecast.internal.errors;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.schedwright.forecast.internal.futures.ForecastSite;
import org.schedwright.forecast.internal.futures.FutureWaits;
import org.schedwright.forecast.internal.futures.Moment;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.Durations;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.table.Batches;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TextColumn;

/**
 * Forecasts on one log. It remembers the earlier forecasts that it learns from, so that a backtest
 * makes each once.
 */
public final class Forecaster {
  /**
   * Earlier moments lie on a grid from the first submission. Its step is this times a power of two,
   * which walks through the hours of the day.
   */
  private static final long TICK = 7 * Durations.SECOND;

  private static final int MOMENTS = 128;
  private static final long MEMORY = 120 * Durations.DAY;
  private static final int EARLIER_FUTURES = 3;
  private static final int JOBS_PER_MOMENT = 40;
  private static final int BACKTEST_FUTURES = 15;
  private static final int ARRIVALS = 300;

  private final ForecastSite model;
  private final Map<Long, List<Sample>> earlier = new ConcurrentHashMap<>();

  public Forecaster(ForecastSite model) {
    this.model = model;
  }

  private List<Sample> samples(long time, Progress progress) {
    FutureWaits futureWaits = FutureWaits.of(new Moment(model, time), EARLIER_FUTURES, 1, progress);
    int[] all = futureWaits.runnable();
    int count = Math.min(all.length, JOBS_PER_MOMENT);
    return Sample.of(
        futureWaits,
        IntStream.range(0, count).map(i -> all[(int) ((i + 0.5) * all.length / count)]).toArray());
  }

  public ErrorCorrection correction(long now, int threads, Progress progress) {
    long first = model.past().first();
    long span = Math.min(MEMORY, now - first);
    long step =
        LongStream.iterate(TICK, size -> 2 * size)
            .filter(size -> span / size < MOMENTS)
            .findFirst()
            .orElseThrow();
    long[] times =
        LongStream.iterate(
                first + (now - span - first) / step * step + step,
                time -> time < now,
                time -> time + step)
            .toArray();
    Parallel.run(
        times.length,
        threads,
        i -> {
          if (!earlier.containsKey(times[i])) {
            earlier.put(times[i], samples(times[i], progress));
          }
        });
    return new ErrorCorrection(
        Arrays.stream(times)
            .mapToObj(time -> earlier.getOrDefault(time, List.of()))
            .flatMap(List::stream)
            .toList(),
        model.past(),
        now);
  }

  /**
   * For a job that is about to be sent. Those that are found waiting have mostly had bad luck, so
   * this learns from earlier jobs as they came.
   */
  public ErrorCorrection correctionOnArrival(long now, Progress progress) {
    Past past = model.past();
    TextColumn dependencies = past.jobs.texts(JobFields.DEPENDENCY);
    int[] heads = Batches.heads(past.jobs);
    int[] sent =
        Sorting.sorted(
            Rows.where(
                Rows.all(past.jobs.size()),
                job ->
                    heads[job] == job
                        && past.submit[job]
                            > Math.max(past.first() + Durations.MINUTE, now - MEMORY)
                        && past.submit[job] < now
                        && past.arrival[job] == past.submit[job]
                        && past.cores[job] > 0
                        && dependencies.isMissing(job)),
            job -> past.submit[job]);
    int count = Math.min(ARRIVALS, sent.length);
    SortedMap<Integer, List<Sample>> samples = new ConcurrentSkipListMap<>();
    Parallel.run(
        count,
        Parallel.cores(),
        i -> {
          FutureWaits futureWaits =
              FutureWaits.of(
                  Moment.before(model, sent[(int) ((i + 0.5) * sent.length / count)]),
                  EARLIER_FUTURES,
                  1,
                  progress);
          samples.put(
              i,
              Sample.of(
                  futureWaits,
                  Rows.where(
                      futureWaits.runnable(), place -> place == futureWaits.waits().length - 1)));
        });
    return new ErrorCorrection(samples.values().stream().flatMap(List::stream).toList(), past, now);
  }

  /**
   * Forecasts as usual, but with fewer futures, at moments that are evenly spread from a tenth of
   * the log until a time.
   */
  public Backtest backtest(int moments, long until, Progress progress) {
    Past past = model.past();
    long last = past.lastSubmit(until);
    SortedMap<Integer, List<Backtest.Trial>> trials = new ConcurrentSkipListMap<>();
    Progress overall = part -> progress.report((double) trials.size() / moments);
    Parallel.run(
        moments,
        Parallel.cores(),
        i -> {
          long now =
              Durations.floorToSecond(
                  past.first()
                      + (long) ((last - past.first()) * (0.1 + 0.9 * (i + 0.5) / moments)));
          FutureWaits futureWaits =
              FutureWaits.of(new Moment(model, now), BACKTEST_FUTURES, 1, overall);
          List<Sample> started =
              Sample.of(futureWaits, futureWaits.runnable()).stream()
                  .filter(sample -> sample.hasStarted(past, until))
                  .toList();
          Optional<ErrorCorrection> correction =
              started.stream().findAny().map(any -> correction(now, 1, overall));
          trials.put(
              i,
              started.stream()
                  .map(
                      sample ->
                          new Backtest.Trial(
                              sample,
                              correction.orElseThrow().band(sample),
                              sample.waited(past, until)))
                  .toList());
        });
    return new Backtest(trials.values().stream().flatMap(List::stream).toList());
  }
}
