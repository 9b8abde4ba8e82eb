package org.schedwright.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** The per-job results of a schedule, as a table. */
public final class JobColumns {
  public static final Field ARRIVAL =
      new Field("submit", "Submitted", Unit.INSTANT, "When the job joined the queue.");
  public static final Field START =
      new Field("start", "Start", Unit.INSTANT, "When the job started in this scenario.");
  public static final Field END =
      new Field("end", "End", Unit.INSTANT, "When the job ended in this scenario.");
  public static final Field WAIT =
      new Field(
          "wait",
          "Wait",
          Unit.DURATION,
          "From joining the queue to starting. A job's last attempt counts the waits of all.");
  public static final Field CORES =
      new Field("cores", "Cores", Unit.COUNT, "The cores that the job held.");
  public static final Field STATE =
      new Field(
          "state",
          "State",
          Unit.TEXT,
          "Completed, killed, failed, rejected or not replayed, and in the record also running.");
  public static final Field REASON =
      new Field("reason", "Reason", Unit.TEXT, "Why the job ended as it did.");
  public static final Field RUN = new Field("run", "Run time", Unit.DURATION, "From start to end.");
  public static final Field SLOWDOWN =
      new Field("slowdown", "Slowdown", Unit.NUMBER, "max(1, (wait + run) / max(run, 10 s)).");
  public static final Field BACKFILLED =
      new Field(
          "backfilled",
          "Backfilled",
          Unit.FLAG,
          "Whether it started while a job ahead of it waited.");

  private static final Field SCENARIO =
      new Field("scenario", "Scenario", Unit.TEXT, "The scenario's name.");
  private static final Field TEXT_ID =
      new Field("job", "Job", Unit.TEXT, "The job's id in the log.");
  private static final Field NUMERIC_ID = new Field("job", "Job", Unit.IDENTIFIER, TEXT_ID.help());
  private static final Set<Field> REPLACED =
      Set.of(
          JobFields.NUMBER,
          JobFields.ID,
          JobFields.SUBMIT,
          JobFields.CORES,
          JobFields.KEY,
          JobFields.DUE,
          JobFields.COVERED);
  public static final long SLOWDOWN_FLOOR = 10 * Durations.SECOND;

  private JobColumns() {}

  public static double boundedSlowdown(Attempts attempts, int row) {
    Attempts.History history = attempts.history(row);
    long ran = attempts.ran(row) + history.kept();
    return Math.max(
        1, (double) (attempts.waited(row) + history.lost() + ran) / Math.max(ran, SLOWDOWN_FLOOR));
  }

  /** A row per attempt, with the results, the columns of analyses and the job's attributes. */
  public static DataTable of(IndexedSchedule index) {
    return index.cached(
        DataTable.class,
        JobColumns.class,
        () ->
            table(
                index.schedule(),
                index.plugins().all(JobAnalysis.class).stream()
                    .flatMap(analysis -> analysis.columns(index).stream())
                    .toList()));
  }

  private static DataTable table(Schedule schedule, List<Column> further) {
    Attempts attempts = schedule.attempts();
    int size = attempts.size();
    List<Column> columns =
        new ArrayList<>(
            List.of(
                perAttempt(ids(schedule.jobs()), attempts),
                LongColumn.of(ARRIVAL, attempts.arrival()),
                LongColumn.of(START, attempts.start()),
                LongColumn.of(END, attempts.end()),
                ifStarted(WAIT, attempts, attempts::waited),
                DoubleColumn.computed(
                    CORES,
                    size,
                    row -> attempts.cores()[row] > 0 ? attempts.cores()[row] : Double.NaN),
                fates(STATE, attempts, fate -> fate.outcome().label()),
                fates(REASON, attempts, Fate::reason),
                ifStarted(RUN, attempts, attempts::ran),
                ifStarted(SLOWDOWN, attempts, row -> boundedSlowdown(attempts, row)),
                ifStarted(
                    BACKFILLED,
                    attempts,
                    schedule.recorded()
                        ? schedule.jobs().longs(JobFields.BACKFILLED)::number
                        : row -> attempts.backfilled().get(row) ? 1 : 0)));
    Stream.of(further, schedule.results().columns(), schedule.jobs().columns())
        .flatMap(List::stream)
        .filter(column -> !REPLACED.contains(column.field()))
        .forEach(column -> columns.add(perAttempt(column, attempts)));
    return new DataTable("Jobs", schedule.jobs().clock(), columns);
  }

  /** The same table with what people look for first on the left. */
  public static DataTable forReading(DataTable jobs) {
    List<String> first =
        Stream.of(TEXT_ID, JobFields.USER, CORES, WAIT, RUN, SLOWDOWN, ARRIVAL, STATE, BACKFILLED)
            .map(Field::id)
            .toList();
    Comparator<Column> order =
        Comparator.comparingInt(
            column ->
                first.contains(column.field().id())
                    ? first.indexOf(column.field().id())
                    : first.size());
    return new DataTable(
        jobs.title(), jobs.clock(), jobs.columns().stream().sorted(order).toList());
  }

  /** The chosen rows of several scenarios in one table, each row headed by its scenario's name. */
  public static DataTable stacked(List<ScenarioResult> results, IntFunction<int[]> rows) {
    var all = new JobTableBuilder();
    TextColumn.Builder names = all.texts(SCENARIO);
    boolean textIds = results.stream().anyMatch(result -> result.jobs().has(JobFields.ID));

    for (int i = 0; i < results.size(); i++) {
      DataTable part = JobColumns.of(results.get(i).index()).select(rows.apply(i));
      List<Column> columns = new ArrayList<>(part.columns());
      if (textIds) {
        columns.set(
            0,
            TextColumn.of(
                TEXT_ID, part.size(), row -> part.columns().get(0).format(row, part.clock())));
      }
      int first = all.size();
      all.addAll(columns);
      for (int row = first; row < all.size(); row++) {
        names.set(row, results.get(i).name());
      }
    }
    return new DataTable("Jobs", results.get(0).jobs().clock(), all.buildColumns());
  }

  public static Column ids(JobTable jobs) {
    return jobs.has(JobFields.ID)
        ? TextColumn.of(TEXT_ID, jobs.size(), jobs::id)
        : DoubleColumn.computed(NUMERIC_ID, jobs.size(), jobs.longs(JobFields.NUMBER)::number);
  }

  private static Column perAttempt(Column perJob, Attempts attempts) {
    return attempts.earlier().length == 0
        ? perJob
        : perJob.select(IntStream.range(0, attempts.size()).map(attempts::job).toArray());
  }

  private static Column ifStarted(Field field, Attempts attempts, IntToDoubleFunction value) {
    return DoubleColumn.computed(
        field,
        attempts.size(),
        row -> attempts.started(row) ? value.applyAsDouble(row) : Double.NaN);
  }

  private static Column fates(Field field, Attempts attempts, Function<Fate, String> text) {
    Map<Fate, String> texts = new HashMap<>();
    return TextColumn.of(
        field, attempts.size(), row -> texts.computeIfAbsent(attempts.fate()[row], text));
  }
}
