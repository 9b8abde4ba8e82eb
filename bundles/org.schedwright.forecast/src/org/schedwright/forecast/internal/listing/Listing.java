package org.schedwright.forecast.internal.listing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Log;
import org.schedwright.traces.Values;

/**
 * Lays a listing of the queue over a log. Of the two, the later one says which jobs run and wait.
 */
public final class Listing {
  private final JobTable listed;
  private final JobTable jobs;

  /** The listing's row, by the job's row in the log or after it. */
  private final Map<Integer, Integer> byRow = new TreeMap<>();

  private final Map<String, List<String>> quarrels = new LinkedHashMap<>();
  private final List<String> assumptions;
  private final Past past;
  private final long taken;
  private final long now;

  /** The moment is that of the forecast, or else the log's last event. */
  public Listing(Plugins plugins, Path file, JobTable log, long now) {
    this.now = now;
    Log listing = ListingText.read(plugins, file, log.clock().zone().getId());
    listed = listing.jobs();
    past = new Past(log);
    taken = listed.size() == 0 ? now : new Past(listed).lastEvent();
    if (now < past.lastEvent() && isLater()) {
      throw new InputException(
          file.getFileName()
              + " was made after "
              + log.clock().format(now)
              + ", so a forecast at that moment may not see it.");
    }
    int[] added = match(log);
    Set<String> ids =
        IntStream.range(0, listed.size()).mapToObj(listed::id).collect(Collectors.toSet());
    String absent =
        isLater()
            ? "in the log as running or waiting, but not in the later listing, so taken to have left"
            : "in the log as running or waiting, but not in the listing, so kept";
    Arrays.stream(past.present(now))
        .mapToObj(log::id)
        .filter(id -> !ids.contains(id))
        .forEach(id -> quarrel(absent, id));
    jobs = merged(added.length == 0 ? log : log.append(listed.select(added)), ids);
    // The log has the requests of its own jobs.
    assumptions =
        listing.problems().stream()
            .filter(
                problem ->
                    problem.kind().id().equals("unreadable-value")
                        || added.length > 0 && problem.kind().id().equals("memory-per-node"))
            .map(
                problem ->
                    "In "
                        + problem.files()
                        + ", line "
                        + problem.where(3)
                        + ": "
                        + problem.kind().description())
            .toList();
  }

  /** Finds each listed job in the log, and returns those that it lacks. */
  private int[] match(JobTable log) {
    Map<String, Integer> rows = new HashMap<>();
    IntStream.range(0, log.size())
        .filter(row -> past.submit[row] <= now)
        .forEach(row -> rows.put(log.id(row), row));
    List<Integer> added = new ArrayList<>();
    for (int job = 0; job < listed.size(); job++) {
      Integer row = rows.get(listed.id(job));
      if (row == null) {
        byRow.put(log.size() + added.size(), job);
        added.add(job);
        quarrel("in the listing but not in the log, so added as listed", listed.id(job));
      } else if (compare(row, job)) {
        byRow.put(row, job);
      }
    }
    return added.stream().mapToInt(job -> job).toArray();
  }

  private boolean isLater() {
    return taken > now + Durations.MINUTE;
  }

  private boolean isRunning(int job) {
    return listed.texts(JobFields.STATE).get(job).equals(JobFields.RUNNING);
  }

  private void quarrel(String kind, String id) {
    quarrels.computeIfAbsent(kind, unseen -> new ArrayList<>()).add(id);
  }

  /** False if the log knows better. */
  private boolean compare(int row, int job) {
    if (past.end[row] <= now || past.start[row] <= now && !isRunning(job)) {
      quarrel("further on by the log than in the listing, so kept as in the log", listed.id(job));
      return false;
    }
    if (isRunning(job) && past.start[row] > now) {
      quarrel("waiting by the log but running in the listing, so taken to run", listed.id(job));
    }
    if (Values.first(listed.longs(JobFields.LIMIT).get(job), past.limit[row]) != past.limit[row]) {
      quarrel("listed with another time limit, which is used", listed.id(job));
    }
    return true;
  }

  private Column texts(JobTable all, Field field, IntFunction<String> otherwise) {
    TextColumn own = listed.texts(field);
    return TextColumn.of(
        field,
        all.size(),
        row -> byRow.containsKey(row) ? own.get(byRow.getOrDefault(row, 0)) : otherwise.apply(row));
  }

  /** Where the listing has no value for a job, the log's stays. */
  private Column longs(JobTable all, Field field, IntToLongFunction ofListed) {
    LongColumn own = all.longs(field);
    return LongColumn.of(
        field,
        all.size(),
        row ->
            byRow.containsKey(row)
                ? Values.first(ofListed.applyAsLong(byRow.getOrDefault(row, 0)), own.get(row))
                : own.get(row));
  }

  private long start(int job) {
    return isRunning(job)
        ? Math.max(listed.longs(JobFields.SUBMIT).get(job), listed.longs(JobFields.START).get(job))
        : Values.MISSING;
  }

  /**
   * With a row for each task, squeue shows no throttle. An array that waits at its throttle runs
   * exactly that many.
   */
  private IntToLongFunction throttles() {
    TextColumn arrays = listed.texts(JobFields.ARRAY);
    Map<String, Long> running =
        IntStream.range(0, listed.size())
            .filter(this::isRunning)
            .mapToObj(arrays::get)
            .collect(Collectors.groupingBy(array -> array, Collectors.counting()));
    return job ->
        Values.first(
            listed.longs(JobFields.THROTTLE).get(job),
            listed.texts(JobFields.LISTED_REASON).get(job).equals("JobArrayTaskLimit")
                ? running.getOrDefault(arrays.get(job), Values.MISSING)
                : Values.MISSING);
  }

  private JobTable merged(JobTable all, Set<String> ids) {
    TextColumn states = all.texts(JobFields.STATE);
    IntPredicate gone =
        row -> isLater() && past.end[row] == Past.NEVER && !ids.contains(all.id(row));
    Stream<Column> asListed =
        Stream.of(JobFields.LISTED_PRIORITY, JobFields.LIMIT, JobFields.ELIGIBLE)
            .map(field -> longs(all, field, listed.longs(field)::get));
    Stream<Column> derived =
        Stream.of(
            texts(
                all,
                JobFields.STATE,
                row -> gone.test(row) ? JobFields.CANCELLED : states.get(row)),
            texts(all, JobFields.DEPENDENCY, all.texts(JobFields.DEPENDENCY)::get),
            texts(all, JobFields.LISTED_REASON, row -> ""),
            longs(all, JobFields.THROTTLE, throttles()),
            longs(all, JobFields.START, this::start),
            longs(
                all,
                JobFields.RUN,
                job ->
                    isRunning(job)
                        ? Math.max(0, Math.max(now, taken) - start(job))
                        : Values.MISSING));
    return Stream.concat(asListed, derived).reduce(all, JobTable::with, (a, b) -> b);
  }

  public JobTable jobs() {
    return jobs;
  }

  /** A sentence for each way in which the two disagree, and for each assumption. */
  public List<String> remarks() {
    return Stream.concat(
            quarrels.entrySet().stream().map(kind -> quarrel(kind.getKey(), kind.getValue())),
            assumptions.stream())
        .toList();
  }

  private static String quarrel(String kind, List<String> ids) {
    return "The listing and the log disagree on "
        + Unit.count(ids.size(), "job")
        + " ("
        + String.join(", ", ids.subList(0, Math.min(3, ids.size())))
        + (ids.size() > 3 ? ", …" : "")
        + "): "
        + kind
        + ".";
  }
}
