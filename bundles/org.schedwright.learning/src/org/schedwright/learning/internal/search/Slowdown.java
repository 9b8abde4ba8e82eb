package org.schedwright.learning.internal.search;

import java.util.Optional;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.replay.Learned;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.study.Transform;

/**
 * A rival to the holds: the machine may have had less to give than the log shows, as with jobs that
 * it leaves out or time lost between jobs. That acts like longer run times.
 *
 * @param factor on run times, at which the rules come to the recorded mean wait
 * @param give if it explains the record better than a fixed delay does, the power of the load that
 *     waits go by. Otherwise 0.
 */
public record Slowdown(double factor, double meanWait, double give) {
  public static final String TRANSFORM = "runtimes";

  /** Rules that come this near to the recorded mean leave nothing to explain. */
  private static final double NEAR = 0.9;

  private static final double FIRST = 1.06;
  private static final double MOST = 1.4;
  private static final int TRIES = 3;

  /**
   * Its daily error over that of a fixed delay: it fits about as well up to the one, and better
   * below the other.
   */
  private static final double AS_WELL = 1.2;

  private static final double BETTER = 0.85;

  static Optional<Slowdown> of(
      Plugins plugins, History history, Replays replays, Model model, Fit learned) {
    Transform slower = plugins.get(Transform.class, TRANSFORM);
    Optional<Slowdown> best = Optional.empty();
    double miss = -Math.log(learned.ratio());
    double factor = FIRST;
    for (int round = 0; round < TRIES && miss > -Math.log(NEAR) && factor > 1; round++) {
      Fit fit =
          replays.of(
              model, slower.apply(history.jobs, new Settings(slower, config(factor).settings())));
      double gained = Math.log(fit.ratio() / learned.ratio());
      if (Math.abs(Math.log(fit.ratio())) < miss) {
        double against = fit.dailyErrorAtRecordedMean() / learned.dailyErrorAtRecordedMean();
        double give = against < BETTER ? Math.min(Learned.MOST_GIVE, gained / Math.log(factor)) : 0;
        best =
            Optional.of(new Slowdown(factor, fit.meanWait(), give))
                .filter(found -> against <= AS_WELL);
        miss = Math.abs(Math.log(fit.ratio()));
      }
      // Waits grow about exponentially with the load. A replay that was given up had far too much.
      double step = gained > 0 ? -Math.log(learned.ratio()) / gained : 0.3;
      factor = Math.rint(1000 * Math.min(MOST, 1 + (factor - 1) * step)) / 1000;
    }
    return best;
  }

  public static PluginConfig config(double factor) {
    return PluginConfig.of(TRANSFORM).with("factor", Double.toString(factor));
  }
}
