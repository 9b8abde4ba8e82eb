package org.schedwright.planning.internal.future;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.RandomStreams;

/**
 * Draws jobs for coming weeks. For four weeks at a time, each user repeats four of the past weeks.
 * Most users repeat the same ones, which keeps the bursts of the whole site. Growth brings further
 * users who are like these, a day's session at a time. A draw depends on the seed and its place
 * alone, so more growth only adds jobs.
 */
final class Draws {
  private static final int BLOCK = 4;
  private static final double IN_STEP = 0.6;

  /** Jobs with no user are dealt out among so many. */
  private static final int STAND_INS = 16;

  /** A user who has sent nothing in so many last weeks has left, and stands for a newcomer. */
  private static final int ABSENT_WEEKS = 8;

  /** The copies of a new group's users are numbered from here. */
  private static final int NEW_GROUP = 512;

  private record Drawn(int job, long submit, int week, int copy) {}

  private final PastWeeks past;
  private final Growth growth;
  private final long seed;
  private final LongColumn arrivals;
  private final TextColumn users;

  /** By past week, the jobs of each user. */
  private final List<List<int[]>> sessions;

  Draws(PastWeeks past, Growth growth, long seed) {
    this.past = past;
    this.growth = growth;
    this.seed = seed;
    arrivals = past.log.arrivals();
    users = past.log.texts(JobFields.USER);
    sessions =
        past.rows.stream()
            .map(
                week ->
                    Rows.byClass(
                            Arrays.stream(week).map(this::user).toArray(),
                            users.names().size() + STAND_INS)
                        .stream()
                        .map(places -> Arrays.stream(places).map(place -> week[place]).toArray())
                        .toList())
            .toList();
  }

  private int user(int job) {
    return users.isMissing(job) ? users.names().size() + job % STAND_INS : users.code(job);
  }

  private double uniform(long... place) {
    return RandomStreams.uniform(
        LongStream.of(place)
            .reduce(
                seed,
                (mixed, part) ->
                    Double.doubleToLongBits(RandomStreams.uniform(mixed, part + 1))
                        * 0x2545F4914F6CDD1DL),
        1);
  }

  /** The past week that a user's copy repeats in a coming one. */
  private int source(int week, int user, int copy) {
    int block = week / BLOCK;
    boolean inStep = copy == 0 && uniform(0, block, user) < IN_STEP;
    return ((int) (past.count() * (inStep ? uniform(1, block) : uniform(2, block, user, copy)))
            + week % BLOCK)
        % past.count();
  }

  JobTable jobs(JobTable kept, Span span, Map<Resource, Double> levels) {
    IntFunction<Resource> resources = Resource.of(past.log);
    List<Drawn> drawn = new ArrayList<>();
    for (int week = (int) ((span.from() - past.end) / Durations.WEEK);
        past.end + week * Durations.WEEK < span.to();
        week++) {
      long start = past.end + week * Durations.WEEK;
      IntToDoubleFunction level = job -> levels.getOrDefault(resources.apply(job), 1.0);
      draw(
          week,
          0,
          job -> level.applyAsDouble(job) * growth.factor(job, start + Durations.WEEK / 2),
          drawn);
      draw(
          week,
          NEW_GROUP,
          job -> level.applyAsDouble(job) * growth.newcomers(job, start + Durations.WEEK / 2),
          drawn);
    }
    return table(
        kept,
        drawn.stream()
            .filter(one -> span.contains(one.submit))
            .sorted(Comparator.comparingLong(Drawn::submit))
            .toList());
  }

  private void draw(int week, int firstCopy, IntToDoubleFunction factor, List<Drawn> drawn) {
    for (int user = 0; user < sessions.get(0).size(); user++) {
      int own = user;
      double most =
          sessions.stream()
              .map(all -> all.get(own))
              .filter(jobs -> jobs.length > 0)
              .flatMapToInt(
                  jobs -> IntStream.of(jobs[0], jobs[jobs.length / 2], jobs[jobs.length - 1]))
              .mapToDouble(factor)
              .max()
              .orElse(0);
      if (most > NEW_GROUP || drawn.size() > JobTable.MAX_JOBS / 5) {
        throw new InputException(
            "That future has too many jobs. Take fewer months, or less growth.");
      }
      for (int copy = 0; copy < most; copy++) {
        repeat(week, user, firstCopy + copy, factor, drawn);
      }
    }
  }

  private void repeat(int week, int user, int copy, IntToDoubleFunction factor, List<Drawn> drawn) {
    int source = source(week, user, copy);
    double[] days =
        IntStream.range(0, 7)
            .mapToDouble(day -> copy % NEW_GROUP + uniform(3, week, user, copy, day))
            .toArray();
    for (int job : sessions.get(source).get(user)) {
      long time = arrivals.get(job) - past.starts[source];
      if (days[(int) (time / Durations.DAY)] < factor.applyAsDouble(job)) {
        drawn.add(new Drawn(job, past.end + week * Durations.WEEK + time, week, copy));
      }
    }
  }

  private JobTable table(JobTable kept, List<Drawn> drawn) {
    JobTable jobs = kept.select(drawn.stream().mapToInt(Drawn::job).toArray());
    int size = drawn.size();
    jobs =
        jobs.with(LongColumn.of(JobFields.SUBMIT, size, row -> drawn.get(row).submit))
            .with(
                LongColumn.of(
                    JobFields.KEY,
                    size,
                    row ->
                        (long)
                                    (Integer.MAX_VALUE
                                        * uniform(4, drawn.get(row).week, drawn.get(row).copy))
                                << Integer.SIZE
                            | drawn.get(row).job));
    var present = new BitSet();
    past.rows
        .subList(Math.max(0, past.count() - ABSENT_WEEKS), past.count())
        .forEach(week -> Arrays.stream(week).forEach(job -> present.set(user(job))));
    jobs =
        renamed(
            jobs,
            JobFields.USER,
            (name, row) ->
                drawn.get(row).copy == 0 && present.get(user(drawn.get(row).job))
                    ? name
                    : name + "+" + (drawn.get(row).copy + 1));
    jobs =
        renamed(
            jobs,
            JobFields.ARRAY,
            (name, row) -> name + "+" + drawn.get(row).week + "." + drawn.get(row).copy);
    jobs =
        renamed(
            jobs,
            JobFields.ACCOUNT,
            (name, row) ->
                drawn.get(row).copy >= NEW_GROUP && name.equals(growth.modelName)
                    ? name + "+"
                    : name);
    return renamed(
        jobs,
        JobFields.STATE,
        (state, row) -> state.equals(JobFields.RUNNING) ? JobFields.COMPLETED : state);
  }

  private static JobTable renamed(
      JobTable jobs, Field field, BiFunction<String, Integer, String> name) {
    TextColumn old = jobs.texts(field);
    return jobs.has(field)
        ? jobs.with(
            TextColumn.of(
                field, jobs.size(), row -> old.isMissing(row) ? "" : name.apply(old.get(row), row)))
        : jobs;
  }
}
