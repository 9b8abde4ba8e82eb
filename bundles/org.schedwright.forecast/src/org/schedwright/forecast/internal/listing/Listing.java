package org.schedwright.forecast.internal.listing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ToLongBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.forecast.internal.futures.Moment;
import org.schedwright.forecast.internal.futures.Onlooker;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Values;

/**
 * Lays a listing of the queue over a log. Of the two, the later one says which jobs run and wait.
 */
public final class Listing {
  private final JobTable jobs;
  private final Map<Integer, Listed> byRow = new TreeMap<>();
  private final Map<String, List<String>> quarrels = new LinkedHashMap<>();
  private final Past past;
  private final long taken;
  private final long now;

  /** The moment is that of the forecast, or else the log's last event. */
  public Listing(Path file, JobTable log, long now) {
    this.now = now;
    List<Listed> all = new Squeue(file, log.clock()).read();
    past = new Past(log);
    taken = all.stream().mapToLong(Listed::seen).max().orElse(now);
    if (now < past.lastEvent() && taken > now + Durations.MINUTE) {
      throw new InputException(
          file.getFileName()
              + " was made after "
              + log.clock().format(now)
              + ", so a forecast at that moment may not see it.");
    }
    Map<String, Integer> rows = new HashMap<>();
    IntStream.range(0, log.size())
        .filter(row -> past.submit[row] <= now)
        .forEach(row -> rows.put(log.id(row), row));
    var added = new JobTableBuilder();
    for (Listed job : all) {
      Integer row = rows.get(job.id());
      if (row == null) {
        byRow.put(log.size() + add(added, job), job);
      } else if (compare(row, job)) {
        byRow.put(row, job);
      }
    }
    Set<String> ids = all.stream().map(Listed::id).collect(Collectors.toSet());
    Arrays.stream(past.present(now))
        .filter(row -> !ids.contains(log.id(row)))
        .forEach(
            row ->
                quarrel(
                    isLater()
                        ? "in the log as running or waiting, but not in the later listing, so taken to have left"
                        : "in the log as running or waiting, but not in the listing, so kept",
                    log.id(row)));
    jobs = merged(added.size() == 0 ? log : log.append(added.build(log.clock())), ids);
  }

  private boolean isLater() {
    return taken > now + Durations.MINUTE;
  }

  private void quarrel(String kind, String id) {
    quarrels.computeIfAbsent(kind, unseen -> new ArrayList<>()).add(id);
  }

  private int add(JobTableBuilder table, Listed job) {
    int row = table.addRow();
    table.texts(JobFields.ID).set(row, job.id());
    table.longs(JobFields.SUBMIT).set(row, job.submit());
    job.numbers().forEach((field, value) -> table.longs(field).set(row, value));
    job.texts().forEach((field, value) -> table.texts(field).set(row, value));
    quarrel("in the listing but not in the log, so added as listed", job.id());
    return row;
  }

  /** False if the log knows better. */
  private boolean compare(int row, Listed job) {
    if (past.end[row] <= now || past.start[row] <= now && !job.running()) {
      quarrel("further on by the log than in the listing, so kept as in the log", job.id());
      return false;
    }
    if (job.running() && past.start[row] > now) {
      quarrel("waiting by the log but running in the listing, so taken to run", job.id());
    }
    if (job.numbers().getOrDefault(JobFields.LIMIT, past.limit[row]) != past.limit[row]) {
      quarrel("listed with another time limit, which is used", job.id());
    }
    return true;
  }

  private Column texts(
      JobTable all, Field field, Function<Listed, String> listed, IntFunction<String> otherwise) {
    return TextColumn.of(
        field,
        all.size(),
        row ->
            Optional.ofNullable(byRow.get(row)).map(listed).orElseGet(() -> otherwise.apply(row)));
  }

  private Column longs(JobTable all, Field field, ToLongBiFunction<Listed, Long> listed) {
    LongColumn own = all.longs(field);
    return LongColumn.of(
        field,
        all.size(),
        row ->
            byRow.containsKey(row)
                ? listed.applyAsLong(Objects.requireNonNull(byRow.get(row)), own.get(row))
                : own.get(row));
  }

  private JobTable merged(JobTable all, Set<String> ids) {
    TextColumn states = all.texts(JobFields.STATE);
    IntPredicate gone =
        row -> isLater() && past.end[row] == Past.NEVER && !ids.contains(all.id(row));
    return Stream.of(
            texts(
                all,
                JobFields.STATE,
                job -> job.running() ? JobFields.RUNNING : JobFields.PENDING,
                row -> gone.test(row) ? JobFields.CANCELLED : states.get(row)),
            texts(
                all,
                JobFields.DEPENDENCY,
                job -> job.texts().getOrDefault(JobFields.DEPENDENCY, ""),
                all.texts(JobFields.DEPENDENCY)::get),
            texts(all, Moment.LISTED, Listed::reasonOrHold, row -> ""),
            longs(
                all,
                Onlooker.PRIORITY,
                (job, own) -> Values.isKnown(job.priority()) ? job.priority() : own),
            longs(
                all,
                JobFields.LIMIT,
                (job, own) -> job.numbers().getOrDefault(JobFields.LIMIT, own)),
            longs(
                all,
                JobFields.START,
                (job, own) ->
                    job.running() ? Math.max(job.submit(), job.start()) : LongColumn.MISSING),
            longs(
                all,
                JobFields.RUN,
                (job, own) ->
                    job.running()
                        ? Math.max(0, Math.max(now, taken) - Math.max(job.submit(), job.start()))
                        : LongColumn.MISSING),
            longs(all, JobFields.ELIGIBLE, Listed::eligible))
        .reduce(all, JobTable::with, (a, b) -> b);
  }

  public JobTable jobs() {
    return jobs;
  }

  /** A sentence for each way in which the two disagree. */
  public List<String> disagreements() {
    return quarrels.entrySet().stream()
        .map(
            kind ->
                "The listing and the log disagree on "
                    + Unit.count(kind.getValue().size(), "job")
                    + " ("
                    + kind.getValue().stream().limit(3).collect(Collectors.joining(", "))
                    + (kind.getValue().size() > 3 ? ", …" : "")
                    + "): "
                    + kind.getKey()
                    + ".")
        .toList();
  }
}
