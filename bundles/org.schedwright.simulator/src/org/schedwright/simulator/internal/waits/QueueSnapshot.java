package org.schedwright.simulator.internal.waits;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.internal.site.Cluster;
import org.schedwright.simulator.internal.site.Observer;

/** The queue at one moment, in order, with what the policy's steps say about each job. */
public final class QueueSnapshot extends Observer {
  private static final Field PLACE =
      new Field("place", "Place", Unit.COUNT, "The job's place in the queue.");
  private static final Field JOB = new Field("job", "Job", Unit.TEXT, "The job's id in the log.");
  private static final Field WAITED =
      new Field("wait", "Waited", Unit.DURATION, "How long the job has waited so far.");
  private static final Field CAUSE =
      new Field("cause", "Waits for", Unit.TEXT, "What keeps it from starting.");

  private final long moment;
  private final Map<String, DataTable> queues = new LinkedHashMap<>();

  /** On a grid, by their rows: since when the jobs have been in the broker, or on their way. */
  private final Map<Integer, Long> brokered = new TreeMap<>();

  private Optional<JobTable> jobs = Optional.empty();
  private String name = "";

  public QueueSnapshot(long moment) {
    this.moment = moment;
  }

  /** Of a grid's sites, the one with the longest queue is shown. */
  @Override
  public void nextIs(String siteName) {
    name = siteName;
  }

  /** A grid plays on, since a job is known to have been in the broker only once it has left it. */
  @Override
  public void attach(Cluster site, JobTable workload) {
    String own = name;
    jobs = Optional.of(workload);
    site.alarm(() -> {}).set(moment);
    site.onPass(
        () -> {
          if (site.now() >= moment && !queues.containsKey(own)) {
            queues.put(own, take(site, workload));
            if (own.isEmpty()) {
              site.endRun();
            }
          }
        });
  }

  @Override
  public void brokered(int job, long from, long to) {
    if (from <= moment && moment < to) {
      brokered.put(job, from);
    }
  }

  /** The jobs in the broker, and then each site's in its order. */
  private DataTable ofGrid(JobTable workload) {
    record Line(String where, String job, double cores, double waited, String cause) {}
    Stream<Line> inBroker =
        brokered.entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .map(
                job ->
                    new Line(
                        "(broker)",
                        workload.id(job.getKey()),
                        workload.longs(JobFields.CORES).number(job.getKey()),
                        moment - job.getValue(),
                        "its match or handover"));
    Stream<Line> atSites =
        new TreeMap<>(queues)
            .entrySet().stream()
                .flatMap(
                    site -> {
                      DataTable queue = site.getValue();
                      return IntStream.range(0, queue.size())
                          .mapToObj(
                              row ->
                                  new Line(
                                      site.getKey(),
                                      queue.column(JOB.id()).format(row, queue.clock()),
                                      queue.column(JobFields.CORES.id()).number(row),
                                      queue.column(WAITED.id()).number(row),
                                      queue.column(CAUSE.id()).format(row, queue.clock())));
                    });
    return new TableOf<>(Stream.concat(inBroker, atSites).toList())
        .text(JobFields.SITE, Line::where)
        .text(JOB, Line::job)
        .number(JobFields.CORES, Line::cores)
        .number(WAITED, Line::waited)
        .text(CAUSE, Line::cause)
        .build("Queue", workload.clock());
  }

  private static DataTable take(Cluster site, JobTable workload) {
    List<Integer> queue = new ArrayList<>();
    List<String> causes = new ArrayList<>();
    new WaitJudge(site)
        .judge(
            (job, cause) ->
                queue.add(job)
                    && causes.add(
                        cause == WaitCause.LIMIT
                            ? site.limitOn(job)
                            : cause.field().label().toLowerCase(Locale.ROOT)));
    Jobs jobs = site.jobs();
    IntFunction<String> users = jobs.texts(JobFields.USER);
    Map<Field, IntToDoubleFunction> numbers = new LinkedHashMap<>();
    numbers.put(JobFields.CORES, jobs::cores);
    numbers.put(WAITED, job -> site.now() - jobs.arrival(job));
    site.descriptions.forEach(
        (field, value) -> {
          if (numbers.keySet().stream().noneMatch(shown -> shown.id().equals(field.id()))) {
            numbers.put(field, value);
          }
        });
    List<Column> columns =
        new ArrayList<>(
            List.of(
                LongColumn.of(PLACE, queue.size(), row -> row + 1L),
                TextColumn.of(
                    JOB,
                    queue.size(),
                    row ->
                        site.origin(queue.get(row)) >= 0
                                && site.origin(queue.get(row)) < workload.size()
                            ? workload.id(site.origin(queue.get(row)))
                            : ""),
                TextColumn.of(JobFields.USER, queue.size(), row -> users.apply(queue.get(row)))));
    numbers.forEach(
        (field, value) ->
            columns.add(
                DoubleColumn.of(field, queue.size(), row -> value.applyAsDouble(queue.get(row)))));
    columns.add(TextColumn.of(CAUSE, causes));
    return new DataTable("Queue", workload.clock(), columns);
  }

  /** Empty if the last job had ended by then. */
  public Optional<DataTable> table() {
    return name.isEmpty() ? Optional.ofNullable(queues.get("")) : jobs.map(this::ofGrid);
  }
}
