package org.schedwright.simulator.internal.waits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.schedwright.model.Span;
import org.schedwright.model.result.Pass;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Plan;
import org.schedwright.simulator.Step;
import org.schedwright.simulator.internal.site.Cluster;
import org.schedwright.simulator.internal.site.Observer;

/** Records the scheduling passes within a time. Only those in which a job waits count. */
public final class PassRecorder extends Observer {
  /** Of a longer queue, the rest is listed only where a job starts or is followed. */
  private static final int MOST_ROWS = 300;

  private static final Field PLACE =
      new Field("place", "Place", Unit.COUNT, "The job's place in the queue.");
  private static final Field JOB = new Field("job", "Job", Unit.TEXT, "The job's id in the log.");
  private static final Field WAITED =
      new Field("wait", "Waited", Unit.DURATION, "How long the job has waited so far.");
  private static final Field EXPECTED =
      new Field(
          "expected", "Expected run", Unit.DURATION, "The run time that the scheduler plans with.");

  private final Span span;
  private final int followed;
  private final List<Pass> passes = new ArrayList<>();

  /** A waiting job, with its figures before any job starts. */
  private record Seen(int job, int place, double[] figures) {}

  /**
   * @param followed a job that is listed however far back it waits, or none
   */
  public PassRecorder(Span span, int followed) {
    this.span = span;
    this.followed = followed;
  }

  @Override
  public void attach(Cluster site, JobTable workload) {
    var watch = new Watch(site);
    site.beforeEachStep(watch::turnOf);
    site.onStart(watch::started);
    site.onPass(watch::end);
  }

  /** In their order. */
  public List<Pass> passes() {
    return passes;
  }

  private final class Watch {
    private final Cluster site;
    private final Map<Field, IntToDoubleFunction> figures = new LinkedHashMap<>();
    private final IntToDoubleFunction reservations;
    private final Map<Integer, String> decisions = new HashMap<>();
    private final Map<Integer, Seen> listed = new HashMap<>();
    private final List<Integer> started = new ArrayList<>();
    private int[] queue = {};
    private int free;
    private Optional<Step> acting = Optional.empty();

    Watch(Cluster site) {
      this.site = site;
      figures.put(JobFields.CORES, site.jobs()::cores);
      figures.put(EXPECTED, site.jobs()::expected);
      figures.put(WAITED, job -> site.now() - site.jobs().arrival(job));
      site.descriptions.forEach(
          (field, value) -> {
            if (field != Plan.RESERVED
                && figures.keySet().stream().noneMatch(shown -> shown.id().equals(field.id()))) {
              figures.put(field, value);
            }
          });
      reservations = site.descriptions.getOrDefault(Plan.RESERVED, job -> Double.NaN);
    }

    /** The queue is in order once the first step that can start jobs has its turn. */
    void turnOf(Step step) {
      if (span.contains(site.now()) && step.stage().compareTo(Step.Stage.PREEMPT) >= 0) {
        if (acting.isEmpty()) {
          queue = site.queue().toArray();
          free = site.freeCores();
          IntStream.range(0, queue.length)
              .filter(place -> place < MOST_ROWS || queue[place] == followed)
              .forEach(this::list);
        }
        acting = Optional.of(step);
      }
    }

    private void list(int place) {
      listed.computeIfAbsent(
          queue[place],
          job ->
              new Seen(
                  job,
                  place,
                  figures.values().stream()
                      .mapToDouble(figure -> figure.applyAsDouble(job))
                      .toArray()));
    }

    void started(int job) {
      acting.ifPresent(
          step -> {
            int place =
                IntStream.range(0, queue.length)
                    .filter(one -> queue[one] == job)
                    .findFirst()
                    .orElse(-1);
            if (place >= 0) {
              list(place);
              long passed = Arrays.stream(queue, 0, place).filter(site::isWaiting).count();
              decisions.put(
                  job,
                  "Started by “"
                      + step.label()
                      + "”"
                      + (passed == 0 ? "" : ", ahead of " + Unit.count(passed, "job")));
              started.add(job);
            }
          });
    }

    void end() {
      if (queue.length > 0) {
        passes.add(pass());
      }
      if (site.now() >= span.to() - 1) {
        site.endRun();
      }
      if (acting.isPresent()) {
        queue = new int[0];
        acting = Optional.empty();
        decisions.clear();
        listed.clear();
        started.clear();
      }
    }

    private Pass pass() {
      Map<Integer, Span> reserved = new LinkedHashMap<>();
      int[] left = {listed.size() - started.size()};
      new WaitJudge(site)
          .judge(
              (job, cause) -> {
                if (listed.containsKey(job)) {
                  decisions.put(job, why(job, cause, reserved.keySet()));
                  double start = reservations.applyAsDouble(job);
                  if (!Double.isNaN(start)) {
                    reserved.put(
                        job, new Span((long) start, (long) start + site.jobs().expected(job)));
                  }
                  left[0]--;
                }
                return left[0] > 0;
              });
      List<Seen> rows =
          listed.values().stream().sorted(Comparator.comparingInt(Seen::place)).toList();
      return new Pass(
          site.now(),
          free,
          queue.length,
          table(rows, reserved),
          rows.stream().map(Seen::job).toList(),
          List.copyOf(started),
          reserved);
    }

    private DataTable table(List<Seen> rows, Map<Integer, Span> reserved) {
      IntFunction<String> users = site.jobs().texts(JobFields.USER);
      TableOf<Seen> table =
          new TableOf<>(rows)
              .number(PLACE, row -> row.place + 1)
              .text(JOB, row -> site.jobs().id(row.job))
              .text(JobFields.USER, row -> users.apply(row.job))
              .text(Pass.DECISION, row -> decisions.getOrDefault(row.job, "Left the queue"));
      List<Field> fields = List.copyOf(figures.keySet());
      fields.forEach(field -> table.number(field, row -> row.figures[fields.indexOf(field)]));
      if (site.descriptions.containsKey(Plan.RESERVED)) {
        table.number(
            Plan.RESERVED,
            row ->
                Optional.ofNullable(reserved.get(row.job))
                    .map(span -> (double) span.from())
                    .orElse(Double.NaN));
      }
      return table.build(
          "The queue at " + site.jobs().clock().format(site.now()), site.jobs().clock());
    }

    /**
     * @param promised the jobs ahead that have a reservation
     */
    private String why(int job, WaitCause cause, Set<Integer> promised) {
      return switch (cause) {
        case LIMIT ->
            "Held by "
                + site.holder(job).map(step -> "“" + step.label() + "”: ").orElse("")
                + site.bindingLimit(job)
                    .map(limit -> "the limit of " + limit.describe())
                    .orElse(site.limitOn(job));
        case PRIORITY ->
            promised.isEmpty()
                ? "Fits, but waits behind job " + site.jobs().id(site.queue().first())
                : "Fits, but must not delay "
                    + (promised.size() == 1
                        ? "job " + site.jobs().id(promised.iterator().next())
                        : "the " + promised.size() + " reservations ahead");
        case CYCLE -> "Fits, and waits for the scheduler's next look";
        default ->
            site.jobs().cores(job) > site.freeCores()
                ? "No room: " + Unit.count(site.freeCores(), "core", "is", "are") + " free"
                : "No room: " + Unit.inSentence(cause.field().label());
      };
    }
  }
}
