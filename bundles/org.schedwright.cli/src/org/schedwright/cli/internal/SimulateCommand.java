package org.schedwright.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.cli.LogOptions;
import org.schedwright.cli.Overrides;
import org.schedwright.cli.SimulateFlag;
import org.schedwright.cli.SiteOptions;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.export.TableFormat;
import org.schedwright.export.Texts;
import org.schedwright.export.internal.Evalys;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.ChangeText;
import org.schedwright.study.internal.edit.PolicyText;
import org.schedwright.study.internal.edit.Sites;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.SiteFormat;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Compares policies on a log, through a study that is never saved. */
final class SimulateCommand extends Subcommand {
  private static final String SLURM = "slurm";

  private final PluginFlags flags = new PluginFlags();
  @Mixin private final LogOptions options = new LogOptions();
  @Mixin private final Overrides overrides = new Overrides();

  @Option(
      names = "--policy",
      required = true,
      split = ",",
      paramLabel = "P",
      description =
          "Presets such as fcfs, easy or conservative, files with a policy's text, or recorded for the log's own schedule.")
  private List<String> policies = new ArrayList<>();

  @Mixin private final SiteOptions site = new SiteOptions();

  @Option(
      names = "--predictor",
      paramLabel = "X",
      description = "The runtime predictor, in place of each policy's own.")
  private Optional<String> predictor = Optional.empty();

  @Option(
      names = "--step",
      paramLabel = "ID",
      description = "Add this step to each policy that lacks it. Repeat it for more.")
  private List<String> steps = new ArrayList<>();

  @Option(
      names = "--jobs",
      paramLabel = "OUT.csv",
      description =
          "Write a row per job and scenario, as CSV, or as xlsx, JSON or Parquet if the name says so.")
  private Optional<Path> jobs = Optional.empty();

  @Option(
      names = "--slurm-out",
      paramLabel = "FILE",
      description =
          "Write what the last policy and the --set values change, with its undo: as commands in a file ending in .sh, and else as slurm.conf lines.")
  private Optional<Path> siteOut = Optional.empty();

  @Option(
      names = "--evalys",
      paramLabel = "OUT.csv",
      description = "Write the last policy's schedule with each job's nodes, as evalys reads it.")
  private Optional<Path> evalys = Optional.empty();

  @Mixin private final RepeatOptions repeats = new RepeatOptions();

  @Mixin private final Explanations explanations = new Explanations();

  /** Before the arguments are parsed. */
  void offer(List<SimulateFlag> installed) {
    flags.offer(installed, spec());
  }

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    LogSource source = options.source(overrides.ofSource());
    checkUsage(schedwright.plugins());
    spare(source.files());
    Study study = site.open(schedwright, source, terminal);
    Map<String, String> values = new LinkedHashMap<>(overrides.byPath());
    if (site.hasSite()) {
      site.cores().ifPresent(size -> values.put(SettingPaths.CORES, size.toString()));
    }
    flags.given(spec()).forEach(flag -> flag.apply(study, terminal).forEach(values::putIfAbsent));
    List<Scenario> scenarios =
        policies.stream()
            .map(String::strip)
            .map(OpenStudy.of(study)::adopt)
            .map(
                policy -> {
                  Scenario scenario = study.addScenario(policy);
                  steps.stream().filter(step -> !isRecord(policy)).forEach(scenario::addStep);
                  return scenario;
                })
            .toList();

    spare(study.inputs());
    predictor.ifPresent(id -> values.put(SettingPaths.PREDICTOR, id));

    study.set(values);
    var run = new StudyRun(study, repeats, terminal, false);
    jobs.ifPresent(file -> writeJobs(run.results(), file));
    evalys.ifPresent(
        file -> TableFormat.writeOrCsv(Evalys.of(run.results().get(scenarios.size() - 1)), file));
    siteOut.ifPresent(
        file ->
            writeChanges(
                (OpenScenario) scenarios.get(scenarios.size() - 1), study, file, terminal));
    FilteredResults results = FilteredResults.of(run.results(), 0).overOwnSpans();
    run.print(results, explanations.of(results, terminal), wantsJson());
  }

  private static boolean isRecord(String policy) {
    return policy.equalsIgnoreCase(SettingPaths.RECORDED);
  }

  private static void writeChanges(
      OpenScenario scenario, Study study, Path file, Terminal terminal) {
    SiteFormat slurm = scenario.engine().plugins().get(SiteFormat.class, SLURM);
    Map<Path, String> files =
        new ChangeText(Sites.changes(scenario.engine(), slurm, scenario.model(), Progress.NONE))
            .files(file);
    files.keySet().forEach(target -> SiteOptions.spare(study, target));
    files.forEach((target, text) -> Texts.write(text, target));
    files.keySet().stream()
        .skip(1)
        .forEach(
            script ->
                terminal.error(
                    "The changes include commands, which are ready to run in " + script + "."));
  }

  private void spare(List<Path> inputs) {
    Stream.of(jobs, siteOut, evalys)
        .flatMap(Optional::stream)
        .forEach(new InputFiles(inputs)::spare);
  }

  /** Before a long read. */
  private void checkUsage(Plugins plugins) {
    try {
      policies.stream()
          .map(String::strip)
          .filter(policy -> !isRecord(policy) && !PolicyText.isFile(plugins, policy))
          .forEach(policy -> plugins.get(Preset.class, policy));
      predictor.ifPresent(id -> plugins.get(Predictor.class, id));
      steps.forEach(id -> plugins.get(Step.class, id));
      site.cores().ifPresent(size -> SettingPaths.coresSetting(1).parse(size.toString()));
    } catch (InputException e) {
      throw misuse(InputException.explain(e));
    }
  }

  private static void writeJobs(List<ScenarioResult> results, Path file) {
    DataTable table =
        JobColumns.stacked(results, scenario -> Rows.all(results.get(scenario).attempts().size()));
    TableFormat.writeOrCsv(table, file);
  }
}
