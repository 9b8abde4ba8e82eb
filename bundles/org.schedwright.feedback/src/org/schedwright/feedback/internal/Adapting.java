package org.schedwright.feedback.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.LongRun;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Wording;

/** What a new size comes to once users have filled it, or have backed off. */
final class Adapting {
  private static final Metric WAIT_LATER =
      new Metric(
          "meanWaitLater",
          "Mean wait once demand adapts",
          Unit.DURATION,
          Metric.Better.LOWER,
          "Users send more work to a larger machine, and less to a smaller one.");
  private static final Metric EXTRA_WORK =
      new Metric(
          "extraWork",
          "Extra work by then",
          Unit.FRACTION,
          Metric.Better.NEITHER,
          "The core-hours that are then done, over today's, less 1.");

  /**
   * The part of a change in capacity that demand follows: the likeliest, the least and the most.
   * docs/questions.md gives the evidence.
   */
  private static final double[] FOLLOWED = {0.75, 0.5, 1};

  /** Demand would not notice a smaller change. */
  private static final double SLIGHT = 0.01;

  private Adapting() {}

  static Optional<LongRun> of(
      ScenarioResult before, ScenarioResult after, KeyFigure soon, Progress progress) {
    Machine old = before.schedule().use().machine();
    Machine now = after.schedule().use().machine();
    double cores = (double) plainCores(now) / Math.max(1, plainCores(old)) - 1;
    double gpus =
        old.total(NodeGroup::gpus) == 0
            ? cores
            : (double) now.total(NodeGroup::gpus) / old.total(NodeGroup::gpus) - 1;
    if (Math.max(Math.abs(cores), Math.abs(gpus)) < SLIGHT
        || after.origin().transform(ScaleDemand.ID).isPresent()) {
      return Optional.empty();
    }
    double[] waits = new double[FOLLOWED.length];
    double[] work = new double[FOLLOWED.length];
    Parallel.run(
        FOLLOWED.length,
        Parallel.cores(),
        i -> {
          PluginConfig demand =
              PluginConfig.of(ScaleDemand.ID)
                  .with(ScaleDemand.FACTOR.key(), factor(FOLLOWED[i] * cores))
                  .with(ScaleDemand.GPU_FACTOR.key(), factor(FOLLOWED[i] * gpus));
          ScenarioResult later =
              after.with(after.origin().with(List.of(demand), after.origin().steps(), progress));
          waits[i] = meanWait(later);
          work[i] = work(later) / work(before) - 1;
        });
    // What is left of the change is as uncertain as the whole was.
    DoubleUnaryOperator doubt =
        end -> soon.after() > 0 ? Math.pow(end / soon.after(), 1 - FOLLOWED[0]) : 1;
    double today = meanWait(before);
    double part = partBeforeTodaysWait(today, soon.after(), waits[0]);
    double likeliest = part < 1 ? today : waits[0];
    var wait =
        new KeyFigure(
            WAIT_LATER,
            today,
            likeliest,
            Math.min(likeliest, StatUtils.min(waits) * doubt.applyAsDouble(soon.low())),
            Math.max(likeliest, StatUtils.max(waits) * doubt.applyAsDouble(soon.high())));
    work[0] *= part;
    var extra =
        new KeyFigure(EXTRA_WORK, Double.NaN, work[0], StatUtils.min(work), StatUtils.max(work));
    return Optional.of(new LongRun(List.of(wait, extra), sentence(wait, extra)));
  }

  /**
   * Users react to the waits, so they stop once those are back at today's. This is the part of
   * their reaction that happens until then, with waits taken to change by a constant factor.
   */
  private static double partBeforeTodaysWait(double today, double soon, double later) {
    boolean overshoots = (soon - today) * (later - today) < 0 && soon > 0 && later > 0;
    return overshoots ? Math.log(today / soon) / Math.log(later / soon) : 1;
  }

  /** Those on nodes without GPUs, if there are any. */
  private static long plainCores(Machine machine) {
    long cores = machine.total(group -> group.gpus() > 0 ? 0 : group.cores());
    return cores > 0 ? cores : machine.cores();
  }

  private static String factor(double growth) {
    return ScaleDemand.FACTOR.spell(
        Math.max(0.01, Math.min(10, Math.rint(1000 * (1 + growth)) / 1000)));
  }

  private static double meanWait(ScenarioResult result) {
    return Comparison.of(FilteredResults.of(List.of(result), 0)).value(0, Metrics.MEAN_WAIT);
  }

  private static double work(ScenarioResult result) {
    Attempts attempts = result.attempts();
    return StatUtils.sum(
        Rows.values(
            result.index().started(), row -> (double) attempts.cores()[row] * attempts.ran(row)));
  }

  private static String sentence(KeyFigure wait, KeyFigure extra) {
    if (wait.after() == wait.before() && Math.abs(extra.after()) < SLIGHT) {
      return "Waits change too little for users to send more or less work.";
    }
    boolean grows = extra.after() >= 0;
    return (grows
            ? "Users tend to fill a larger machine within weeks."
            : "Users tend to send less work to a smaller machine.")
        + " It would then do about "
        + Wording.about(Math.abs(extra.after()), Unit.FRACTION)
        + (grows ? " more" : " less")
        + (wait.after() == wait.before()
            ? " work, and waits would be back at today's."
            : " work, at a mean wait of about " + Wording.about(wait.after(), Unit.DURATION) + ".");
  }
}
