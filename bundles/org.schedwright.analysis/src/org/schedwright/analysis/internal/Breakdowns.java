package org.schedwright.analysis.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.result.Attempts;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * Figures per class of jobs. Each table has the classes first, then what a chart draws, then
 * anything else.
 */
public final class Breakdowns {
  private static final Field JOBS = new Field("jobs", "Jobs", Unit.COUNT, "The jobs in the class.");
  private static final Field CORE_HOURS =
      new Field("coreHours", "Core-hours", Unit.NUMBER, "Cores × run time, added up.");
  private static final Field TOTAL_CHANGE =
      new Field(
          "totalWaitChange",
          "Change in total wait",
          Unit.DURATION,
          "Wait in the scenario less wait in the baseline, added up. A dropped job waits until the end.");
  public static final Field LOST =
      new Field(
          "jobsLost",
          "Jobs lost",
          Unit.COUNT,
          "How many more jobs are dropped than in the baseline.");
  private static final Field MEAN_CHANGE =
      new Field("meanWaitChange", "Change per job", Unit.DURATION, "The mean change in wait.");

  private Breakdowns() {}

  /** The field of a column that holds one scenario's values. */
  public static Field of(ScenarioResult scenario, String what, Unit unit) {
    return new Field(scenario.name() + ": " + what, scenario.name(), unit, what);
  }

  static IntToDoubleFunction coreHours(ScenarioResult result) {
    Attempts attempts = result.attempts();
    return row ->
        attempts.started(row)
            ? (double) attempts.cores()[row] * attempts.ran(row) / Durations.HOUR
            : 0;
  }

  /** For each compared row, its wait less the same job's wait in the baseline. */
  static IntToDoubleFunction waitChange(Scene scene, int scenario) {
    if (!scene.paired(scenario)) {
      throw new InputException("These scenarios ran no job in common.");
    }
    Attempts attempts = scene.get(scenario).attempts();
    Attempts base = scene.get(scene.baseline()).attempts();
    int[] rows = scene.rows(scenario, Scene.Scope.COMPARED);
    int[] baseRows = scene.against(scenario).rows(scene.baseline(), Scene.Scope.COMPARED);
    long[] changes = new long[attempts.size()];
    for (int i = 0; i < rows.length; i++) {
      changes[rows[i]] = attempts.waited(rows[i]) - base.waited(baseRows[i]);
    }
    return row -> changes[row];
  }

  /**
   * By class, the sum of a value over the challenger's dropped jobs, less that over the baseline's.
   */
  private static double[] moreDropped(
      Scene scene, Grouping grouping, ToDoubleBiFunction<ScenarioResult, Integer> value) {
    double[] sums = new double[grouping.labels().size()];
    for (int scenario : new int[] {scene.challenger(), scene.baseline()}) {
      IntUnaryOperator classes = grouping.classifier().on(scene, scenario);
      for (int job : Rows.where(scene.dropped(scenario), job -> classes.applyAsInt(job) >= 0)) {
        sums[classes.applyAsInt(job)] +=
            (scenario == scene.baseline() ? -1 : 1) * value.applyAsDouble(scene.get(scenario), job);
      }
    }
    return sums;
  }

  /** A dropped job waits until the replay's end, and a class that loses jobs has gained nothing. */
  private static double[] totalChanges(Scene scene, Grouping grouping) {
    double[] totals =
        grouping.sums(
            scene, scene.challenger(), Scene.Scope.COMPARED, waitChange(scene, scene.challenger()));
    long end = scene.get(scene.baseline()).index().span().to();
    double[] lost = moreDropped(scene, grouping, (result, job) -> 1);
    double[] unserved =
        moreDropped(
            scene, grouping, (result, job) -> Math.max(0, end - result.attempts().arrival()[job]));
    Arrays.setAll(
        totals,
        group ->
            lost[group] > 0
                ? Math.max(0, totals[group]) + Math.max(1, unserved[group])
                : totals[group] + unserved[group]);
    return totals;
  }

  public static DataTable counts(Scene scene, int scenario, Scene.Scope scope, Grouping grouping) {
    return table(
        scene,
        grouping,
        List.of(jobs(scene, scenario, scope, grouping), usage(scene, scenario, scope, grouping)));
  }

  public static DataTable usage(Scene scene, Grouping grouping) {
    return table(
        scene,
        grouping,
        List.of(
            usage(scene, scene.lead(), Scene.Scope.SUBMITTED, grouping),
            jobs(scene, scene.lead(), Scene.Scope.SUBMITTED, grouping)));
  }

  private static Column usage(Scene scene, int scenario, Scene.Scope scope, Grouping grouping) {
    return DoubleColumn.of(
        CORE_HOURS, grouping.sums(scene, scenario, scope, coreHours(scene.get(scenario))));
  }

  private static Column jobs(Scene scene, int scenario, Scene.Scope scope, Grouping grouping) {
    return DoubleColumn.of(JOBS, grouping.sums(scene, scenario, scope, row -> 1));
  }

  /** A column per scenario, then the lead's job counts. */
  public static DataTable meanWaits(Scene scene, Grouping grouping) {
    List<Column> columns = new ArrayList<>();
    for (int scenario = 0; scenario < scene.size(); scenario++) {
      double[] waits =
          grouping.sums(
              scene, scenario, Scene.Scope.COMPARED, scene.get(scenario).attempts()::waited);
      Column counts = jobs(scene, scenario, Scene.Scope.COMPARED, grouping);
      columns.add(
          DoubleColumn.of(
              of(scene.get(scenario), "mean wait", Unit.DURATION),
              waits.length,
              group -> waits[group] / counts.number(group)));
    }
    columns.add(jobs(scene, scene.lead(), Scene.Scope.COMPARED, grouping));
    return table(scene, grouping, columns);
  }

  /**
   * The users whose total wait changes most against the baseline, from the largest gain to the
   * largest loss.
   */
  public static Grouping winnersAndLosers(Scene scene, int most) {
    Grouping all = Grouping.byAllNames(scene.ledBy(scene.challenger()), JobFields.USER);
    double[] changes = totalChanges(scene, all);
    List<Integer> ranked =
        IntStream.range(0, changes.length)
            .filter(user -> changes[user] != 0)
            .boxed()
            .sorted(Comparator.comparingDouble(user -> changes[user]))
            .toList();
    int losers = (int) ranked.stream().filter(user -> changes[user] > 0).count();
    int winners = Math.min(ranked.size() - losers, most - Math.min(losers, most / 2));
    Stream<Integer> shown =
        Stream.concat(
            ranked.stream().limit(winners),
            ranked.stream().skip(ranked.size() - Math.min(losers, most - winners)));
    return Grouping.byNames(JobFields.USER, shown.map(all.labels()::get).toList(), false);
  }

  public static DataTable waitChanges(Scene scene, Grouping grouping) {
    double[] totals = totalChanges(scene, grouping);
    double[] ofServed =
        grouping.sums(
            scene, scene.challenger(), Scene.Scope.COMPARED, waitChange(scene, scene.challenger()));
    Column counts = jobs(scene, scene.challenger(), Scene.Scope.COMPARED, grouping);
    return table(
        scene,
        grouping,
        List.of(
            DoubleColumn.of(TOTAL_CHANGE, totals),
            DoubleColumn.of(
                MEAN_CHANGE, totals.length, group -> ofServed[group] / counts.number(group)),
            counts,
            DoubleColumn.of(LOST, moreDropped(scene, grouping, (result, job) -> 1))));
  }

  private static DataTable table(Scene scene, Grouping grouping, List<Column> values) {
    return new DataTable(
        grouping.name(),
        scene.clock(),
        Stream.concat(
                Stream.of(TextColumn.of(grouping.field(), grouping.labels())), values.stream())
            .toList());
  }
}
