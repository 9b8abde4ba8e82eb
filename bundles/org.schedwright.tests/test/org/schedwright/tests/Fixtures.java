package org.schedwright.tests;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.LogClock;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Simulator;
import org.schedwright.sla.internal.contract.ClassTemplate;
import org.schedwright.sla.internal.contract.ContractDrafts;
import org.schedwright.study.Example;
import org.schedwright.study.internal.edit.Examples;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.internal.LogReader;

/** Small logs and studies for tests, and the way to the real ones. */
public final class Fixtures {
  public static final Plugins PLUGINS = Plugins.load(List.of(Fixtures.class.getClassLoader()));
  public static final Path ROOT = Path.of(System.getProperty("schedwright.root"));

  /** Times are seconds. A limit of -1 is none. */
  public record Job(long submit, long run, int cores, long limit, int user) {}

  private Fixtures() {}

  public static Job job(long submit, long run, int cores) {
    return new Job(submit, run, cores, run, 1);
  }

  public static Job job(long submit, long run, int cores, long limit) {
    return new Job(submit, run, cores, limit, 1);
  }

  /** Skips the test where the shared folder is absent. */
  public static Path shared(String path) {
    Path shared = ROOT.resolveSibling("shared");
    assumeTrue(
        Files.isDirectory(shared.resolve("traces")),
        "There is no ../shared/traces beside the checkout");
    return shared.resolve(path);
  }

  /** One of the small inputs that stand for a kind of fault. */
  public static Path fault(String path) {
    return ROOT.resolve("bundles/org.schedwright.tests/fixtures/faults").resolve(path);
  }

  public static JobTable table(List<Job> jobs) {
    var table = new JobTableBuilder();
    for (Job job : jobs) {
      int row = table.addRow();
      table.longs(JobFields.NUMBER).set(row, row + 1);
      table.longs(JobFields.SUBMIT).set(row, job.submit * 1000);
      table.longs(JobFields.RUN).set(row, job.run * 1000);
      table.longs(JobFields.CORES).set(row, job.cores);
      table.longs(JobFields.LIMIT).set(row, job.limit < 0 ? LongColumn.MISSING : job.limit * 1000);
      table.texts(JobFields.USER).set(row, "u" + job.user);
    }
    return table.build(LogClock.UNDATED);
  }

  public static PolicyConfig preset(String id) {
    return PLUGINS.get(Preset.class, id).policy();
  }

  public static Schedule simulate(PolicyConfig policy, int cores, List<Job> jobs) {
    return simulate(table(jobs), Machine.pool(cores), policy);
  }

  public static Schedule simulate(
      JobTable jobs, Machine machine, PolicyConfig policy, Plugin... more) {
    return Simulator.run(
        new Simulation(PLUGINS.with(List.of(more)), jobs, machine, policy, 1), Progress.NONE);
  }

  public static IndexedSchedule index(Schedule schedule) {
    return new IndexedSchedule(schedule, PLUGINS);
  }

  public static Study example(String id) {
    return Examples.read(PLUGINS.get(Example.class, id));
  }

  /** A premium class and the rest, in force in every scenario. */
  public static void addContract(Study study) {
    ContractDrafts.add(
        study, ClassTemplate.offer(ClassTemplate.PRIORITISED, ClassTemplate.BEST_EFFORT));
  }

  public static Schedule simulate(String preset, int cores, Job... jobs) {
    return simulate(preset(preset), cores, List.of(jobs));
  }

  public static ScenarioResult result(String name, Schedule schedule) {
    return new ScenarioResult(
        name,
        1,
        index(schedule),
        Span.ALWAYS,
        List.of(),
        schedule.capacity(),
        false,
        new BareOrigin(schedule.jobs()));
  }

  /** In seconds; -1 where missing. */
  public static long[] seconds(long[] millis) {
    return Arrays.stream(millis)
        .map(time -> time == LongColumn.MISSING ? -1 : time / 1000)
        .toArray();
  }

  public static long[] seconds(LongColumn column) {
    return seconds(IntStream.range(0, column.size()).mapToLong(column::get).toArray());
  }

  public static List<String> texts(TextColumn column) {
    return IntStream.range(0, column.size()).mapToObj(column::get).toList();
  }

  /** An SWF log in which every job waited 5 s. */
  public static String swf(int cores, Job... jobs) {
    return IntStream.range(0, jobs.length)
        .mapToObj(
            i ->
                "%d %d 5 %d %d -1 -1 %4$d %d -1 1 %d 1 -1 1 -1 -1 -1\n"
                    .formatted(
                        i + 1,
                        jobs[i].submit,
                        jobs[i].run,
                        jobs[i].cores,
                        jobs[i].limit,
                        jobs[i].user))
        .collect(Collectors.joining("", "; MaxProcs: " + cores + "\n", ""));
  }

  public static Path write(Path file, String text) {
    AtomicFiles.write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    return file;
  }

  public static Log read(Path... files) {
    return new LogReader(PLUGINS).read(LogSource.of(List.of(files)), Progress.NONE);
  }

  /** The lines of each kind of problem. */
  public static Map<String, List<Long>> problems(Log log) {
    return log.problems().stream()
        .collect(
            Collectors.groupingBy(
                problem -> problem.kind().id(),
                Collectors.flatMapping(
                    problem -> problem.places().stream().flatMap(place -> place.lines().stream()),
                    Collectors.toList())));
  }

  /** The record, fcfs, easy and conservative on a log. */
  public static Study study(Path log) {
    LogSource source = LogSource.of(List.of(log));
    return Studies.compare(PLUGINS, source, new Engine(PLUGINS).log(source, Progress.NONE));
  }

  public static Scenario scenario(Study study, String name) {
    return study.getScenarios().stream()
        .filter(scenario -> scenario.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  public static ScenarioResult run(Scenario scenario, Map<String, String> overrides) {
    return new Engine(PLUGINS)
        .result(new ScenarioSettings(PLUGINS, scenario, overrides).spec(), Progress.NONE);
  }

  public static List<ScenarioResult> runAll(Study study) {
    return study.getScenarios().stream().map(scenario -> run(scenario, Map.of())).toList();
  }
}
