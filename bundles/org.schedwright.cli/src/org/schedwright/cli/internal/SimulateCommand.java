package org.schedwright.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.analysis.internal.JobColumns;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.export.internal.TableFormat;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.InputFiles;
import org.schedwright.model.internal.study.Policy;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.DataTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.internal.Grids;
import org.schedwright.study.internal.LoadedLog;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.Sites;
import org.schedwright.study.internal.Studies;
import org.schedwright.traces.SiteFormat;
import org.schedwright.traces.internal.LogSource;
import org.schedwright.traces.internal.SiteReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Compares policies on a log, through a study that is never saved. */
@Command(name = "simulate", description = "Replay a log under one or more policies.")
final class SimulateCommand extends Subcommand {
  private static final String SLURM = "slurm";

  @Spec private @Nullable CommandSpec spec;
  @Mixin private final LogOptions options = new LogOptions();
  @Mixin private final Overrides overrides = new Overrides();

  @Option(
      names = "--policy",
      required = true,
      split = ",",
      paramLabel = "P",
      description =
          "Presets such as fcfs, easy or conservative, or recorded for the log's own schedule.")
  private List<String> policies = new ArrayList<>();

  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "The machine's size. By default the log's own, or else its peak use.")
  private Optional<Integer> cores = Optional.empty();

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
          "Write a row per job and scenario, as CSV, or as xlsx or JSON if the name says so.")
  private Optional<Path> jobs = Optional.empty();

  @Option(
      names = {"--slurm", "--machine"},
      paramLabel = "FILE",
      description =
          "A slurm.conf, the output of sacctmgr or sshare, or a table of nodes. It gives the platform, and a slurm.conf the policy slurm. Repeat it for more.")
  private List<Path> site = new ArrayList<>();

  @Option(
      names = "--slurm-out",
      paramLabel = "FILE",
      description = "Write the last policy, with its --set values, as slurm.conf lines.")
  private Optional<Path> siteOut = Optional.empty();

  @Option(
      names = "--fit-wms",
      description = "Give the policy glite the delays and failures that the log records.")
  private boolean fitsWms;

  @Option(
      names = "--sites",
      description = "Replay on a grid of the sites that the log names, sized by their work.")
  private boolean onSites;

  @Mixin private final RepeatOptions repeats = new RepeatOptions();

  @Mixin private final Explanations explanations = new Explanations();

  @Override
  void run() throws IOException {
    LogSource source = options.source(overrides.ofSource());
    checkUsage(source);
    LoadedLog log = engine().log(source, terminal().progress("Reading"));
    Study study = Studies.empty(source, log);
    if (!site.isEmpty()) {
      SiteFormat.Description read = new SiteReader(plugins()).read(site, List.of(), this::spare);
      read.notModelled().forEach(line -> terminal().warn("not modelled: " + line));
      Sites.apply(read, study.getPlatforms().get(0), SLURM);
      cores.ifPresent(size -> overrides.byPath.put(ScenarioSettings.CORES, size.toString()));
    }
    if (onSites) {
      Grids.deriveSites(study.getPlatforms().get(0));
    }
    if (fitsWms) {
      Grids.fit(log.log().jobs())
          .forEach(
              (path, value) -> {
                terminal().warn("fitted: " + path + "=" + value);
                overrides.byPath.putIfAbsent(path, value);
              });
    }
    policies.forEach(policy -> Studies.addScenario(plugins(), study, policy.strip()));
    study.getPolicies().forEach(this::addSteps);
    cores.ifPresent(size -> Studies.setSize(study.getPlatforms().get(0), size));
    predictor.ifPresent(id -> overrides.byPath.put(ScenarioSettings.PREDICTOR, id));
    terminal().warnOf(log.log());
    var run = new StudyRun(this, study, overrides.byPath, repeats.of(study), false);
    jobs.ifPresent(file -> writeJobs(run.results(), file));
    siteOut.ifPresent(file -> writePolicy(study.getScenarios().get(policies.size() - 1), file));
    Scene scene = Scene.of(run.results(), 0);
    run.print(scene, explanations.of(scene, terminal()));
  }

  private void spare(Path input) {
    Stream.concat(jobs.stream(), siteOut.stream()).forEach(new InputFiles(List.of(input))::spare);
  }

  private void addSteps(Policy policy) {
    for (String id : steps) {
      Step step = plugins().get(Step.class, id);
      if (policy.getSteps().stream().noneMatch(use -> use.getPlugin().equals(step.id()))) {
        policy
            .getSteps()
            .add(Studies.placeOf(plugins(), policy, step), Entries.use(PluginConfig.of(step.id())));
      }
    }
  }

  private void writePolicy(Scenario scenario, Path file) {
    PolicyConfig policy =
        new ScenarioSettings(plugins(), scenario, overrides.byPath)
            .spec()
            .run()
            .policy()
            .orElseThrow(() -> new InputException("The record has no policy to write."));
    Sites.save(plugins(), plugins().get(SiteFormat.class, SLURM), policy, file);
  }

  /** Before a long read. */
  private void checkUsage(LogSource source) {
    try {
      policies.stream()
          .map(String::strip)
          .filter(policy -> !policy.equalsIgnoreCase(ScenarioSettings.RECORDED))
          .forEach(policy -> plugins().get(Preset.class, policy));
      predictor.ifPresent(id -> plugins().get(Predictor.class, id));
      steps.forEach(id -> plugins().get(Step.class, id));
      cores.ifPresent(size -> ScenarioSettings.coresSetting(1).parse(size.toString()));
    } catch (InputException e) {
      throw new ParameterException(given(spec).commandLine(), e.getMessage(), e);
    }
    source.files().forEach(this::spare);
  }

  private static void writeJobs(List<ScenarioResult> results, Path file) {
    DataTable table =
        JobColumns.stacked(results, scenario -> Rows.all(results.get(scenario).attempts().size()));
    TableFormat.writeOrCsv(table, file);
  }
}
