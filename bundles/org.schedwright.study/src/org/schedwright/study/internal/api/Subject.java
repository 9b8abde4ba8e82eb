package org.schedwright.study.internal.api;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Step;
import org.schedwright.study.Calibration;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.study.internal.workload.TransformSpec;

/** The scenario that questions are asked of. */
public final class Subject {
  private Subject() {}

  public static boolean isCalibrated(Plugins plugins, Scenario scenario) {
    var settings = new ScenarioSettings(plugins, scenario);
    return settings.isValid()
        && settings.spec().run().workload().transforms().stream()
            .map(TransformSpec::config)
            .anyMatch(
                config ->
                    plugins
                        .find(Transform.class, config.id())
                        .filter(
                            transform ->
                                transform.calibrates(new Settings(transform, config.settings())))
                        .isPresent());
  }

  /**
   * The baseline if one was chosen and it is simulated. Otherwise the likeliest to stand for the
   * site: calibrated, on the record's platform, under its own policy, or else one that backfills.
   */
  public static Optional<Scenario> of(Plugins plugins, Study study) {
    return among(plugins, study, Studies.shown(study));
  }

  /**
   * The one to judge a scenario against. One on another model of the site, such as the plain one,
   * is not set against the calibrated one.
   */
  public static Optional<Scenario> beside(Plugins plugins, Study study, Scenario judged) {
    boolean calibrated = isCalibrated(plugins, judged);
    return of(plugins, study)
        .filter(site -> calibrated || !isCalibrated(plugins, site))
        .or(
            () ->
                among(
                    plugins,
                    study,
                    Studies.shown(study).stream()
                        .filter(one -> one != judged && !isCalibrated(plugins, one))
                        .toList()));
  }

  /** The likeliest of those to which nothing was added by learning. */
  public static Optional<Scenario> plain(Plugins plugins, Study study) {
    return among(
        plugins,
        study,
        Studies.shown(study).stream()
            .filter(
                one ->
                    !isCalibrated(plugins, one)
                        && !one.getPlatform().getName().equals(Calibration.MODEL))
            .toList());
  }

  private static Optional<Scenario> among(Plugins plugins, Study study, List<Scenario> candidates) {
    return candidates.stream()
        .filter(scenario -> scenario.getPolicy() != null)
        .min(
            Comparator.comparing((Scenario scenario) -> scenario != study.getBaseline())
                .thenComparing(scenario -> !isCalibrated(plugins, scenario))
                .thenComparing(
                    scenario ->
                        study.getScenarios().stream()
                            .noneMatch(
                                record ->
                                    record.getPolicy() == null
                                        && record.getPlatform() == scenario.getPlatform()))
                .thenComparing(
                    scenario ->
                        !scenario.getPolicy().getName().equals("slurm")
                            || scenario.getPlatform().getParts().isEmpty())
                .thenComparing(
                    scenario ->
                        scenario.getPolicy().getSteps().stream()
                            .flatMap(step -> plugins.find(Step.class, step.getPlugin()).stream())
                            .noneMatch(step -> step.stage() == Step.Stage.BACKFILL)));
  }
}
