package org.schedwright.learning;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomGenerator;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.study.Change;

/** Something that makes jobs wait, which a log does not show and the learner has no rule for. */
enum Mechanism {
  /** One job in six has a twin three days later, which the log leaves out. */
  UNLOGGED_JOBS,
  /** Each job keeps its cores for a tenth longer, and five minutes. */
  EPILOG,
  /** Each job gets whole nodes of 8 cores. */
  WHOLE_NODES,
  /** One job in four needs the memory of twice its cores. */
  MEMORY,
  /** Three jobs in ten need one of three licences. */
  LICENCES,
  /** Three jobs in ten await an approval, for 8 h on average. */
  APPROVAL,
  /** Jobs of 64 cores run only from Saturday. */
  WEEKEND_WIDE,
  /** 72 cores are kept for jobs of up to 4 h, at any size. */
  KEPT_FOR_SHORT,
  /** Odd and even users are departments, and each may hold 55% of the machine. */
  DEPARTMENTS,
  /** Backfilling looks at one job. */
  SHALLOW_BACKFILL;

  private static final int TIME = 0;
  private static final int RUN = 1;
  private static final int CORES = 2;
  private static final int LIMIT = 3;
  private static final int USER = 4;
  private static final int GROUP = 6;

  /** What the scheduler gets. The logged jobs come first, in their order. */
  List<long[]> sent(List<long[]> logged, RandomGenerator random) {
    List<long[]> sent = new ArrayList<>(logged.stream().map(long[]::clone).toList());
    sent.forEach(job -> alter(job, random));
    for (int i = 0; this == UNLOGGED_JOBS && i < logged.size(); i += 6) {
      sent.add(logged.get(i).clone());
      sent.get(sent.size() - 1)[TIME] += 3 * 86_400;
    }
    return sent;
  }

  private void alter(long[] job, RandomGenerator random) {
    boolean chosen = random.nextDouble() < (this == MEMORY ? 0.25 : 0.3);
    Map.<Mechanism, Runnable>of(
            EPILOG,
                () -> IntStream.of(RUN, LIMIT).forEach(time -> job[time] += job[time] / 10 + 300),
            WHOLE_NODES, () -> job[CORES] = Math.max(8, job[CORES]),
            MEMORY, () -> job[CORES] *= chosen ? 2 : 1,
            LICENCES, () -> job[GROUP] = chosen ? 1 : 2,
            APPROVAL,
                () -> job[TIME] += chosen ? (long) (-8 * 3600 * Math.log(random.nextDouble())) : 0,
            // The log begins on a Monday.
            WEEKEND_WIDE,
                () ->
                    job[TIME] +=
                        job[CORES] == 64 ? Math.max(0, 5 * 86_400 - job[TIME] % (7 * 86_400)) : 0,
            DEPARTMENTS, () -> job[GROUP] = 1 + job[USER] % 2)
        .getOrDefault(this, () -> {})
        .run();
  }

  Change change(int cores) {
    PluginConfig limit = PluginConfig.of("limit");
    return switch (this) {
      case LICENCES ->
          Change.adding("", limit.with("per", "group").with("only", "1").with("jobs", "3"));
      case KEPT_FOR_SHORT ->
          Change.adding(
              "",
              limit
                  .with("per", "machine")
                  .with("longer", "4 h")
                  .with("cores", Integer.toString(cores - 72)));
      case DEPARTMENTS ->
          Change.adding(
              "", limit.with("per", "group").with("cores", Integer.toString(cores * 55 / 100)));
      case SHALLOW_BACKFILL -> Change.of("", Map.of("policy.backfill.depth", "1"));
      default -> Change.NONE;
    };
  }
}
