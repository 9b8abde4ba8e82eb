package org.schedwright.prediction.internal.accuracy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.analysis.Origin;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.DataTable;
import org.schedwright.simulator.Correction;

/** What predictors say of a scenario's jobs. Each answer is worked out when it is first needed. */
public final class Forecasts {
  private Forecasts() {}

  /** Along the log's own history, so that every predictor has the same past to learn from. */
  public static Predictions runTimes(Origin origin, Progress progress) {
    PluginConfig predictor = predictor(origin);
    // How a scheduler corrects a prediction does not change the prediction.
    Map<String, String> settings = new HashMap<>(predictor.settings());
    settings.remove(Correction.KEY);
    return origin.cachedWithWorkload(
        Predictions.class,
        List.of(predictor.id(), settings),
        () -> hindcast(origin, progress).predict(predictor));
  }

  /** What one of those predictions rests on, if the predictor says. */
  public static Optional<DataTable> cases(Origin origin, int job, Progress progress) {
    return hindcast(origin, progress).explain(predictor(origin), job);
  }

  /** In the scenario's schedule. */
  public static WaitBounds waits(ScenarioResult result, Progress progress) {
    PluginConfig bound = result.origin().waitBound();
    return result
        .index()
        .cached(
            WaitBounds.class,
            bound,
            () -> hindcast(result.origin(), progress).bound(bound, result.attempts()));
  }

  private static PluginConfig predictor(Origin origin) {
    return origin
        .predictor()
        .orElseThrow(() -> new InputException("This scenario has no predictor."));
  }

  private static Hindcast hindcast(Origin origin, Progress progress) {
    return new Hindcast(origin.plugins(), origin.workload(progress), progress);
  }
}
