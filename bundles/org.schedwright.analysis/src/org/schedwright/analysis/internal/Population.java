package org.schedwright.analysis.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.schedwright.model.internal.Sorting;
import org.schedwright.model.internal.result.Attempts;

/**
 * Decides which jobs of each scenario are looked at, and which are compared. It does not depend on
 * the time window.
 */
public final class Population {
  /**
   * One scenario's share.
   *
   * @param filtered the attempts that pass the filter
   * @param common the last attempts that are compared, in the same order of jobs in every scenario
   * @param leftOut the jobs that it started but that are not in common
   */
  record Member(
      ScenarioResult result,
      int[] filtered,
      int[] common,
      int leftOut,
      Lazy<Timelines> timelines) {}

  private final List<Member> members = new ArrayList<>();
  private final String filter;
  private final boolean paired;

  /** A job passes the filter if it does so in any scenario, so that all show the same jobs. */
  public Population(List<ScenarioResult> results, String filterText) {
    var jobFilter = new JobFilter(filterText);
    filter = jobFilter.isEmpty() ? "" : filterText.strip();
    List<int[]> measured = results.stream().map(Population::measured).toList();
    JobSet common = keys(results.get(0), measured.get(0));
    for (int i = 1; i < results.size(); i++) {
      common.retain(keys(results.get(i), measured.get(i)));
    }
    paired = !common.isEmpty();
    JobSet passing = passing(results, jobFilter);
    for (int i = 0; i < results.size(); i++) {
      IndexedSchedule index = results.get(i).index();
      int[] own = measured.get(i);
      int[] shared =
          paired && results.size() > 1
              ? Sorting.sorted(Rows.where(own, row -> common.contains(index.key(row))), index::key)
              : own;
      members.add(member(results.get(i), shared, own.length - shared.length, passing));
    }
  }

  private Member member(ScenarioResult result, int[] shared, int leftOut, JobSet passing) {
    IndexedSchedule index = result.index();
    Attempts attempts = result.attempts();
    if (filter.isEmpty()) {
      return new Member(
          result, Rows.all(attempts.size()), shared, leftOut, new Lazy<>(index::timelines));
    }
    IntPredicate passes = row -> passing.contains(index.key(row));
    int[] filtered = Rows.where(Rows.all(attempts.size()), passes);
    return new Member(
        result,
        filtered,
        Rows.where(shared, passes),
        leftOut,
        new Lazy<>(() -> new Timelines(attempts, Rows.where(filtered, attempts::started))));
  }

  private static int[] measured(ScenarioResult result) {
    int jobs = result.jobs().size();
    long[] arrival = result.attempts().arrival();
    return Rows.where(
        result.index().started(), row -> row < jobs && result.measured().contains(arrival[row]));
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
      filter.check(results.stream().map(result -> result.index().table()).toList());
      for (ScenarioResult result : results) {
        for (int row :
            Rows.where(Rows.all(result.attempts().size()), filter.on(result.index().table()))) {
          passing.add(result.index().key(row));
        }
      }
    }
    return passing;
  }

  List<Member> members() {
    return members;
  }

  String filter() {
    return filter;
  }

  boolean paired() {
    return paired;
  }
}
