package org.schedwright.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.internal.goals.Requirement;
import org.schedwright.cli.Overrides;
import org.schedwright.cli.ReadOptions;
import org.schedwright.cli.SimulateFlag;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.cli.TextTable;
import org.schedwright.export.FigureFormat;
import org.schedwright.export.Json;
import org.schedwright.export.TableFormat;
import org.schedwright.export.internal.OutputFolder;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Sweep;
import org.schedwright.study.Schedwright;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.sweep.Variation;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compares policies across logs, through a study with a sweep for each log. */
final class CompareCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FOLDER|LOG",
      description = "Each file is a log of its own.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--policy",
      required = true,
      split = ",",
      paramLabel = "P",
      description = "The presets, or files with a policy's text, to compare.")
  private List<String> policies = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description =
          "The folder to write to. With the same one, it goes on where it was interrupted.")
  private Path out = Path.of("");

  @Option(
      names = "--metric",
      paramLabel = "ID",
      description = "What to rank by. By default meanBoundedSlowdown.")
  private String metric = Metrics.SLOWDOWN.id();

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "For the 95%% intervals. By default 5.")
  private String repeats = "5";

  @Option(
      names = "--vary",
      paramLabel = "HOW",
      description = "What differs between repeats: shake (by default), weeks or seeds.")
  private String vary = "shake";

  @Option(
      names = "--on",
      paramLabel = "WHERE",
      description = "Where the runs are made: ${COMPLETION-CANDIDATES}.")
  private SweepCommand.Place place = SweepCommand.Place.local;

  @Mixin private final SlurmOptions slurm = new SlurmOptions();
  @Mixin private final ReadOptions reading = new ReadOptions();
  @Mixin private final Overrides overrides = new Overrides();
  private final PluginFlags flags = new PluginFlags();

  void offer(List<SimulateFlag> installed) {
    flags.offer(installed, spec());
  }

  private List<Path> logs() throws IOException {
    List<Path> logs = new ArrayList<>();
    for (Path path : paths) {
      try (Stream<Path> files =
          Files.isDirectory(path)
              ? Files.list(path)
                  .filter(Files::isRegularFile)
                  .filter(file -> !String.valueOf(file.getFileName()).matches("(?i)\\..*|readme.*"))
                  .sorted()
              : Stream.of(path)) {
        files.forEach(logs::add);
      }
    }
    if (logs.isEmpty()) {
      throw new InputException("There is no log in " + paths.get(0) + ".");
    }
    return logs;
  }

  private Ranks ranks(List<SweepTable> tables) {
    SweepCommand.requireResults(tables);
    return new Ranks(tables, Requirement.find(metric, tables.get(0).metrics()));
  }

  private void addRanks(List<SweepTable> tables, OutputFolder files) {
    Ranks ranks = ranks(tables);
    Stream.of("ranks.csv", "ranks.parquet")
        .forEach(name -> files.add(name, file -> TableFormat.write(ranks.table(), file)));
    for (FigureFormat format : FigureFormat.values()) {
      files.add("ranks." + format.extension(), file -> FigureFormat.write(ranks.figure(), file));
    }
  }

  /** What a flag sets is an axis, so each log is compared without it and with it. */
  private void add(org.schedwright.model.study.Study all, OpenStudy one, Terminal terminal) {
    Map<String, String> flagged = new TreeMap<>();
    flags.given(spec()).forEach(flag -> flagged.putAll(flag.apply(one, terminal)));
    var scenario = (OpenScenario) one.addScenario("easy");
    one.set(overrides.byPath());
    Sweep sweep = StudyFactory.eINSTANCE.createSweep();
    Entries.put(
        sweep.getAxes(),
        SettingPaths.POLICY,
        policies.stream().map(String::strip).map(one::adopt).collect(Collectors.joining(", ")));
    scenario.settings().stream()
        .filter(slot -> flagged.containsKey(slot.path()))
        .forEach(
            slot ->
                Entries.put(
                    sweep.getAxes(), slot.path(), slot.value() + ", " + flagged.get(slot.path())));
    overrides
        .byPath()
        .forEach((path, value) -> Entries.put(scenario.model().getOverrides(), path, value));
    Entries.put(sweep.getOptions(), Variation.COUNT.key(), repeats);
    Entries.put(sweep.getOptions(), Variation.BY.key(), vary);
    sweep.setScenario(scenario.model());
    String name = Studies.freeName(one.name().replace(',', ' '), all.getSweeps());
    Stream.of(
            sweep, scenario.model(), scenario.model().getWorkload(), scenario.model().getPlatform())
        .forEach(part -> part.setName(name));
    all.getWorkloads().add(scenario.model().getWorkload());
    all.getPlatforms().add(scenario.model().getPlatform());
    all.getPolicies()
        .addAll(all.getPolicies().isEmpty() ? List.copyOf(one.model().getPolicies()) : List.of());
    scenario.model().setPolicy(all.getPolicies().get(0));
    all.getScenarios().add(scenario.model());
    all.getSweeps().add(sweep);
  }

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    var all = StudyFactory.eINSTANCE.createStudy();
    all.setName("Policies across logs");
    List<OpenStudy> each = new ArrayList<>();
    for (Path log : logs()) {
      each.add(
          OpenStudy.of(
              schedwright.newStudy(
                  reading.source(List.of(log), overrides.ofSource()),
                  terminal.progress("Reading"))));
      terminal.warnOf(each.get(each.size() - 1).log(Progress.NONE));
      add(all, each.get(each.size() - 1), terminal);
    }
    var sweeps = new SweepCommand(slurm, place);
    sweeps.out = out;
    sweeps.file = paths.get(0);
    List<SweepTable> tables =
        sweeps.sweep(new OpenStudy(each.get(0).engine(), all, List.of()), terminal, this::addRanks);
    Ranks ranks = ranks(tables);
    if (!wantsJson()) {
      terminal.print(TextTable.of(ranks.summary()).toString());
      return;
    }
    terminal.json(
        json -> {
          json.writeFieldName("ranks");
          Json.rows(ranks.table(), json);
        });
  }
}
