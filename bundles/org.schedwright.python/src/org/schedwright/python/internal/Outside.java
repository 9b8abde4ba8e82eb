package org.schedwright.python.internal;

import java.util.Optional;
import java.util.stream.IntStream;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.RunContext;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;
import org.schedwright.study.Transform;

/** The plug-ins that exist only in a run from Python. No study can name them, so none runs code. */
final class Outside {
  static final String ID = "python";

  private Outside() {}

  /** Leaves the starts to the caller of a stepwise run. */
  static final class Turn extends AbstractPlugin implements Step {
    Turn() {
      super(ID, "Python", "The caller starts the jobs.");
    }

    @Override
    public Stage stage() {
      return Stage.START;
    }

    @Override
    public void install(Site site, Settings settings) {
      // The caller acts between the instants.
    }
  }

  /** Asks a function in Python. */
  static final class Guesses extends AbstractPlugin implements Predictor {
    Optional<Learner> learner = Optional.empty();

    Guesses() {
      super(ID, "Python", "The caller predicts.");
    }

    @Override
    public Learner start(RunContext context, Settings settings) {
      return learner.orElseThrow();
    }
  }

  /** Some jobs in a row, on a machine that begins empty. */
  static final class Episode extends AbstractPlugin implements Transform {
    private static final Setting<Integer> FIRST =
        Setting.integer("first", "First row", 0, 0, Integer.MAX_VALUE);
    private static final Setting<Integer> COUNT =
        Setting.integer("count", "Jobs", 1, 1, Integer.MAX_VALUE);

    Episode() {
      super("episode", "Episode", "Some jobs in a row.", FIRST, COUNT);
    }

    static PluginConfig of(int first, int count) {
      return PluginConfig.of("episode")
          .with(FIRST.key(), Integer.toString(first))
          .with(COUNT.key(), Integer.toString(count));
    }

    @Override
    public JobTable apply(JobTable jobs, Settings settings) {
      return jobs.select(
          IntStream.range(settings.get(FIRST), jobs.size()).limit(settings.get(COUNT)).toArray());
    }
  }
}
