package org.schedwright.study.internal.api;

import java.util.Comparator;
import java.util.Optional;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Step;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.study.internal.workload.TransformSpec;

/** The scenario that questions are asked of. */
public final class Subject {
  private Subject() {}

  private static boolean isCalibrated(Plugins plugins, Scenario scenario) {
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
    return Studies.shown(study).stream()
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
