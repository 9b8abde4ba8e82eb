package org.schedwright.study.internal.ask;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.Calibration;
import org.schedwright.study.Calibrator;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.api.Subject;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.LoadedLog;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.traces.LogSource;

/**
 * A study's site that is still to be calibrated. Two are equal if they would learn the same.
 *
 * @param until only the jobs that were submitted before this instant count
 */
public record Calibrating(
    Engine engine,
    LogSource log,
    MachineSpec machine,
    PolicyConfig policy,
    boolean guessed,
    long until) {
  /**
   * For a study whose log has grown, whatever it has learned before. Empty if it has learned
   * nothing.
   */
  public static Optional<Calibrating> anew(OpenStudy study) {
    Plugins plugins = study.engine().plugins();
    return Subject.plain(plugins, study.model())
        .filter(
            plain ->
                study.model().getScenarios().stream()
                    .anyMatch(one -> Subject.isCalibrated(plugins, one)))
        .flatMap(plain -> of(study.engine(), plain));
  }

  /**
   * What was learned takes the place of what the study had, so that every scenario on it follows.
   */
  public static void replace(OpenStudy study, Calibration found) {
    Subject.plain(study.engine().plugins(), study.model())
        .ifPresent(plain -> new OpenScenario(study.engine(), plain).calibrated(found).remove());
  }

  /** The scenario as it could have been calibrated at an instant, or else itself. */
  static OpenScenario asOf(OpenScenario plain, long instant, Progress progress) {
    Optional<Calibrating> site =
        plain.engine().plugins().all(Calibrator.class).isEmpty()
            ? Optional.empty()
            : of(plain.engine(), plain.model());
    return site.flatMap(
            all ->
                new Calibrating(all.engine, all.log, all.machine, all.policy, all.guessed, instant)
                    .learn(progress))
        .map(plain::calibrated)
        .orElse(plain);
  }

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
                    site.getPlatform().isGuessed(),
                    Span.ALWAYS.to()));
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
                guessed,
                until)
            .toString();
    Supplier<Optional<Calibration>> learning = () -> attempt(calibrator, loaded, progress);
    return engine.calibration(
        key, named ? () -> KeptCalibrations.get(calibrator, key, learning) : learning);
  }

  private Optional<Calibration> attempt(
      Calibrator calibrator, LoadedLog loaded, Progress progress) {
    try {
      LongColumn submits = loaded.jobs().longs(JobFields.SUBMIT);
      JobTable known =
          until == Span.ALWAYS.to()
              ? loaded.jobs()
              : loaded
                  .jobs()
                  .select(Rows.where(Rows.all(submits.size()), row -> submits.number(row) < until));
      return calibrator.learn(
          new Calibrator.Given(
              engine.plugins(),
              known,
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
