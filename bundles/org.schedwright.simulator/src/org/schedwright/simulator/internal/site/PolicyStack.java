package org.schedwright.simulator.internal.site;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.Correction;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.RunContext;
import org.schedwright.simulator.Step;
import org.schedwright.simulator.internal.jobs.RequestPredictor;

/** Installs a policy's steps and predictor for one run. */
public final class PolicyStack {
  /** A predictor at work. */
  public record Started(Predictor.Learner learner, Correction correction) {}

  private PolicyStack() {}

  /** Returns how many steps it passed over as a broker's. */
  public static int install(
      Plugins plugins, List<PluginConfig> steps, Cluster site, CollectedResults results) {
    int ofBroker = 0;
    for (PluginConfig config : steps) {
      Step step = plugins.get(Step.class, config.id());
      if (step instanceof BrokerStep) {
        ofBroker++;
      } else {
        results.declare(step);
        site.installing(Optional.of(step));
        step.install(site, new Settings(step, config.settings()));
        site.installing(Optional.empty());
      }
    }
    return ofBroker;
  }

  /** Empty for the user's request, which needs no predicting. */
  public static Optional<Started> predictor(
      Plugins plugins, PluginConfig config, RunContext context, CollectedResults results) {
    Predictor predictor = plugins.get(Predictor.class, config.id());
    var settings = new Settings(predictor, config.settings());
    if (predictor instanceof RequestPredictor) {
      return Optional.empty();
    }
    results.declare(predictor);
    return Optional.of(
        new Started(
            predictor.start(context, settings),
            predictor.settings().stream()
                .filter(setting -> setting.key().equals(Correction.KEY))
                .findFirst()
                .map(
                    setting ->
                        Correction.valueOf(
                            String.valueOf(settings.get(setting)).toUpperCase(Locale.ROOT)))
                .orElse(Correction.LIMIT)));
  }
}
