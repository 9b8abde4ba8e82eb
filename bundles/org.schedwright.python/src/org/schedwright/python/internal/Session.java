package org.schedwright.python.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.export.TableFormat;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Stepwise;
import org.schedwright.study.Scenario;

/**
 * One run that Python advances. A call from Python is slow, so each tells of all that has happened.
 * Times are seconds.
 */
public final class Session {
  private static final int ARRIVED = 0;
  private static final int STARTED = 1;
  private static final int ENDED = 2;
  private static final int REMOVED = 3;
  private static final int CORRECTED = 4;

  private final Scenario scenario;
  private final Stepwise run;
  private final Site site;
  private final IntUnaryOperator users;
  private final StringBuilder starts = new StringBuilder("row,submit,start\n");
  private final Lazy<ScenarioResult> result = new Lazy<>(this::finish);
  private LongStream.Builder events = LongStream.builder();

  Session(Scenario scenario, Stepwise run) {
    this.scenario = scenario;
    this.run = run;
    site = run.site();
    users = site.jobs().codes(JobFields.USER);
    site.onArrival(job -> tell(ARRIVED, job));
    site.onEnd(job -> tell(ENDED, job));
    site.onRemoval(job -> tell(REMOVED, job));
    site.onCorrection(job -> tell(CORRECTED, job));
    site.onStart(
        job -> {
          tell(STARTED, job);
          starts
              .append(job)
              .append(',')
              .append(seconds(site.jobs().arrival(job)))
              .append(',')
              .append(seconds(site.now()))
              .append('\n');
        });
  }

  private static long seconds(long millis) {
    return millis == LongColumn.MISSING ? -1 : millis / Durations.SECOND;
  }

  private void tell(int kind, int job) {
    events.add(kind).add(job).add(seconds(site.now())).add(seconds(site.jobs().expected(job)));
    Arrays.stream(describe(job)).forEach(events);
  }

  /** Its submit time, cores, time limit or -1, and the code of its user. */
  public long[] describe(int job) {
    return new long[] {
      seconds(site.jobs().arrival(job)),
      site.jobs().cores(job),
      seconds(site.jobs().requestedTime(job)),
      users.applyAsInt(job)
    };
  }

  /** Of a job that has ended. */
  public long ran(int job) {
    return seconds(site.jobs().runTime(job));
  }

  public String[] users() {
    return site.jobs().names(JobFields.USER).toArray(String[]::new);
  }

  public String id(int job) {
    return site.jobs().id(job);
  }

  public int cores() {
    return site.cores();
  }

  /**
   * Goes on to the next instant at which a job waits. It returns that and the free cores, and then
   * eight numbers for each event, or nothing at the end.
   */
  public long[] advance() {
    boolean going = run.next();
    while (going && site.queue().size() == 0) {
      going = run.next();
    }
    LongStream told = events.build();
    events = LongStream.builder();
    return going
        ? LongStream.concat(LongStream.of(seconds(site.now()), site.freeCores()), told).toArray()
        : new long[0];
  }

  /** Of a waiting job. */
  public boolean fits(int job) {
    return site.isAllowed(job) && site.fits(job);
  }

  /** Returns the free cores, or -1 if the waiting job does not fit. */
  public int start(int job) {
    if (!fits(job)) {
      return -1;
    }
    site.start(job);
    return site.freeCores();
  }

  private ScenarioResult finish() {
    while (run.next()) {
      events = LongStream.builder();
    }
    ScenarioResult finished = scenario.resultOf(run.schedule());
    close();
    return finished;
  }

  /** For a run that is given up. */
  public void close() {
    scenario.remove();
  }

  /** It plays what is left of the run. */
  public ScenarioResult result() {
    return result.get();
  }

  String starts() {
    return starts.toString();
  }

  /** As JSON, with a row for each job. */
  public String jobs() throws IOException {
    return json(JobColumns.of(result().index()));
  }

  /** As JSON, with one row. */
  public String metrics() throws IOException {
    return json(Comparison.of(FilteredResults.of(List.of(result()), 0)).table());
  }

  private static String json(DataTable table) throws IOException {
    var out = new ByteArrayOutputStream();
    TableFormat.JSON.write(table, out);
    return out.toString(StandardCharsets.UTF_8);
  }
}
