package org.schedwright.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.schedwright.tests.Fixtures.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.Durations;
import org.schedwright.model.Entries;
import org.schedwright.model.Progress;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.Schedwright;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.sweep.Runs;
import org.schedwright.study.internal.sweep.SweepPlan;
import org.schedwright.tests.ChartChecks;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;

/** Resources, groups, fairness and waste. */
class UsageTest {
  private static final long GIB = 1L << 30;

  /** The first job takes all the cores of a node and one of its four GPUs. */
  @Test
  void gpusAreMeasuredAndStranded() {
    assertThat(
            Trial.of(0, job(0, 3600, 8), job(0, 1800, 2))
                .with(JobFields.GPUS, 1, 2)
                .with(JobFields.MEMORY, GIB, GIB)
                .part("n", "nodes; count=2; cores=8; gpus=4; memory=16384")
                .part("p", "partition; default=true; billGpu=10")
                .figures())
        .containsEntry("gpuHours", 2.0)
        .containsEntry("gpuUtilisation", 2 / 8.0)
        .containsEntry("strandedGpus", 3 / 8.0)
        .containsEntry("nodeUtilisation", 0.75)
        .containsEntry("memoryUtilisation", 9 / 32.0)
        .containsEntry("billingHours", 18 + 22 / 2.0);
  }

  /**
   * Each is due half. While b waits 100 s it gets none of that. With a limit, a has its half
   * whenever it waits.
   */
  @Test
  void theShortfallMovesWithThePolicy() {
    Supplier<Trial> trial =
        () ->
            Trial.of(2, job(0, 100, 1), job(0, 100, 1), job(0, 100, 1))
                .with(JobFields.USER, "a", "a", "b")
                .with(JobFields.ACCOUNT, "x", "x", "y");
    assertThat(trial.get().figures())
        .containsEntry("shareShortfall", 1.0)
        .containsEntry("worstGroupSlowdown", 2.0);
    assertThat(trial.get().steps("limit; jobs=1", "dispatch").figures())
        .containsEntry("shareShortfall", 0.0)
        .containsEntry("worstGroupSlowdown", 1.5);
  }

  private static final String STEPS =
      """
      JobID|User|Account|Partition|Submit|Start|End|Elapsed|Timelimit|State|AllocTRES|NTasks|TotalCPU|MaxRSS|TRESUsageInTot|AveDiskRead|SubmitLine
      1|a|x|p|2025-01-06T08:00:00|2025-01-06T08:00:00|2025-01-06T09:00:00|01:00:00|04:00:00|COMPLETED|cpu=8,mem=16G,node=1,gres/gpu=2||02:00:00||||sbatch a.sh -d 7
      1.batch||||2025-01-06T08:00:00|2025-01-06T08:00:00|2025-01-06T09:00:00|01:00:00||COMPLETED|cpu=8|1|00:00:01|5M|||
      1.0||||2025-01-06T08:00:00|2025-01-06T08:00:00|2025-01-06T09:00:00|01:00:00||COMPLETED|cpu=8|2|01:59:59|3G|mem=4G,gres/gpuutil=50||
      2|b|y|p|2025-01-06T08:00:00|2025-01-06T09:00:00|2025-01-06T10:00:00|01:00:00|01:00:00|TIMEOUT|cpu=2,mem=4G,node=1||00:00:00||||sbatch -p p --dependency=afterok:1 b.sh
      2.batch||||2025-01-06T09:00:00|2025-01-06T09:00:00|2025-01-06T10:00:00|01:00:00||CANCELLED|cpu=2|2|02:00:00|512M|||
      """;

  @Test
  void stepsSayWhatJobsUsed(@TempDir Path folder) throws IOException {
    Path log = Fixtures.write(folder.resolve("log"), STEPS);
    assertThat(Cli.run("simulate", log, "--policy", "recorded", "--json").json())
        .containsAllEntriesOf(
            Map.of(
                "/scenarios/0/cpuEfficiency",
                "0.4",
                "/scenarios/0/memoryEfficiency",
                "0.25",
                "/scenarios/0/gpuEfficiency",
                "0.25",
                "/scenarios/0/gpuHours",
                "2",
                "/scenarios/0/timedOutCoreHours",
                "2"));
    assertThat(Cli.run("inspect", log, "--json").json())
        .containsEntry("/unusedColumns/0", "AveDiskRead");
    assertThat(Fixtures.texts(Fixtures.read(log).jobs().texts(JobFields.DEPENDENCY)))
        .containsExactly("", "afterok:1");
  }

  @Test
  void rightSizedJobsAskForWhatTheyUsedAndTheMargin(@TempDir Path folder) {
    Scenario easy =
        Fixtures.scenario(Fixtures.study(Fixtures.write(folder.resolve("log"), STEPS)), "easy");
    JobTable jobs =
        Fixtures.run(
                easy,
                Stream.of("cores", "memory", "gpus", "limit")
                    .collect(Collectors.toMap("workload.rightsize."::concat, key -> "true")))
            .jobs();
    assertThat(
            Stream.of(JobFields.CORES, JobFields.GPUS, JobFields.LIMIT)
                .map(field -> jobs.longs(field).get(0)))
        .containsExactly(3L, 1L, 72 * Durations.MINUTE);
    assertThat(3 * jobs.longs(JobFields.MEMORY).number(0) / GIB).isCloseTo(4.8, within(1e-6));
  }

  private static FilteredResults site(Map<String, String> change) {
    var study =
        new Schedwright(Fixtures.PLUGINS).newStudy(Fixtures.shared("traces/site/jobs.sacct.gz"));
    study.readSite(List.of(Fixtures.shared("traces/site")));
    var changed = study.addScenario("slurm");
    change.forEach(changed::set);
    return FilteredResults.of(
        List.of(
            study.addScenario("slurm").run(), study.addScenario("recorded").run(), changed.run()),
        0);
  }

  @Test
  void aGroupHasTheFiguresThatItsFilterGives() {
    FilteredResults results = site(Map.of("platform.nodes.gpu.count", "16"));
    Groups accounts = Groups.of(results, JobFields.ACCOUNT);
    int ml = accounts.grouping().labels().indexOf("ml");
    assertThat(accounts.comparison(ml).figures(2))
        .isEqualTo(Comparison.of(FilteredResults.of(results.all(), 0, "account=ml")).figures(2));
    assertThat(accounts.winners(2, Metrics.MEAN_WAIT))
        .startsWith("by account, 4 gain, most of all ml");
    assertThat(Measurements.of(results.get(1)))
        .containsKeys("gpuUtilisation", "strandedGpus", "nodeUtilisation");
    ChartChecks.drawAndAnswerThePointer(results, view -> view.matches("Utilisation|Overview"));
  }

  @Test
  void aGroupsMetricBoundsASweep() {
    Study study = Fixtures.example("gpus");
    Sweep sweep = StudyFactory.eINSTANCE.createSweep();
    sweep.setScenario(study.getScenarios().get(0));
    Entries.put(sweep.getAxes(), "platform.nodes.gpu.count", "6, 40");
    Map.of("method", "least", "require", "maxWait@account:vision < 1 h")
        .forEach((key, value) -> Entries.put(sweep.getOptions(), key, value));
    study.getSweeps().add(sweep);
    assertThat(
            new SweepPlan(Fixtures.PLUGINS, sweep, Map.of())
                .run(Runs.inMemory(new Engine(Fixtures.PLUGINS)), 2, Progress.NONE, partial -> {})
                .statement())
        .contains("nodes 40");
  }
}
