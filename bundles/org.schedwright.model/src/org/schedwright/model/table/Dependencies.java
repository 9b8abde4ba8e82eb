package org.schedwright.model.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.schedwright.model.Durations;

/**
 * Which jobs wait for which. An id means the last job of that id, or the tasks of that array,
 * submitted before.
 */
public final class Dependencies {
  /**
   * A job that became eligible this soon after another of its user ended is taken to have followed
   * it.
   */
  private static final long PROMPT = 3 * Durations.SECOND;

  /**
   * The same where the log says that it had a dependency, which Slurm tests at least once a minute.
   */
  private static final long SLOW = 65 * Durations.SECOND;

  /**
   * What one job waits for.
   *
   * @param any true if one of them is enough
   */
  public record Condition(int[] starts, int[] ends, boolean any) {
    public IntStream jobs() {
      return IntStream.concat(Arrays.stream(starts), Arrays.stream(ends));
    }
  }

  private final JobTable jobs;
  private final Map<String, Integer> byId = new HashMap<>();
  private final Map<String, List<Integer>> byArray = new HashMap<>();
  private final Map<List<Integer>, Integer> byName = new HashMap<>();

  private Dependencies(JobTable jobs) {
    this.jobs = jobs;
  }

  /** By row, for the jobs whose predecessors are in the table. No chain leads back to itself. */
  public static Map<Integer, Condition> of(JobTable jobs) {
    return jobs.has(JobFields.DEPENDENCY) ? new Dependencies(jobs).resolve() : Map.of();
  }

  private Map<Integer, Condition> resolve() {
    Map<Integer, Condition> conditions = new HashMap<>();
    TextColumn texts = jobs.texts(JobFields.DEPENDENCY);
    TextColumn arrays = jobs.texts(JobFields.ARRAY);
    Set<String> named =
        texts.names().stream()
            .flatMap(text -> Stream.of(text.split("[:,?]")))
            .map(Dependencies::bare)
            .collect(Collectors.toSet());
    for (int row : inOrder(jobs)) {
      if (!texts.isMissing(row)) {
        Optional.of(condition(row, texts.get(row)))
            .filter(found -> found.jobs().findAny().isPresent())
            .ifPresent(found -> conditions.put(row, found));
      }
      if (named.contains(jobs.id(row)) || named.contains(arrays.get(row))) {
        byId.put(jobs.id(row), row);
        byArray.computeIfAbsent(arrays.get(row), unseen -> new ArrayList<>()).add(row);
      }
      if (named.contains("singleton")) {
        byName.put(name(row), row);
      }
    }
    return conditions;
  }

  /**
   * The rows as they were submitted. A script sends a whole chain within one second, and then the
   * ids tell.
   */
  public static int[] inOrder(JobTable jobs) {
    LongColumn numbers = jobs.longs(JobFields.NUMBER);
    TextColumn ids = jobs.texts(JobFields.ID);
    long[] leading =
        ids.names().stream()
            .mapToLong(
                id -> NumberUtils.toLong(StringUtils.substringBefore(id.replace('+', '_'), "_")))
            .toArray();
    int[] byId =
        Sorting.sorted(
            Rows.all(jobs.size()),
            row -> ids.isMissing(row) ? Math.max(0, numbers.get(row)) : leading[ids.code(row)]);
    LongColumn submits = jobs.longs(JobFields.SUBMIT);
    return Sorting.sorted(byId, row -> Math.max(-1, submits.get(row)));
  }

  /** Without what squeue adds to an id. */
  private static String bare(String id) {
    return id.replaceFirst("(_\\*)?(\\(.*)?$", "");
  }

  private List<Integer> name(int row) {
    return List.of(jobs.texts(JobFields.USER).code(row), jobs.texts(JobFields.NAME).code(row));
  }

  private Condition condition(int row, String text) {
    IntStream.Builder starts = IntStream.builder();
    IntStream.Builder ends = IntStream.builder();
    for (String term : text.split("[,?]")) {
      List<String> words = Stream.of(term.split(":", -1)).map(Dependencies::bare).toList();
      String type = words.get(0);
      if (type.equals("singleton")) {
        Optional.ofNullable(byName.get(name(row))).ifPresent(ends::add);
      }
      String task = type.equals("aftercorr") ? jobs.id(row).replaceFirst("^[^_]*", "") : "";
      words.stream()
          .skip(1)
          .flatMap(id -> rows(id + task))
          .forEach((type.equals("after") ? starts : ends)::add);
    }
    return new Condition(
        starts.build().distinct().toArray(), ends.build().distinct().toArray(), text.contains("?"));
  }

  private Stream<Integer> rows(String id) {
    if (id.isEmpty()) {
      return Stream.empty();
    }
    // What follows a plus sign is a delay, unless it names a component.
    return byArray.containsKey(id)
        ? byArray.getOrDefault(id, List.of()).stream()
        : Stream.ofNullable(byId.getOrDefault(id, byId.get(id.replaceFirst("\\+\\d+$", ""))));
  }

  /**
   * With the dependencies that the times of becoming eligible show, and the lag of each. It is for
   * a log before any transform.
   */
  public static JobTable complete(JobTable log) {
    JobTable jobs = log.has(JobFields.ELIGIBLE) && log.has(JobFields.START) ? inferred(log) : log;
    Map<Integer, Condition> conditions = of(jobs);
    long[] lags = new long[conditions.isEmpty() ? 0 : jobs.size()];
    Arrays.fill(lags, LongColumn.MISSING);
    LongColumn eligible = jobs.longs(JobFields.ELIGIBLE);
    conditions.forEach(
        (row, condition) -> {
          DoubleSummaryStatistics met =
              DoubleStream.concat(
                      Arrays.stream(condition.starts)
                          .mapToDouble(jobs.longs(JobFields.START)::number),
                      Arrays.stream(condition.ends).mapToDouble(other -> end(jobs, other)))
                  .filter(Double::isFinite)
                  .summaryStatistics();
          double lag = eligible.number(row) - (condition.any ? met.getMin() : met.getMax());
          // A job that became eligible much later was held by something else as well.
          lags[row] = lag > SLOW ? LongColumn.MISSING : Math.max(0, (long) lag);
        });
    return conditions.isEmpty() ? jobs : jobs.with(LongColumn.of(JobFields.LAG, lags));
  }

  private static double end(JobTable jobs, int row) {
    return jobs.longs(JobFields.START).number(row) + jobs.longs(JobFields.RUN).number(row);
  }

  private static JobTable inferred(JobTable jobs) {
    LongColumn eligible = jobs.longs(JobFields.ELIGIBLE);
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    TextColumn users = jobs.texts(JobFields.USER);
    TextColumn stated = jobs.texts(JobFields.DEPENDENCY);
    TextColumn reasons = jobs.texts(JobFields.BLOCKER);
    int[] byEnd =
        Sorting.sorted(
            Rows.where(Rows.all(jobs.size()), row -> end(jobs, row) > 0),
            row -> (long) end(jobs, row));
    double[] ends = Rows.values(byEnd, row -> end(jobs, row));
    TextColumn all =
        TextColumn.of(
            JobFields.DEPENDENCY,
            jobs.size(),
            row -> {
              if (!stated.isMissing(row)
                  || eligible.isMissing(row)
                  || reasons
                      .get(row)
                      .matches("BeginTime|JobHeld.*|JobArrayTaskLimit|Reservation")) {
                return stated.get(row);
              }
              long from =
                  Math.max(
                      submit.get(row) + 1,
                      eligible.get(row) - (reasons.get(row).equals("Dependency") ? SLOW : PROMPT));
              return IntStream.iterate(
                      -Arrays.binarySearch(ends, eligible.get(row) + 0.5) - 2,
                      i -> i >= 0 && ends[i] >= from,
                      i -> i - 1)
                  .map(i -> byEnd[i])
                  .filter(
                      other ->
                          users.code(other) == users.code(row)
                              && submit.get(other) <= submit.get(row)
                              && !jobs.id(other).equals(jobs.id(row)))
                  .mapToObj(other -> "afterany:" + jobs.id(other))
                  .findFirst()
                  .orElse("");
            });
    return all.names().isEmpty() ? jobs : jobs.with(all);
  }
}
