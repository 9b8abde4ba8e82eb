package org.schedwright.analysis.internal.filter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Timelines;
import org.schedwright.analysis.WholeJobs;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.Span;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;

/**
 * Decides which jobs of each scenario are looked at, and which are compared. It does not depend on
 * the time window.
 */
public final class ComparedJobs {
  /** Some attempts, with what they held over time. */
  public record InView(int[] rows, Lazy<Timelines> timelines) {
    static InView of(Attempts attempts, int[] rows) {
      return new InView(
          rows, new Lazy<>(() -> new Timelines(attempts, Rows.where(rows, attempts::started))));
    }

    List<InView> split(Attempts attempts, int count, IntUnaryOperator classOf) {
      return Rows.byClass(Arrays.stream(rows).map(classOf).toArray(), count).stream()
          .map(places -> of(attempts, at(rows, places)))
          .toList();
    }
  }

  /**
   * One scenario's share. It depends on the baseline, and on no other scenario.
   *
   * @param filtered the attempts that pass the filter
   * @param present those that pass it but for its bounds on times
   * @param common the last attempts that are compared: of the jobs that the baseline ran too, if
   *     there are any
   * @param base the baseline's attempts of the same jobs, in the same order, if they are paired
   * @param leftOut the jobs that it started but that are not in common
   */
  public record Member(
      ScenarioResult result,
      InView filtered,
      InView present,
      int[] common,
      int[] base,
      boolean paired,
      int leftOut) {
    Member on(int[] rows) {
      return new Member(result, filtered, present, rows, rows, paired, leftOut);
    }
  }

  /** The jobs that pass a filter in any scenario, so that all show the same jobs. Empty is all. */
  private record Passing(Optional<JobSet> keys) {
    static Passing of(List<ScenarioResult> results, JobFilter filter) {
      if (filter.isEmpty()) {
        return new Passing(Optional.empty());
      }
      var keys = new JobSet();
      filter.check(results.stream().map(result -> JobColumns.of(result.index())).toList());
      for (ScenarioResult result : results) {
        for (int row :
            Rows.where(
                Rows.all(result.attempts().size()), filter.on(JobColumns.of(result.index())))) {
          keys.add(result.index().key(row));
        }
      }
      return new Passing(Optional.of(keys));
    }

    InView in(ScenarioResult result) {
      int[] all = Rows.all(result.attempts().size());
      return keys.map(
              some ->
                  InView.of(
                      result.attempts(),
                      Rows.where(all, row -> some.contains(result.index().key(row)))))
          .orElseGet(() -> new InView(all, new Lazy<>(result.index()::timelines)));
    }
  }

  private final List<Member> members = new ArrayList<>();
  private final String filter;
  private final Span time;
  private final int baseline;

  public ComparedJobs(List<ScenarioResult> results, String filterText, int baseline) {
    var jobFilter = new JobFilter(filterText);
    filter = jobFilter.isEmpty() ? "" : filterText.strip();
    this.baseline = baseline;
    ScenarioResult base = results.get(baseline);
    Passing passing = Passing.of(results, jobFilter);
    time = jobFilter.isEmpty() ? Span.ALWAYS : jobFilter.time(JobColumns.of(base.index()));
    Passing present =
        time.equals(Span.ALWAYS)
            ? passing
            : Passing.of(results, jobFilter.atAnyTime(JobColumns.of(base.index())));
    int[] baseRows = measured(base, results.size() > 1);
    JobSet baseKeys = keys(base, baseRows);
    for (ScenarioResult result : results) {
      InView filtered = passing.in(result);
      InView all = present == passing ? filtered : present.in(result);
      Member member =
          members.size() == baseline
              ? new Member(result, filtered, all, baseRows, baseRows, baseRows.length > 0, 0)
              : pair(result, filtered, all, baseKeys, keys -> inOrder(base, baseRows, keys));
      members.add(passing.keys.map(keys -> narrowed(member, keys)).orElse(member));
    }
  }

  private ComparedJobs(ComparedJobs all, List<Member> part) {
    filter = all.filter;
    time = all.time;
    baseline = all.baseline;
    members.addAll(part);
  }

  private static Member pair(
      ScenarioResult result,
      InView filtered,
      InView present,
      JobSet baseKeys,
      Function<JobSet, int[]> ofBaseline) {
    int[] own = measured(result, true);
    int[] shared = inOrder(result, own, baseKeys);
    return shared.length == 0
        ? new Member(result, filtered, present, own, new int[0], false, 0)
        : new Member(
            result,
            filtered,
            present,
            shared,
            ofBaseline.apply(keys(result, own)),
            true,
            own.length - shared.length);
  }

  private static Member narrowed(Member all, JobSet passing) {
    int[] places =
        Rows.where(
            Rows.all(all.common.length),
            place -> passing.contains(all.result.index().key(all.common[place])));
    return part(all, all.filtered, all.present, places, all.leftOut);
  }

  private static Member part(
      Member all, InView filtered, InView present, int[] places, int leftOut) {
    return new Member(
        all.result,
        filtered,
        present,
        at(all.common, places),
        all.paired ? at(all.base, places) : all.base,
        all.paired,
        leftOut);
  }

  /** One for each class, given the class of each scenario's rows. */
  public List<ComparedJobs> split(int count, IntFunction<IntUnaryOperator> classes) {
    List<List<Member>> parts = Stream.<List<Member>>generate(ArrayList::new).limit(count).toList();
    for (int scenario = 0; scenario < members.size(); scenario++) {
      Member all = members.get(scenario);
      IntUnaryOperator classOf = classes.apply(scenario);
      List<InView> filtered = all.filtered.split(all.result.attempts(), count, classOf);
      List<InView> present =
          all.present == all.filtered
              ? filtered
              : all.present.split(all.result.attempts(), count, classOf);
      List<int[]> common = Rows.byClass(Arrays.stream(all.common).map(classOf).toArray(), count);
      for (int group = 0; group < count; group++) {
        parts
            .get(group)
            .add(part(all, filtered.get(group), present.get(group), common.get(group), 0));
      }
    }
    return parts.stream().map(part -> new ComparedJobs(this, part)).toList();
  }

  private static int[] at(int[] rows, int[] places) {
    return Arrays.stream(places).map(place -> rows[place]).toArray();
  }

  /** The same, with the baseline narrowed to the jobs that it shares with one scenario. */
  public ComparedJobs against(int scenario) {
    List<Member> narrowed = new ArrayList<>(members);
    narrowed.set(baseline, members.get(baseline).on(members.get(scenario).base));
    return new ComparedJobs(this, narrowed);
  }

  private static int[] inOrder(ScenarioResult result, int[] rows, JobSet among) {
    return Sorting.sorted(
        Rows.where(rows, row -> among.contains(result.index().key(row))), result.index()::key);
  }

  /**
   * A split job counts once, by its first piece. Beside a replay, the record leaves out the jobs
   * that no replay can have.
   */
  private static int[] measured(ScenarioResult result, boolean compared) {
    int jobs = result.jobs().size();
    Attempts attempts = result.attempts();
    WholeJobs whole = WholeJobs.of(result);
    boolean all = !compared || !result.schedule().recorded();
    return Rows.where(
        result.index().started(),
        row ->
            row < jobs
                && !whole.continues(row)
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

  public List<Member> members() {
    return members;
  }

  public String filter() {
    return filter;
  }

  /** What the filter's bounds on times leave. */
  public Span time() {
    return time;
  }

  public int baseline() {
    return baseline;
  }
}
