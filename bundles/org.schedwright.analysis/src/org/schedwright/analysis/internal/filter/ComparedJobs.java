package org.schedwright.analysis.internal.filter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Timelines;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;

/**
 * Decides which jobs of each scenario are looked at, and which are compared. It does not depend on
 * the time window.
 */
public final class ComparedJobs {
  /**
   * One scenario's share. It depends on the baseline, and on no other scenario.
   *
   * @param filtered the attempts that pass the filter
   * @param common the last attempts that are compared: of the jobs that the baseline ran too, if
   *     there are any
   * @param base the baseline's attempts of the same jobs, in the same order, if they are paired
   * @param leftOut the jobs that it started but that are not in common
   */
  public record Member(
      ScenarioResult result,
      int[] filtered,
      int[] common,
      int[] base,
      boolean paired,
      int leftOut,
      Lazy<Timelines> timelines) {
    Member on(int[] rows) {
      return new Member(result, filtered, rows, rows, paired, leftOut, timelines);
    }
  }

  private final List<Member> members = new ArrayList<>();
  private final String filter;
  private final int baseline;

  /** A job passes the filter if it does so in any scenario, so that all show the same jobs. */
  public ComparedJobs(List<ScenarioResult> results, String filterText, int baseline) {
    var jobFilter = new JobFilter(filterText);
    filter = jobFilter.isEmpty() ? "" : filterText.strip();
    this.baseline = baseline;
    JobSet passing = passing(results, jobFilter);
    ScenarioResult base = results.get(baseline);
    int[] baseRows = measured(base, results.size() > 1);
    JobSet baseKeys = keys(base, baseRows);
    for (ScenarioResult result : results) {
      if (members.size() == baseline) {
        members.add(member(result, baseRows, baseRows, 0, passing));
        continue;
      }
      int[] own = measured(result, true);
      JobSet ownKeys = keys(result, own);
      int[] shared = inOrder(result, own, baseKeys);
      members.add(
          shared.length == 0
              ? member(result, own, new int[0], 0, passing)
              : member(
                  result,
                  shared,
                  inOrder(base, baseRows, ownKeys),
                  own.length - shared.length,
                  passing));
    }
  }

  private ComparedJobs(ComparedJobs all, int scenario) {
    filter = all.filter;
    baseline = all.baseline;
    members.addAll(all.members);
    members.set(baseline, members.get(baseline).on(members.get(scenario).base));
  }

  private ComparedJobs(ComparedJobs all, List<Member> part) {
    filter = all.filter;
    baseline = all.baseline;
    members.addAll(part);
  }

  /** One for each class, given the class of each scenario's rows. */
  public List<ComparedJobs> split(int count, IntFunction<IntUnaryOperator> classes) {
    List<List<Member>> parts = Stream.<List<Member>>generate(ArrayList::new).limit(count).toList();
    for (int scenario = 0; scenario < members.size(); scenario++) {
      Member all = members.get(scenario);
      IntUnaryOperator classOf = classes.apply(scenario);
      List<int[]> filtered =
          Rows.byClass(Arrays.stream(all.filtered).map(classOf).toArray(), count);
      List<int[]> common = Rows.byClass(Arrays.stream(all.common).map(classOf).toArray(), count);
      for (int group = 0; group < count; group++) {
        int[] rows = at(all.filtered, filtered.get(group));
        Attempts attempts = all.result.attempts();
        parts
            .get(group)
            .add(
                new Member(
                    all.result,
                    rows,
                    at(all.common, common.get(group)),
                    all.paired ? at(all.base, common.get(group)) : all.base,
                    all.paired,
                    0,
                    new Lazy<>(
                        () -> new Timelines(attempts, Rows.where(rows, attempts::started)))));
      }
    }
    return parts.stream().map(part -> new ComparedJobs(this, part)).toList();
  }

  private static int[] at(int[] rows, int[] places) {
    return Arrays.stream(places).map(place -> rows[place]).toArray();
  }

  /** The same, with the baseline narrowed to the jobs that it shares with one scenario. */
  public ComparedJobs against(int scenario) {
    return new ComparedJobs(this, scenario);
  }

  private static int[] inOrder(ScenarioResult result, int[] rows, JobSet among) {
    return Sorting.sorted(
        Rows.where(rows, row -> among.contains(result.index().key(row))), result.index()::key);
  }

  private Member member(
      ScenarioResult result, int[] shared, int[] base, int leftOut, JobSet passing) {
    IndexedSchedule index = result.index();
    Attempts attempts = result.attempts();
    boolean paired = base.length > 0;
    if (filter.isEmpty()) {
      return new Member(
          result,
          Rows.all(attempts.size()),
          shared,
          base,
          paired,
          leftOut,
          new Lazy<>(index::timelines));
    }
    IntPredicate passes = row -> passing.contains(index.key(row));
    int[] filtered = Rows.where(Rows.all(attempts.size()), passes);
    int[] baseRows =
        IntStream.range(0, base.length)
            .filter(place -> passes.test(shared[place]))
            .map(place -> base[place])
            .toArray();
    return new Member(
        result,
        filtered,
        Rows.where(shared, passes),
        baseRows,
        paired,
        leftOut,
        new Lazy<>(() -> new Timelines(attempts, Rows.where(filtered, attempts::started))));
  }

  /** Beside a replay, the record leaves out the jobs that no replay can have. */
  private static int[] measured(ScenarioResult result, boolean compared) {
    int jobs = result.jobs().size();
    Attempts attempts = result.attempts();
    boolean all = !compared || !result.schedule().recorded();
    return Rows.where(
        result.index().started(),
        row ->
            row < jobs
                && result.measured().contains(attempts.arrival()[row])
                && (all || attempts.ran(row) >= Durations.SECOND && attempts.cores()[row] > 0));
  }

  private static JobSet keys(ScenarioResult result, int[] rows) {
    var keys = new JobSet();
    for (int row : rows) {
      keys.add(result.index().key(row));
    }
    return keys;
  }

  private static JobSet passing(List<ScenarioResult> results, JobFilter filter) {
    var passing = new JobSet();
    if (!filter.isEmpty()) {
      filter.check(results.stream().map(result -> JobColumns.of(result.index())).toList());
      for (ScenarioResult result : results) {
        for (int row :
            Rows.where(
                Rows.all(result.attempts().size()), filter.on(JobColumns.of(result.index())))) {
          passing.add(result.index().key(row));
        }
      }
    }
    return passing;
  }

  public List<Member> members() {
    return members;
  }

  public String filter() {
    return filter;
  }

  public int baseline() {
    return baseline;
  }
}
