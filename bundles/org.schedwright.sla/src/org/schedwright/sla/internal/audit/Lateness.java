package org.schedwright.sla.internal.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.JobColumns;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.sla.internal.contract.Objective;
import org.schedwright.sla.internal.contract.ServiceClass;

/** How late each job of a schedule was for each objective that covers it. */
public final class Lateness {
  public static final Field CLASS =
      new Field("class", "Class", Unit.TEXT, "The class of service that the job asked for.");
  public static final Field LATE =
      new Field(
          "late",
          "Late by",
          Unit.DURATION,
          "The most by which it missed an objective. A job that never started is late until the last job's end.");

  private static final Field GRANTED =
      new Field("grantedClass", "Granted", Unit.TEXT, "The class that the job was admitted to.");

  /**
   * The jobs that one objective covers, with their lateness in milliseconds. At 0 or below, they
   * were on time.
   */
  record Judged(int serviceClass, Objective objective, int[] jobs, double[] late) {}

  final Agreements agreements;
  final LongColumn arrivals;

  /** By the class granted. */
  final List<int[]> members = new ArrayList<>();

  final List<Judged> judged = new ArrayList<>();

  private final Schedule schedule;
  private final Attempts attempts;
  private final long lastEnd;
  private final LongColumn runs;
  private final LongColumn limits;
  private final LongColumn deadlines;
  private final LongColumn cancellations;

  private final Lazy<double[]> worst = new Lazy<>(this::findWorst);

  public static Lateness of(IndexedSchedule index) {
    return index.cached(
        Lateness.class, "", () -> new Lateness(index.schedule(), index.span().to()));
  }

  private Lateness(Schedule schedule, long lastEnd) {
    this.schedule = schedule;
    this.lastEnd = lastEnd;
    agreements = Agreements.of(schedule);
    attempts = schedule.attempts();
    JobTable jobs = schedule.jobs();
    arrivals = jobs.arrivals();
    runs = jobs.longs(JobFields.RUN);
    limits = jobs.longs(JobFields.LIMIT);
    deadlines = jobs.longs(JobFields.DEADLINE);
    cancellations = jobs.longs(schedule.recorded() ? JobFields.END : JobFields.WITHDRAWN);

    for (int[] all : Rows.byClass(agreements.granted(), agreements.classes().size())) {
      int index = members.size();
      members.add(all);
      agreements
          .classes()
          .get(index)
          .objectives()
          .forEach(objective -> judged.add(judge(index, objective)));
    }
  }

  /** When the job left the system, or missing for one that was never in it. */
  long departure(int job) {
    if (attempts.started(job)) {
      return attempts.end()[job];
    }
    return schedule.wasTurnedDown(job) ? lastEnd : cancellations.get(job);
  }

  /**
   * Until when an attempt asks for its cores. One that is never served asks for as long as if it
   * were served last.
   */
  long askedUntil(int row) {
    return attempts.started(row)
        ? attempts.end()[row]
        : Math.max(lastEnd, attempts.arrival()[row]) + runs.get(attempts.job(row));
  }

  private Judged judge(int index, Objective objective) {
    int[] covered = covered(index, objective.conditions());
    double[] late = new double[covered.length];
    int[] jobs = new int[covered.length];
    int count = 0;
    for (int job : covered) {
      jobs[count] = job;
      late[count] = attempts.started(job) ? lateness(objective, job) : unserved(objective, job);
      count += Double.isNaN(late[count]) ? 0 : 1;
    }
    return new Judged(index, objective, Arrays.copyOf(jobs, count), Arrays.copyOf(late, count));
  }

  private int[] covered(int index, Objective.Conditions conditions) {
    int[] sized =
        Rows.where(
            members.get(index),
            job ->
                conditions.allowSize(attempts.cores()[job], limits.get(job))
                    && departure(job) != LongColumn.MISSING);
    if (conditions.jobs() == 0) {
      return sized;
    }
    TextColumn customers =
        schedule.jobs().texts(agreements.classes().get(index).terms().customers());
    Map<Integer, PriorityQueue<Long>> present = new HashMap<>();
    return Rows.where(
        Sorting.sorted(sized, arrivals::get),
        job -> {
          PriorityQueue<Long> departures =
              present.computeIfAbsent(customers.code(job), unseen -> new PriorityQueue<>());
          while (!departures.isEmpty() && departures.element() <= arrivals.get(job)) {
            departures.remove();
          }
          return conditions.allowAnother(departures.size())
              && departures.add(schedule.wasTurnedDown(job) ? arrivals.get(job) : departure(job));
        });
  }

  private double lateness(Objective objective, int job) {
    long ran = attempts.ran(job) + attempts.history(job).kept();
    return switch (objective.kind()) {
      case WAIT, PERCENTILE -> attempts.waited(job) - objective.bound();
      case GUARANTEE ->
          schedule.wasCutShort(job) && attempts.fate()[job].reason().equals(Fate.PREEMPTED)
              ? Math.max(Durations.SECOND, lastEnd - due(objective, job))
              : attempts.waited(job) - objective.bound();
      case DEADLINE ->
          schedule.wasCutShort(job)
              ? Math.max(Durations.SECOND, lastEnd - due(objective, job))
              : attempts.end()[job] - due(objective, job);
      case SLOWDOWN ->
          attempts.waited(job)
              + attempts.history(job).lost()
              + ran
              - objective.bound() * Math.max(ran, JobColumns.SLOWDOWN_FLOOR);
      case SHARE -> 0;
    };
  }

  private double due(Objective objective, int job) {
    return switch (objective.kind()) {
      case DEADLINE ->
          deadlines.isMissing(job) ? arrivals.get(job) + objective.bound() : deadlines.get(job);
      case SLOWDOWN ->
          arrivals.get(job)
              + (objective.bound() - 1) * Math.max(runs.get(job), JobColumns.SLOWDOWN_FLOOR);
      default -> arrivals.get(job) + objective.bound();
    };
  }

  /** A job that its user cancelled before it was due is not judged. */
  private double unserved(Objective objective, int job) {
    double late =
        objective.kind() == Objective.Kind.SHARE ? 0 : departure(job) - due(objective, job);
    if (schedule.wasTurnedDown(job)) {
      return objective.kind() == Objective.Kind.SHARE
          ? 0
          : Math.max(
              Durations.SECOND,
              late + (objective.kind() == Objective.Kind.DEADLINE ? runs.get(job) : 0));
    }
    return late > 0 ? late : Double.NaN;
  }

  private double[] findWorst() {
    double[] late = new double[schedule.jobs().size()];
    Arrays.fill(late, Double.NaN);
    for (Judged one : judged) {
      for (int i = 0; i < one.jobs.length && one.objective.kind() != Objective.Kind.SHARE; i++) {
        late[one.jobs[i]] = Math.max(one.late[i], late[one.jobs[i]] > 0 ? late[one.jobs[i]] : 0);
      }
    }
    return late;
  }

  /** 0 if it was on time, and NaN if no objective judges it. */
  public double late(int job) {
    return worst.get()[job];
  }

  /** The class that the job asked for, or none. */
  public int asked(int job) {
    return job < agreements.asked().length ? agreements.asked()[job] : ServiceClass.NONE;
  }

  /** A row per job. */
  public List<Column> columns() {
    List<String> labels = IntStream.range(0, members.size()).mapToObj(agreements::label).toList();
    BiFunction<Field, int[], Column> names =
        (field, classes) ->
            TextColumn.of(
                field,
                schedule.jobs().size(),
                job -> job < classes.length && classes[job] >= 0 ? labels.get(classes[job]) : "");
    return List.of(
        names.apply(CLASS, agreements.asked()),
        names.apply(GRANTED, agreements.granted()),
        DoubleColumn.of(LATE, worst.get()));
  }
}
