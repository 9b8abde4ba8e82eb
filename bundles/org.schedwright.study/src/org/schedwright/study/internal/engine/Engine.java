package org.schedwright.study.internal.engine;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.Origin;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Simulator;
import org.schedwright.simulator.Stepwise;
import org.schedwright.simulator.internal.waits.QueueSnapshot;
import org.schedwright.study.Calibration;
import org.schedwright.study.Extension;
import org.schedwright.study.Generator;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.workload.Columns;
import org.schedwright.study.internal.workload.ContentTransform;
import org.schedwright.study.internal.workload.TransformSpec;
import org.schedwright.study.internal.workload.WorkloadSpec;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.internal.LogReader;

/**
 * Turns specs into results, on any thread. It keeps recent logs, workloads and schedules, so only
 * what changed is worked out again.
 */
public final class Engine {
  private final Plugins plugins;
  private final Cache<LogSource, LoadedLog> logs = new Cache<>(8);
  private final Cache<WorkloadSpec, JobTable> workloads = new Cache<>(10);
  private final Cache<RunSpec, IndexedSchedule> schedules = new Cache<>(8);

  /**
   * What questions have tried, apart from the study's own schedules, which it must not push out. It
   * weighs a schedule by its jobs, and a small one as if it had 5,000.
   */
  private final Cache<RunSpec, IndexedSchedule> trials = new Cache<>(500_000);

  private final Cache<List<Object>, Object> derived = new Cache<>(10);

  private final Cache<String, Optional<Calibration>> calibrations = new Cache<>(4);

  private final BiFunction<LogSource, Progress, LoadedLog> loader;

  public Engine(Plugins plugins) {
    this.plugins = plugins;
    loader = this::load;
  }

  /** With logs that do not come straight from their files. */
  public Engine(Plugins plugins, BiFunction<LogSource, Progress, LoadedLog> loader) {
    this.plugins = plugins;
    this.loader = loader;
  }

  public Plugins plugins() {
    return plugins;
  }

  public LoadedLog log(LogSource source, Progress progress) {
    LoadedLog loaded = logs.get(source, () -> loader.apply(source, progress));
    // A study will ask for it under the format that was recognised.
    var named = new PluginConfig(loaded.log().format(), source.importer().settings());
    return logs.get(
        new LogSource(source.files(), named, source.zone(), source.encoding()), () -> loaded);
  }

  private LoadedLog load(LogSource source, Progress progress) {
    if (source.files().isEmpty()) {
      plugins.get(Generator.class, source.importer().id());
    }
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
    return LoadedLog.of(
        new Log(log.format(), jobs, log.cores(), log.coresGuessed(), log.facts(), log.problems()),
        checksums);
  }

  /** Threads that want the same one wait for the first to make it. */
  public Optional<Calibration> calibration(String key, Supplier<Optional<Calibration>> maker) {
    return calibrations.get(key, maker);
  }

  public JobTable workload(WorkloadSpec spec, Progress progress) {
    JobTable loaded = log(spec.source(), progress).jobs();
    return spec.transforms().isEmpty()
        ? loaded
        : workloads.get(
            spec,
            () -> {
              // From the cache too, so that a slider on a late transform does not repeat the early
              // ones.
              int last = spec.transforms().size() - 1;
              JobTable jobs =
                  workload(
                      new WorkloadSpec(spec.source(), spec.transforms().subList(0, last)),
                      progress);
              TransformSpec step = spec.transforms().get(last);
              Transform transform = plugins.get(Transform.class, step.config().id());
              var settings = new Settings(transform, step.config().settings());
              return transform instanceof ContentTransform filled
                  ? filled.apply(jobs, settings, step, other -> workload(other, progress))
                  : transform.apply(jobs, settings, step.parts());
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
      return new IndexedSchedule(
          new Replay(plugins, spec, jobs, log.jobs()).run(progress), plugins);
    }
    if (!log.jobs().has(JobFields.START)) {
      throw new InputException(
          "This log does not record when its jobs started, so there is no record to show.");
    }
    Schedule record =
        RecordedSchedule.of(
            jobs,
            new MachineSpec(
                    log.coresGuessed() || MachineSpec.size(spec.machine().parts(), 0) > 0
                        ? Math.max(1, spec.machine().cores())
                        : log.cores(),
                    spec.machine().parts())
                .on(log.jobs(), plugins));
    for (Extension.Setup setup : spec.setups().values()) {
      record = setup.annotate(record, plugins, spec.seed());
    }
    return new IndexedSchedule(record, plugins);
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

  public Stepwise stepwise(RunSpec spec, Progress progress) {
    if (spec.policy().isEmpty()) {
      throw new InputException("The log's record cannot be run step by step.");
    }
    return Simulator.stepwise(
        new Replay(
                plugins,
                spec,
                workload(spec.workload(), progress),
                log(spec.workload().source(), progress).log().jobs())
            .simulation());
  }

  /** From the cache, if the same run was made lately. */
  public ScenarioResult result(ScenarioSpec spec, Progress progress) {
    return result(spec, schedule(spec.run(), progress));
  }

  /** Always runs, and keeps nothing. */
  public ScenarioResult run(ScenarioSpec spec, Progress progress) {
    return result(spec, simulate(spec.run(), progress));
  }

  /** For one of many. Those of a small log are kept for the next question. */
  public ScenarioResult trial(ScenarioSpec spec, Progress progress) {
    int jobs = log(spec.run().workload().source(), progress).jobs().size();
    return result(
        spec, trials.get(spec.run(), Math.max(5000, jobs), () -> simulate(spec.run(), progress)));
  }

  /** With a schedule that was made from the spec's run. */
  public ScenarioResult result(ScenarioSpec spec, IndexedSchedule index) {
    return ScenarioResults.of(
        spec, index, log(spec.run().workload().source(), Progress.NONE).log(), origin(spec));
  }

  public Origin origin(ScenarioSpec spec) {
    return new SpecOrigin(spec);
  }

  private final class SpecOrigin implements Origin {
    private final ScenarioSpec spec;

    SpecOrigin(ScenarioSpec spec) {
      this.spec = spec;
    }

    @Override
    public Plugins plugins() {
      return plugins;
    }

    @Override
    public JobTable workload(Progress progress) {
      return Engine.this.workload(spec.run().workload(), progress);
    }

    @Override
    public Optional<PluginConfig> predictor() {
      return spec.run().policy().map(PolicyConfig::predictor);
    }

    @Override
    public List<PluginConfig> steps() {
      return spec.run().policy().map(PolicyConfig::steps).orElse(List.of());
    }

    @Override
    public List<Long> joins() {
      return log(spec.run().workload().source(), Progress.NONE).log().joins();
    }

    @Override
    public String countedIn() {
      return log(spec.run().workload().source(), Progress.NONE).log().countedIn();
    }

    @Override
    public PluginConfig waitBound() {
      return spec.waitBound();
    }

    @Override
    public <T> T cachedWithWorkload(Class<T> kind, Object key, Supplier<T> maker) {
      return kind.cast(derived.get(List.of(spec.run().workload(), kind, key), maker::get));
    }

    @Override
    public Optional<PluginConfig> transform(String id) {
      return spec.run().workload().transforms().stream()
          .map(TransformSpec::config)
          .filter(config -> config.id().equals(id))
          .findFirst();
    }

    @Override
    public IndexedSchedule with(
        List<PluginConfig> transforms, List<PluginConfig> steps, Progress progress) {
      WorkloadSpec workload = spec.run().workload();
      for (PluginConfig transform : transforms) {
        workload = workload.with(transform);
      }
      return schedule(spec.run().with(workload).under(steps), progress);
    }

    @Override
    public IndexedSchedule without(String extension, Progress progress) {
      return schedule(spec.run().without(extension), progress);
    }
  }
}
