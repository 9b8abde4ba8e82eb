package org.schedwright.analysis.internal.waits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Explainer;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.result.WaitSplit;
import org.schedwright.model.result.WaitStory;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** Why jobs waited, as tables. */
public final class WaitCauses {
  private static final Field CAUSE =
      new Field(
          "cause",
          "Cause",
          Unit.TEXT,
          Stream.of(WaitCause.values())
              .map(cause -> cause.field().label() + ": " + cause.field().help())
              .collect(Collectors.joining("\n")));
  private static final Field TIME = new Field("time", "Time", Unit.DURATION, "For how long.");
  private static final Field PART =
      new Field("share", "Share", Unit.FRACTION, "Of the job's wait.");

  private static final Field FROM =
      new Field("from", "From", Unit.INSTANT, "When the stretch began.");
  private static final Field DETAIL =
      new Field("detail", "Which", Unit.TEXT, "The limit, reservation or outage.");
  public static final Field JOB = new Field("job", "Job", Unit.TEXT, "The job's id in the log.");
  private static final Field ROLE =
      new Field(
          "role",
          "In the way as",
          Unit.TEXT,
          "It ran where the job lacked room, or was ahead of it while there was room.");
  private static final Field LATER =
      new Field(
          "submittedLater",
          "Came later",
          Unit.FLAG,
          "Whether it joined the queue after the job did.");

  private WaitCauses() {}

  private static long held(ScenarioResult result, int job) {
    return Math.max(0, result.jobs().longs(JobFields.HELD).get(job));
  }

  /**
   * A row per scenario that can be explained, and a column per cause that arose: its total over the
   * compared jobs, or their mean.
   */
  public static DataTable totals(FilteredResults results, boolean perJob, Progress progress) {
    int[] simulated =
        IntStream.range(0, results.size())
            .filter(
                scenario ->
                    results.get(scenario).schedule().attachment(Explainer.class).isPresent())
            .toArray();
    if (simulated.length == 0) {
      Explainer.of(results.get(0));
    }
    List<WaitSplit> splits =
        Arrays.stream(simulated)
            .mapToObj(scenario -> Explainer.of(results.get(scenario)).split(progress))
            .toList();
    List<Column> columns =
        new ArrayList<>(
            List.of(
                TextColumn.of(
                    Comparison.SCENARIO, simulated.length, i -> results.get(simulated[i]).name())));
    for (WaitCause cause : WaitCause.values()) {
      Column column =
          DoubleColumn.of(
              cause.field(),
              simulated.length,
              i -> {
                int[] jobs = results.rows(simulated[i], FilteredResults.Scope.COMPARED);
                return StatUtils.sum(
                        Rows.values(
                            jobs,
                            job ->
                                cause == WaitCause.HELD
                                    ? held(results.get(simulated[i]), job)
                                    : splits.get(i).of(job, cause)))
                    / (perJob ? jobs.length : 1);
              });
      if (cause == WaitCause.RESOURCES
          || IntStream.range(0, simulated.length).anyMatch(i -> column.number(i) > 0)) {
        columns.add(column);
      }
    }
    return new DataTable("Wait by cause", results.clock(), columns);
  }

  /** For the same rows, the mean wait for each of the few limits that hold jobs longest. */
  public static List<Column> byLimit(FilteredResults results, int most, Progress progress) {
    List<Integer> explained =
        IntStream.range(0, results.size())
            .filter(
                scenario ->
                    results.get(scenario).schedule().attachment(Explainer.class).isPresent())
            .boxed()
            .toList();
    List<WaitSplit> splits =
        explained.stream()
            .map(scenario -> Explainer.of(results.get(scenario)).split(progress))
            .toList();
    return splits.stream()
        .flatMap(split -> split.byLimit().keySet().stream())
        .distinct()
        .<Column>map(
            limit ->
                DoubleColumn.of(
                    new Field(
                        WaitCause.LIMIT.field().id(),
                        "Limit: " + limit.describe(),
                        Unit.DURATION,
                        "It held the job back."),
                    explained.size(),
                    i ->
                        StatUtils.mean(
                            Rows.values(
                                results.rows(explained.get(i), FilteredResults.Scope.COMPARED),
                                job -> splits.get(i).of(job, limit)))))
        .sorted(
            Comparator.comparingDouble(
                column -> -StatUtils.sum(Rows.values(Rows.all(column.size()), column::number))))
        .limit(most)
        .toList();
  }

  /** The compared job with the longest wait. */
  public static OptionalInt longest(FilteredResults results, int scenario) {
    Attempts attempts = results.get(scenario).attempts();
    return Arrays.stream(results.rows(scenario, FilteredResults.Scope.COMPARED))
        .reduce((a, b) -> attempts.waited(b) > attempts.waited(a) ? b : a);
  }

  private static Map<WaitCause, Long> sums(WaitStory story) {
    Map<WaitCause, Long> sums = new EnumMap<>(WaitCause.class);
    story
        .episodes()
        .forEach(episode -> sums.merge(episode.cause(), episode.to() - episode.from(), Long::sum));
    return sums;
  }

  private static long total(WaitStory story) {
    return story.episodes().stream().mapToLong(episode -> episode.to() - episode.from()).sum();
  }

  /** One job's causes, the largest first. All but the time held add up to its wait. */
  public static DataTable parts(ScenarioResult result, WaitStory story) {
    Map<WaitCause, Long> sums = sums(story);
    List<WaitCause> causes = new ArrayList<>(sums.keySet());
    causes.sort(Comparator.comparing(cause -> -sums.getOrDefault(cause, 0L)));
    long held = held(result, story.job());
    if (held > 0) {
      causes.add(WaitCause.HELD);
    }
    double total = total(story);
    return new DataTable(
        "Causes",
        result.jobs().clock(),
        List.of(
            TextColumn.of(CAUSE, causes.size(), row -> causes.get(row).field().label()),
            LongColumn.of(TIME, causes.size(), row -> sums.getOrDefault(causes.get(row), held)),
            DoubleColumn.of(
                PART,
                causes.size(),
                row ->
                    sums.containsKey(causes.get(row))
                        ? sums.get(causes.get(row)) / total
                        : Double.NaN)));
  }

  public static DataTable episodes(ScenarioResult result, WaitStory story) {
    List<WaitStory.Episode> all = story.episodes();
    return new DataTable(
        "In order of time",
        result.jobs().clock(),
        List.of(
            LongColumn.of(FROM, all.size(), row -> all.get(row).from()),
            LongColumn.of(TIME, all.size(), row -> all.get(row).to() - all.get(row).from()),
            TextColumn.of(CAUSE, all.size(), row -> all.get(row).cause().field().label()),
            TextColumn.of(
                DETAIL,
                all.size(),
                row ->
                    all.get(row)
                        .limit()
                        .map(limit -> "at most " + limit.describe())
                        .orElse(all.get(row).detail()))));
  }

  /** The jobs in the way, by falling cores × time in the way. */
  public static int[] blockers(ScenarioResult result, WaitStory story) {
    return Stream.concat(story.holding().keySet().stream(), story.ahead().keySet().stream())
        .distinct()
        .sorted()
        .sorted(
            Comparator.comparingDouble(
                job -> -(double) result.attempts().cores()[job] * inTheWay(story, job)))
        .mapToInt(job -> job)
        .toArray();
  }

  private static long inTheWay(WaitStory story, int job) {
    return story.holding().getOrDefault(job, 0L) + story.ahead().getOrDefault(job, 0L);
  }

  public static DataTable blockers(ScenarioResult result, WaitStory story, int[] jobs) {
    Attempts attempts = result.attempts();
    LongColumn arrivals = result.jobs().arrivals();
    return new DataTable(
        "Jobs in its way",
        result.jobs().clock(),
        List.of(
            TextColumn.of(JOB, jobs.length, row -> result.jobs().id(jobs[row])),
            TextColumn.of(
                JobFields.USER,
                jobs.length,
                row -> result.jobs().texts(JobFields.USER).get(jobs[row])),
            TextColumn.of(
                ROLE,
                jobs.length,
                row ->
                    Stream.of(
                            story.ahead().containsKey(jobs[row]) ? "ahead" : "",
                            story.holding().containsKey(jobs[row]) ? "running" : "")
                        .filter(role -> !role.isEmpty())
                        .collect(Collectors.joining(", "))),
            LongColumn.of(JobColumns.CORES, jobs.length, row -> attempts.cores()[jobs[row]]),
            LongColumn.of(TIME, jobs.length, row -> inTheWay(story, jobs[row])),
            LongColumn.of(
                LATER,
                jobs.length,
                row -> arrivals.get(jobs[row]) > arrivals.get(story.job()) ? 1 : 0)));
  }

  /** The gist, in a few sentences. */
  public static String summary(ScenarioResult result, WaitStory story) {
    int job = story.job();
    String user = result.jobs().texts(JobFields.USER).get(job);
    String who =
        "Job "
            + result.jobs().id(job)
            + " ("
            + Unit.count(result.attempts().cores()[job], "core")
            + (user.isEmpty() ? "" : ", user " + user)
            + ")";
    String fate =
        result.attempts().started(job)
            ? ""
            : " It never started: " + result.attempts().fate()[job].reason() + ".";
    if (story.episodes().isEmpty()) {
      return who + " did not wait in " + result.name() + "." + fate;
    }
    DataTable parts = parts(result, story);
    int[] blockers = blockers(result, story);
    LongColumn arrivals = result.jobs().arrivals();
    long later =
        Arrays.stream(blockers).filter(other -> arrivals.get(other) > arrivals.get(job)).count();
    return who
        + " waited "
        + Durations.format(total(story))
        + (result.schedule().recorded() ? " by the record" : " in " + result.name())
        + ". The main cause, at "
        + parts.column(PART.id()).format(0, parts.clock())
        + ": "
        + Collections.max(sums(story).entrySet(), Map.Entry.comparingByValue())
            .getKey()
            .field()
            .help()
        + (blockers.length == 0
            ? ""
            : " In its way: "
                + Unit.count(blockers.length, "job")
                + ", of which "
                + Unit.count(later)
                + " came after it.")
        + fate;
  }
}
