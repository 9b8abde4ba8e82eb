package org.schedwright.learning.internal.rules;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.schedwright.learning.internal.audit.Chains;
import org.schedwright.learning.internal.audit.Evidence;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Jobs;

/** Proposes that some jobs wait for others. */
public final class ChainFinder {
  private static final double LEAST = 0.005;

  private ChainFinder() {}

  public static Optional<Rule> rule(History history, Premises premises, Evidence evidence) {
    int[] parents = Chains.parents(history, premises);
    double share =
        IntStream.range(0, evidence.size())
                .filter(i -> parents[evidence.jobs()[i]] != Jobs.NONE)
                .count()
            * evidence.weight()
            / history.totalWait;
    // A ceiling looks like many chains, and is the simpler account, so it is tried first.
    return Optional.of(
            Rule.dated(
                "chain",
                "chains",
                Unit.count(
                        Arrays.stream(parents).filter(parent -> parent != Jobs.NONE).count(), "job")
                    + " had room long before, and started as another job of their user ended.",
                List.of(PluginConfig.of(Premises.CHAINS)),
                share / 2))
        .filter(rule -> share > LEAST);
  }
}
