package org.schedwright.learning.internal.rules;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.schedwright.learning.internal.audit.Chains;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.audit.Sightings;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Jobs;

/** Proposes that some jobs wait for others. */
public final class ChainFinder {
  private static final double LEAST = 0.005;

  private static final int RECENT = 30;

  /** Jobs come in batches, so their chances are far from independent. */
  private static final double DEVIATIONS = 6;

  private ChainFinder() {}

  public static Optional<Rule> rule(History history, Premises premises, Sightings evidence) {
    int[] parents = Chains.parents(history, premises);
    double share =
        IntStream.range(0, evidence.size())
                .filter(i -> parents[evidence.jobs()[i]] != Jobs.NONE)
                .count()
            * evidence.weight()
            / history.totalWait;
    long count = Arrays.stream(parents).filter(parent -> parent != Jobs.NONE).count();
    // A ceiling looks like many chains, and is the simpler account, so it is tried first.
    return share <= LEAST
            || !standsOut(history, parents, Arrays.stream(evidence.jobs()).distinct().toArray())
        ? Optional.empty()
        : Optional.of(
            Rule.fact(
                "chain",
                "chains",
                Unit.count(count, "job")
                    + " had room long before, and started as another job of their user ended.",
                List.of(PluginConfig.of(Premises.CHAINS)),
                share / 2));
  }

  /**
   * Any scheduler starts jobs as others end. By chance, one of those is the user's own as often as
   * the ends before it were.
   */
  private static boolean standsOut(History history, int[] parents, int[] idle) {
    TextColumn users = history.jobs.texts(JobFields.USER);
    long[] ends =
        Arrays.stream(history.byEnd)
            .mapToLong(job -> history.end[job] / Durations.SECOND * 2)
            .toArray();
    IntToLongFunction start = job -> history.start[job] / Durations.SECOND * 2 + 1;
    double surplus = 0;
    double variance = 1;
    for (int job : idle) {
      // Ends are even and these are odd, so the search gives the count of the ends up to then.
      int ended = -Arrays.binarySearch(ends, start.applyAsLong(job)) - 1;
      int earlier =
          -Arrays.binarySearch(
                  ends, start.applyAsLong(job) - 2 * Chains.PROMPTLY / Durations.SECOND)
              - 1;
      double own =
          IntStream.range(Math.max(0, earlier - RECENT), earlier)
              .map(i -> users.code(history.byEnd[i]) == users.code(job) ? 1 : 0)
              .average()
              .orElse(1);
      double chance = 1 - StrictMath.pow(1 - own, ended - earlier);
      surplus += (parents[job] == Jobs.NONE ? 0 : 1) - chance;
      variance += chance * (1 - chance);
    }
    return surplus >= DEVIATIONS * Math.sqrt(variance);
  }
}
