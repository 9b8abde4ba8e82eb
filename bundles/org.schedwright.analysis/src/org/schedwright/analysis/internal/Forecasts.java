package org.schedwright.analysis.internal;

import java.util.Optional;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.Predictions;
import org.schedwright.model.internal.result.WaitBounds;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.DataTable;

/** What predictors say of a scenario's jobs. Each answer is worked out when it is first needed. */
public interface Forecasts {
  /** For a result that is only measured. */
  Forecasts NONE =
      new Forecasts() {
        @Override
        public Optional<PluginConfig> predictor() {
          return Optional.empty();
        }

        @Override
        public Predictions runTimes(Progress progress) {
          throw none();
        }

        @Override
        public Optional<DataTable> cases(int job, Progress progress) {
          throw none();
        }

        @Override
        public WaitBounds waits(Progress progress) {
          throw none();
        }

        private InputException none() {
          return new InputException("This scenario has no predictor.");
        }
      };

  /** Empty for the record. */
  Optional<PluginConfig> predictor();

  /** Along the log's own history, so that every predictor has the same past to learn from. */
  Predictions runTimes(Progress progress);

  /** What one of those predictions rests on, if the predictor says. */
  Optional<DataTable> cases(int job, Progress progress);

  /** In the scenario's schedule. */
  WaitBounds waits(Progress progress);
}
