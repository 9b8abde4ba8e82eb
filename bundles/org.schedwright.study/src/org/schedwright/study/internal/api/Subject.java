package org.schedwright.study.internal.api;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.simulator.Step;
import org.schedwright.study.Calibration;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.study.internal.workload.TransformSpec;
import org.schedwright.traces.SiteFormat;

/** The scenario that questions are asked of. */
public final class Subject {
  private Subject() {}

  public static boolean isCalibrated(Plugins plugins, Scenario scenario) {
    var settings = new ScenarioSettings(plugins, scenario);
    Predicate<PluginConfig> calibrates =
        config ->
            plugins
                .find(Transform.class, config.id())
                .filter(
                    transform -> transform.calibrates(new Settings(transform, config.settings())))
                .isPresent();
    return settings.isValid()
        && settings.spec().run().workload().transforms().stream()
            .map(TransformSpec::config)
            .anyMatch(calibrates);
  }

  /**
   * The baseline if one was chosen and it is simulated. Otherwise the likeliest to stand for the
   * site: calibrated, on the record's platform, under its own policy, or else one that backfills.
   */
  public static Optional<Scenario> of(Plugins plugins, Study study) {
    return among(plugins, study, one -> true);
  }

  /**
   * The one to judge a scenario against. One on another model of the site, such as the plain one,
   * is not set against the calibrated one.
   */
  public static Optional<Scenario> beside(Plugins plugins, Study study, Scenario judged) {
    boolean calibrated = isCalibrated(plugins, judged);
    return of(plugins, study)
        .filter(site -> calibrated || !isCalibrated(plugins, site))
        .or(() -> among(plugins, study, one -> one != judged && !isCalibrated(plugins, one)));
  }

  /** The likeliest of those to which nothing was added by learning. */
  public static Optional<Scenario> plain(Plugins plugins, Study study) {
    return among(
        plugins,
        study,
        one ->
            !isCalibrated(plugins, one) && !one.getPlatform().getName().equals(Calibration.MODEL));
  }

  private static Optional<Scenario> among(
      Plugins plugins, Study study, Predicate<Scenario> eligible) {
    List<Predicate<Scenario>> merits =
        List.of(
            one -> one == study.getBaseline(),
            one -> isCalibrated(plugins, one),
            one -> isOnRecordsPlatform(study, one),
            one -> hasImportedPolicy(plugins, one),
            one -> backfills(plugins, one));
    Comparator<Scenario> likelier =
        merits.stream()
            .map(merit -> Comparator.comparing(merit.negate()::test))
            .reduce(Comparator::thenComparing)
            .orElseThrow();
    return Studies.shown(study).stream()
        .filter(one -> one.getPolicy() != null)
        .filter(eligible)
        .min(likelier);
  }

  private static boolean isOnRecordsPlatform(Study study, Scenario scenario) {
    return study.getScenarios().stream()
        .anyMatch(
            record -> record.getPolicy() == null && record.getPlatform() == scenario.getPlatform());
  }

  /** An imported policy is named after its batch system, and comes with a platform. */
  private static boolean hasImportedPolicy(Plugins plugins, Scenario scenario) {
    return plugins.find(SiteFormat.class, scenario.getPolicy().getName()).isPresent()
        && !scenario.getPlatform().getParts().isEmpty();
  }

  private static boolean backfills(Plugins plugins, Scenario scenario) {
    return scenario.getPolicy().getSteps().stream()
        .flatMap(step -> plugins.find(Step.class, step.getPlugin()).stream())
        .anyMatch(step -> step.stage() == Step.Stage.BACKFILL);
  }
}
