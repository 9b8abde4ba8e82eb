package org.schedwright.study.internal.workload;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.GeometricDistribution;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.RandomGenerator;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.study.Generator;
import org.schedwright.traces.Log;

/**
 * Our own model of a site's users: daily and weekly cycles, repeated jobs, heavy tails and rough
 * limits.
 */
public final class SiteGenerator extends AbstractPlugin implements Generator {
  public static final String ID = "generator";

  private static final Setting<Integer> DAYS =
      Setting.integer("days", "Length", 60, 1, 36_500)
          .usually(7, 365)
          .unit("days")
          .help("How long jobs keep arriving.");
  private static final Setting<Integer> CORES =
      Setting.integer("cores", "Made for", 256, 1, 10_000_000)
          .usually(16, 2048)
          .unit("cores")
          .help("The machine that job sizes and the load refer to.");
  private static final Setting<Double> LOAD =
      Setting.number("load", "Offered load", 0.75, 0.01, 5)
          .usually(0.3, 1)
          .help("The core time asked for, as a share of the machine's.");
  private static final Setting<Integer> USERS =
      Setting.integer("users", "Users", 40, 1, 100_000)
          .usually(5, 200)
          .help("A few of them submit most of the jobs.");

  private static final int USERS_PER_GROUP = 5;
  private static final int MOST_JOBS = 10_000_000;

  private record Draft(long submit, int user, Habit habit, long run) {}

  public SiteGenerator() {
    super(ID, "Workload generator", "Makes up a log from a seed.", SEED, DAYS, CORES, LOAD, USERS);
  }

  @Override
  public int listPosition() {
    return 0;
  }

  @Override
  public Log generate(Settings settings, Progress progress) {
    List<Draft> drafts = draw(settings, progress);
    drafts.sort(Comparator.comparingLong(Draft::submit));
    var jobs = new JobTableBuilder();
    for (Draft draft : drafts) {
      int row = jobs.addRow();
      jobs.longs(JobFields.NUMBER).set(row, row + 1L);
      jobs.longs(JobFields.SUBMIT).set(row, CLOCK.origin() + draft.submit);
      jobs.longs(JobFields.RUN).set(row, draft.run);
      jobs.longs(JobFields.LIMIT).set(row, draft.habit.limit());
      jobs.longs(JobFields.CORES).set(row, draft.habit.cores());
      jobs.texts(JobFields.USER).set(row, "u" + (draft.user + 1));
      jobs.texts(JobFields.GROUP).set(row, "g" + (draft.user / USERS_PER_GROUP + 1));
      jobs.texts(JobFields.EXECUTABLE).set(row, draft.habit.program());
      jobs.texts(JobFields.QUEUE).set(row, draft.habit.queue());
    }
    return new Log(
        ID,
        jobs.build(CLOCK),
        settings.get(CORES),
        false,
        Map.of("Origin", "generated from seed " + settings.get(SEED)),
        List.of());
  }

  /**
   * Adds sessions, in each of which one user repeats one kind of job, until the load is reached.
   */
  private static List<Draft> draw(Settings settings, Progress progress) {
    RandomGenerator random = RandomStreams.of(settings.get(SEED), "workload");
    int cores = settings.get(CORES);
    long length = settings.get(DAYS) * Durations.DAY;
    List<List<Habit>> habits =
        IntStream.range(0, settings.get(USERS))
            .mapToObj(user -> Habit.of(user, cores, random))
            .toList();
    var users = new ZipfDistribution(random, habits.size(), 0.8);
    var repeats = new GeometricDistribution(random, 0.25);
    var pauses = new ExponentialDistribution(random, 6 * Durations.MINUTE);
    double wanted = settings.get(LOAD) * cores * length;
    List<Draft> drafts = new ArrayList<>();
    for (double work = 0; work < wanted; ) {
      progress.report(work / wanted);
      if (drafts.size() > MOST_JOBS) {
        throw new InputException(
            "These settings make over " + Unit.count(MOST_JOBS) + " jobs, the generator's limit.");
      }
      int user = users.sample() - 1;
      Habit habit = habits.get(user).get(random.nextInt(habits.get(user).size()));
      long time = sessionStart(length, random);
      for (int left = 1 + repeats.sample(); left > 0 && time < length && work < wanted; left--) {
        var draft =
            new Draft(time - time % Durations.SECOND, user, habit, habit.drawRunTime(random));
        drafts.add(draft);
        work += (double) habit.cores() * draft.run;
        time += (long) pauses.sample();
      }
    }
    return drafts;
  }

  /** Most likely at 14:00, a seventh as likely at 2:00, and 40% as likely at weekends. */
  private static long sessionStart(long length, RandomGenerator random) {
    while (true) {
      long time = (long) (random.nextDouble() * length);
      double daily =
          (1
                  + 0.75
                      * StrictMath.cos(
                          2
                              * Math.PI
                              * (time % Durations.DAY - 14 * Durations.HOUR)
                              / Durations.DAY))
              / 1.75;
      if (random.nextDouble() < daily * (time % Durations.WEEK < 5 * Durations.DAY ? 1 : 0.4)) {
        return time;
      }
    }
  }
}
