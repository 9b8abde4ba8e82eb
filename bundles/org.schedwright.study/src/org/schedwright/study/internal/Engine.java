package org.schedwright.study.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.schedwright.analysis.internal.IndexedSchedule;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.Predictions;
import org.schedwright.model.internal.result.WaitBounds;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Correction;
import org.schedwright.simulator.internal.Hindcast;
import org.schedwright.simulator.internal.QueueSnapshot;
import org.schedwright.study.internal.contract.Assignment;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.workload.Columns;
import org.schedwright.study.internal.workload.Generator;
import org.schedwright.study.internal.workload.LeadIn;
import org.schedwright.study.internal.workload.Transform;
import org.schedwright.study.internal.workload.TransformSpec;
import org.schedwright.study.internal.workload.WorkloadSpec;
import org.schedwright.traces.internal.Log;
import org.schedwright.traces.internal.LogReader;
import org.schedwright.traces.internal.LogSource;

/**
 * Turns specs into results, on any thread. It keeps recent logs, workloads and schedules, so only
 * what changed is worked out again.
 */
public final class Engine {
  private final Plugins plugins;
  private final Cache<LogSource, LoadedLog> logs = new Cache<>(8);
  private final Cache<WorkloadSpec, JobTable> workloads = new Cache<>(4);
  private final Cache<RunSpec, IndexedSchedule> schedules = new Cache<>(6);

  private final Cache<List<Object>, Predictions> predictions = new Cache<>(10);
  private final Cache<List<Object>, WaitBounds> bounds = new Cache<>(2);

  public Engine(Plugins plugins) {
    this.plugins = plugins;
  }

  public Plugins plugins() {
    return plugins;
  }

  public LoadedLog log(LogSource source, Progress progress) {
    LoadedLog loaded = logs.get(source, () -> load(source, progress));
    // A study will ask for it under the format that was recognised.
    var named = new PluginConfig(loaded.log().format(), source.importer().settings());
    return logs.get(
        new LogSource(source.files(), named, source.zone(), source.encoding()), () -> loaded);
  }

  private LoadedLog load(LogSource source, Progress progress) {
    Log log =
        plugins
            .find(Generator.class, source.importer().id())
            .map(
                generator ->
                    generator.generate(
                        new Settings(generator, source.importer().settings()), progress))
            .orElseGet(() -> new LogReader(plugins).read(source, progress));
    Map<Path, String> checksums = new LinkedHashMap<>();
    source.files().forEach(file -> checksums.put(file, LoadedLog.checksum(file)));
    JobTable jobs =
        Columns.keyed(log.jobs(), checksums.values() + " " + source.importer().settings());
    return new LoadedLog(
        new Log(log.format(), jobs, log.cores(), log.coresGuessed(), log.facts(), log.problems()),
        LeadIn.mark(jobs),
        checksums);
  }

  public JobTable workload(WorkloadSpec spec, Progress progress) {
    JobTable loaded = log(spec.source(), progress).jobs();
    return spec.transforms().isEmpty()
        ? loaded
        : workloads.get(
            spec,
            () -> {
              JobTable jobs = loaded;
              for (TransformSpec step : spec.transforms()) {
                Transform transform = plugins.get(Transform.class, step.config().id());
                jobs =
                    transform.apply(
                        new Transform.Input(
                            jobs,
                            new Settings(transform, step.config().settings()),
                            step,
                            other -> workload(other, progress)));
              }
              return jobs;
            });
  }

  /** From the cache, if the same run was made lately. */
  public IndexedSchedule schedule(RunSpec spec, Progress progress) {
    return schedules.get(spec, () -> simulate(spec, progress));
  }

  /** Always runs, and keeps nothing. */
  public IndexedSchedule simulate(RunSpec spec, Progress progress) {
    JobTable jobs = workload(spec.workload(), progress);
    Log log = log(spec.workload().source(), progress).log();
    if (spec.policy().isPresent()) {
      var replay = new Replay(plugins, spec, jobs, log.jobs());
      return new IndexedSchedule(
          replay.run(progress),
          new Rerun(replay::observe, again -> schedule(spec.withoutContracts(), again)));
    }
    if (!log.jobs().has(JobFields.START)) {
      throw new InputException(
          "This log does not record when its jobs started, so there is no record to show.");
    }
    return new IndexedSchedule(
        RecordedSchedule.of(
                jobs,
                new MachineSpec(
                        log.coresGuessed() ? Math.max(1, spec.machine().cores()) : log.cores(),
                        spec.machine().parts())
                    .on(log.jobs()))
            .under(Assignment.of(plugins, spec.contracts(), jobs, spec.seed())));
  }

  /** Along the workload's recorded history. */
  public Predictions predictions(WorkloadSpec workload, PluginConfig predictor, Progress progress) {
    // How a scheduler corrects a prediction does not change the prediction.
    Map<String, String> settings = new HashMap<>(predictor.settings());
    settings.remove(Correction.KEY);
    return predictions.get(
        List.of(workload, predictor.id(), settings),
        () -> new Hindcast(plugins, workload(workload, progress), progress).predict(predictor));
  }

  WaitBounds bounds(ScenarioSpec spec, Supplier<WaitBounds> maker) {
    return bounds.get(List.of(spec.run(), spec.waitBound()), maker);
  }

  /** The queue at an instant. Empty if the run was over by then. */
  public Optional<DataTable> queue(RunSpec spec, long moment, Progress progress) {
    var snapshot = new QueueSnapshot(moment);
    new Replay(
            plugins,
            spec,
            workload(spec.workload(), progress),
            log(spec.workload().source(), progress).log().jobs())
        .observe(snapshot, progress);
    return snapshot.table();
  }

  public ScenarioResult result(ScenarioSpec spec, Progress progress) {
    return ScenarioResults.of(this, spec, schedule(spec.run(), progress));
  }
}
