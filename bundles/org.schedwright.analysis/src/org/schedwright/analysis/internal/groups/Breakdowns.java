package org.schedwright.analysis.internal.groups;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.WholeJobs;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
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

  /** By run time as a share of the time limit. */
  public static Grouping byAccuracy() {
    return new Grouping(
        "Share of the time limit used",
        List.of("< 5%", "5–25%", "25–50%", "50–75%", "75–99%", "≥ 99%"),
        (results, scenario) -> {
          double[] bounds = {0.05, 0.25, 0.5, 0.75, 0.99};
          JobTable jobs = results.get(scenario).jobs();
          LongColumn run = jobs.longs(JobFields.RUN);
          LongColumn limit = jobs.longs(JobFields.LIMIT);
          Attempts attempts = results.get(scenario).attempts();
          return row -> {
            double share = run.number(attempts.job(row)) / limit.number(attempts.job(row));
            return Double.isNaN(share) ? -1 : Math.abs(Arrays.binarySearch(bounds, share) + 1);
          };
        });
  }

  /** By how much sooner or later than in the baseline each compared job starts. */
  public static Grouping byChange() {
    List<String> labels =
        List.of(
            "≥ 6 h less",
            "1–6 h less",
            "1–60 min less",
            "within 1 min",
            "1–60 min more",
            "1–6 h more",
            "≥ 6 h more");
    long[] bounds = {Durations.MINUTE, Durations.HOUR, 6 * Durations.HOUR};
    return new Grouping(
        "Change in wait",
        labels,
        (results, scenario) -> {
          IntToDoubleFunction change = waitChange(results, scenario);
          return row -> {
            long millis = (long) change.applyAsDouble(row);
            return bounds.length
                + Long.signum(millis) * Math.abs(Arrays.binarySearch(bounds, Math.abs(millis)) + 1);
          };
        });
  }

  /** For each compared row, its wait less the same job's wait in the baseline. */
  static IntToDoubleFunction waitChange(FilteredResults results, int scenario) {
    if (!results.paired(scenario)) {
      throw new InputException("These scenarios ran no job in common.");
    }
    WholeJobs own = WholeJobs.of(results.get(scenario));
    WholeJobs base = WholeJobs.of(results.get(results.baseline()));
    int[] rows = results.rows(scenario, FilteredResults.Scope.COMPARED);
    int[] baseRows =
        results.against(scenario).rows(results.baseline(), FilteredResults.Scope.COMPARED);
    long[] changes = new long[results.get(scenario).attempts().size()];
    for (int i = 0; i < rows.length; i++) {
      changes[rows[i]] = own.waited(rows[i]) - base.waited(baseRows[i]);
    }
    return row -> changes[row];
  }

  /**
   * By class, the sum of a value over the challenger's dropped jobs, less that over the baseline's.
   */
  private static double[] moreDropped(
      FilteredResults results,
      Grouping grouping,
      ToDoubleBiFunction<ScenarioResult, Integer> value) {
    double[] sums = new double[grouping.labels().size()];
    for (int scenario : new int[] {results.challenger(), results.baseline()}) {
      IntUnaryOperator classes = grouping.classifier().on(results, scenario);
      for (int job : Rows.where(results.dropped(scenario), job -> classes.applyAsInt(job) >= 0)) {
        sums[classes.applyAsInt(job)] +=
            (scenario == results.baseline() ? -1 : 1)
                * value.applyAsDouble(results.get(scenario), job);
      }
    }
    return sums;
  }

  /** A dropped job waits until the replay's end, and a class that loses jobs has gained nothing. */
  private static double[] totalChanges(FilteredResults results, Grouping grouping) {
    double[] totals =
        grouping.sums(
            results,
            results.challenger(),
            FilteredResults.Scope.COMPARED,
            waitChange(results, results.challenger()));
    long end = results.get(results.baseline()).index().span().to();
    double[] lost = moreDropped(results, grouping, (result, job) -> 1);
    double[] unserved =
        moreDropped(
            results,
            grouping,
            (result, job) -> Math.max(0, end - result.attempts().arrival()[job]));
    Arrays.setAll(
        totals,
        group ->
            lost[group] > 0
                ? Math.max(0, totals[group]) + Math.max(1, unserved[group])
                : totals[group] + unserved[group]);
    return totals;
  }

  public static DataTable counts(
      FilteredResults results, int scenario, FilteredResults.Scope scope, Grouping grouping) {
    return table(
        results,
        grouping,
        List.of(
            jobs(results, scenario, scope, grouping), usage(results, scenario, scope, grouping)));
  }

  public static DataTable usage(FilteredResults results, Grouping grouping) {
    return table(
        results,
        grouping,
        List.of(
            usage(results, results.lead(), FilteredResults.Scope.SUBMITTED, grouping),
            jobs(results, results.lead(), FilteredResults.Scope.SUBMITTED, grouping)));
  }

  private static Column usage(
      FilteredResults results, int scenario, FilteredResults.Scope scope, Grouping grouping) {
    return DoubleColumn.of(
        CORE_HOURS,
        grouping.sums(results, scenario, scope, results.get(scenario).attempts()::coreHours));
  }

  private static Column jobs(
      FilteredResults results, int scenario, FilteredResults.Scope scope, Grouping grouping) {
    return DoubleColumn.of(JOBS, grouping.sums(results, scenario, scope, row -> 1));
  }

  /** A column per scenario, then the lead's job counts. */
  public static DataTable meanWaits(FilteredResults results, Grouping grouping) {
    List<Column> columns = new ArrayList<>();
    for (int scenario = 0; scenario < results.size(); scenario++) {
      double[] waits =
          grouping.sums(
              results,
              scenario,
              FilteredResults.Scope.COMPARED,
              WholeJobs.of(results.get(scenario))::waited);
      Column counts = jobs(results, scenario, FilteredResults.Scope.COMPARED, grouping);
      columns.add(
          DoubleColumn.of(
              results.get(scenario).field("mean wait", Unit.DURATION),
              waits.length,
              group -> waits[group] / counts.number(group)));
    }
    columns.add(jobs(results, results.lead(), FilteredResults.Scope.COMPARED, grouping));
    return table(results, grouping, columns);
  }

  /**
   * The users whose total wait changes most against the baseline, from the largest gain to the
   * largest loss.
   */
  public static Grouping winnersAndLosers(FilteredResults results, int most) {
    Grouping all = Grouping.byAllNames(results.ledBy(results.challenger()), JobFields.USER);
    double[] changes = totalChanges(results, all);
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

  public static DataTable waitChanges(FilteredResults results, Grouping grouping) {
    double[] totals = totalChanges(results, grouping);
    double[] ofServed =
        grouping.sums(
            results,
            results.challenger(),
            FilteredResults.Scope.COMPARED,
            waitChange(results, results.challenger()));
    Column counts = jobs(results, results.challenger(), FilteredResults.Scope.COMPARED, grouping);
    return table(
        results,
        grouping,
        List.of(
            DoubleColumn.of(TOTAL_CHANGE, totals),
            DoubleColumn.of(
                MEAN_CHANGE, totals.length, group -> ofServed[group] / counts.number(group)),
            counts,
            DoubleColumn.of(LOST, moreDropped(results, grouping, (result, job) -> 1))));
  }

  private static DataTable table(FilteredResults results, Grouping grouping, List<Column> values) {
    return new DataTable(
        grouping.name(),
        results.clock(),
        Stream.concat(
                Stream.of(TextColumn.of(grouping.field(), grouping.labels())), values.stream())
            .toList());
  }
}
