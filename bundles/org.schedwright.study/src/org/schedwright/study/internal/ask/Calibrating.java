package org.schedwright.study.internal.ask;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.Calibration;
import org.schedwright.study.Calibrator;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.api.Subject;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.LoadedLog;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.traces.LogSource;

/** A study's site that is still to be calibrated. Two are equal if they would learn the same. */
public record Calibrating(
    Engine engine, LogSource log, MachineSpec machine, PolicyConfig policy, boolean guessed) {
  /**
   * Empty if the study has a calibrated scenario, ticked or not, or the user has chosen a simulated
   * baseline.
   */
  public static Optional<Calibrating> of(OpenStudy study) {
    Plugins plugins = study.engine().plugins();
    Study model = study.model();
    if (plugins.all(Calibrator.class).isEmpty()
        || model.getScenarios().stream()
            .anyMatch(
                one ->
                    Subject.isCalibrated(plugins, one)
                        || one.getPlatform().getName().equals(Calibration.MODEL))) {
      return Optional.empty();
    }
    return Subject.of(plugins, model)
        .filter(
            site ->
                site != model.getBaseline()
                    && site.getWorkload() == model.getWorkloads().get(0)
                    && !site.getWorkload().getFiles().isEmpty())
        .flatMap(site -> of(study.engine(), site));
  }

  /** The record was made on the platform as it is stored, whatever the scenario makes of it. */
  private static Optional<Calibrating> of(Engine engine, Scenario site) {
    var settings = new ScenarioSettings(engine.plugins(), site);
    if (!settings.isValid()
        || settings.find(SettingPaths.CORES).isEmpty()
        || Entries.toMap(site.getOverrides()).keySet().stream()
            .anyMatch(Set.of(SettingPaths.PLATFORM, SettingPaths.WORKLOAD)::contains)) {
      return Optional.empty();
    }
    RunSpec run = settings.spec().run();
    return run.policy()
        .map(
            policy ->
                new Calibrating(
                    engine,
                    run.workload().source(),
                    Platforms.machine(site.getPlatform()),
                    policy,
                    site.getPlatform().isGuessed()));
  }

  /** On any thread. It is learned once, and kept in memory and on disk. */
  public Optional<Calibration> learn(Progress progress) {
    LoadedLog loaded = engine.log(log, progress);
    if (!loaded.jobs().has(JobFields.START)) {
      return Optional.empty();
    }
    Calibrator calibrator = engine.plugins().all(Calibrator.class).get(0);
    // A disguised log has no checksum, and nothing of it is stored.
    boolean named = !loaded.checksums().isEmpty();
    String key =
        List.of(
                named ? loaded.checksums().values() : log.files(),
                log.importer(),
                log.zone(),
                log.encoding(),
                machine,
                policy,
                guessed)
            .toString();
    Supplier<Optional<Calibration>> learning = () -> attempt(calibrator, loaded, progress);
    return engine.calibration(
        key, named ? () -> KeptCalibrations.get(calibrator, key, learning) : learning);
  }

  private Optional<Calibration> attempt(
      Calibrator calibrator, LoadedLog loaded, Progress progress) {
    try {
      return calibrator.learn(
          new Calibrator.Given(
              engine.plugins(),
              loaded.jobs(),
              machine.on(loaded.log().jobs(), engine.plugins()),
              policy,
              guessed),
          progress);
    } catch (InputException cannotReplay) {
      // The answer then says how far the site as it is given lies from the record.
      return Optional.empty();
    }
  }

  /** Gives the study its calibrated scenario, if it needs one. */
  public static OpenStudy calibrate(OpenStudy study, Progress progress) {
    of(study)
        .flatMap(site -> site.learn(progress))
        .ifPresent(found -> study.site().calibrated(found));
    return study;
  }
}
