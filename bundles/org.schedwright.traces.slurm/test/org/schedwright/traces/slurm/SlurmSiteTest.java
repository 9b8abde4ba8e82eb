package org.schedwright.traces.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Association;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.platform.Qos;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.Schedwright;
import org.schedwright.study.internal.edit.Sites;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;
import org.schedwright.traces.SiteFormat;
import org.schedwright.traces.internal.SiteReader;

/** Slurm's configuration, and the preset against what a real Slurm did. */
class SlurmSiteTest {
  private static final Path RECORDINGS =
      Fixtures.ROOT.resolve("bundles/org.schedwright.tests/fixtures/slurm");

  private static SiteFormat.Description read(Path... files) {
    return new SiteReader(Fixtures.PLUGINS).read(List.of(files), List.of());
  }

  private static Machine machine(SiteFormat.Description site, JobTable log) {
    return new MachineSpec(MachineSpec.size(site.parts(), 0), site.parts()).on(log);
  }

  @Test
  void aRealConfGivesGroupsPartitionsAndPolicy() {
    SiteFormat.Description site =
        read(Fixtures.shared("traces/slurm/simtools-medium_cluster.slurm.conf"));
    Machine machine = machine(site, Fixtures.table(List.of()));
    assertThat(machine.groups())
        .extracting(
            NodeGroup::name, NodeGroup::nodes, NodeGroup::cores, NodeGroup::memory, NodeGroup::gpus)
        .containsExactly(
            tuple("n", 87, 32, 187_000, 0),
            tuple("m", 96, 40, 187_000, 0),
            tuple("b", 24, 40, 754_000, 0),
            tuple("gn", 2, 32, 187_000, 2),
            tuple("g", 8, 40, 187_000, 2));
    assertThat(machine.partitions())
        .extracting(Partition::name, Partition::maxTime, Partition::tier)
        .containsExactly(
            tuple("general-compute", 72 * Durations.HOUR, 100),
            tuple("debug", Durations.HOUR, 700));
    assertThat(site.steps())
        .contains(
            Trial.config("slurm-backfill; interval=2 min; window=3 d; tested=2500; perUser=100"),
            Trial.config("preempt; by=partition; action=requeued"));
    assertThat(site.steps().get(1).settings())
        .contains(entry("fairshare", "120000"), entry("halfLife", "30 d"), entry("dampening", "5"));
    assertThat(site.notModelled())
        .contains(
            "PriorityFlags=NO_NORMAL_TRES",
            "SchedulerParameters=bf_continue",
            "TopologyPlugin=topology/tree",
            "AllowQOS of partitions (general-compute, debug)");
  }

  @Test
  void spellingDoesNotMatterAndDamageIsReported(@TempDir Path folder) {
    SiteFormat.Description site =
        read(
            Fixtures.write(
                folder.resolve("conf"),
                """
                nodename=r[1-2]n[01-02] \\
                  cpus=2 # four nodes
                PARTITIONNAME=p Nodes=r1n[01-02],r9 MaxTime=1-12
                what is this
                Include more.conf
                """));
    assertThat(site.parts())
        .extracting(part -> part.get("hosts") + part.get("maxTime"))
        .containsExactly("r1n[01-02]", "r2n[01-02]", "1 d 12 h", "");
    assertThat(String.join("\n", site.notModelled()))
        .contains("line 4", "(r9)", "Include more.conf");
    assertThatThrownBy(
            () -> read(Fixtures.write(folder.resolve("conf"), "NodeName=n[1-999999999]")))
        .hasMessageContaining("at most 100,000 nodes");
  }

  @Test
  void sacctmgrAndSshareAddAccountsLimitsOutagesAndUsage() {
    SiteFormat.Description site =
        read(
            Stream.of(
                    "classic-2.sshare",
                    "classic-2.event",
                    "classic.slurm.conf",
                    "classic-2.assoc",
                    "classic-2.qos")
                .map(RECORDINGS::resolve)
                .toArray(Path[]::new));
    Machine machine = machine(site, Fixtures.read(RECORDINGS.resolve("classic-2.sacct")).jobs());
    assertThat(machine.associations())
        .extracting(
            Association::name,
            Association::parent,
            Association::shares,
            Association::maxJobs,
            entry -> entry.usage() > 0)
        .contains(
            tuple("physics", "root", 3.0, 0, false),
            tuple("bin", "physics", 2.0, 0, true),
            tuple("daemon", "physics", 1.0, 2, true));
    assertThat(machine.qos())
        .extracting(Qos::name, Qos::priority)
        .containsExactly(tuple("normal", 2), tuple("urgent", 10));
    assertThat(machine.closures())
        .extracting(Closure::kind, Closure::first, closure -> closure.to() - closure.from())
        .containsExactly(tuple(Closure.Kind.FAILURE, 1, 20_000L));
  }

  @Test
  void anExportedPolicyReadsBackTheSame(@TempDir Path folder) {
    SiteFormat format = Fixtures.PLUGINS.get(SiteFormat.class, "slurm");
    UnaryOperator<String> again =
        text ->
            Sites.write(
                Fixtures.PLUGINS,
                format,
                new PolicyConfig(
                    read(Fixtures.write(folder.resolve("conf"), text)).steps(),
                    PolicyConfig.REQUEST));
    String conf =
        Sites.write(
            Fixtures.PLUGINS,
            format,
            new PolicyConfig(
                Stream.of(
                        "multifactor; age=7; gpus=3; halfLife=36 h; algorithm=classic",
                        "preempt; by=qos; action=suspended",
                        "slurm-settings; lines=AccountingStorageTRES=gres/gpu",
                        "dispatch",
                        "slurm-backfill; window=2 d")
                    .map(Trial::config)
                    .toList(),
                PolicyConfig.REQUEST));
    assertThat(conf)
        .contains(
            "PriorityWeightAge=7\n",
            "PriorityDecayHalfLife=1-12:00:00",
            "NO_FAIR_TREE",
            "GRES/gpu=3",
            "SUSPEND,GANG",
            "bf_window=2880");
    assertThat(again.apply(conf)).isEqualTo(conf);
    assertThat(Sites.write(Fixtures.PLUGINS, format, Fixtures.preset("easy++")))
        .contains("bf_job_part_count_reserve=1", "# Slurm has no counterpart of \"last-two\"");
  }

  private static double error(String recording, String preset) {
    JobTable log = Fixtures.read(RECORDINGS.resolve(recording + ".sacct")).jobs();
    SiteFormat.Description site =
        read(
            RECORDINGS.resolve(recording.replaceFirst("-\\d", ".slurm.conf")),
            RECORDINGS.resolve(recording + ".assoc"),
            RECORDINGS.resolve(recording + ".qos"));
    Machine machine = machine(site, log);
    Schedule schedule =
        Fixtures.simulate(
            log,
            machine,
            preset.equals("slurm")
                ? new PolicyConfig(site.steps(), PolicyConfig.REQUEST)
                : Fixtures.preset(preset));
    return Fidelity.of(FilteredResults.of(List.of(Fixtures.result(preset, schedule)), 0))
        .meanError();
  }

  @ParameterizedTest
  @ValueSource(strings = {"quick", "shared", "fair-tree", "classic"})
  void theImportedPolicyIsNearerToARealSlurmThanEasyOrConservative(String name) {
    ToDoubleFunction<String> both =
        preset -> error(name + "-1", preset) + error(name + "-2", preset);
    assertThat(both.applyAsDouble("slurm"))
        .isLessThan(Math.min(both.applyAsDouble("easy"), both.applyAsDouble("conservative")));
  }

  /**
   * Slurm ran each of these streams of jobs twice. A model whose own error is as large as the
   * distance between those runs would be √2 times as far.
   */
  @Test
  void thePresetIsAboutAsNearToSlurmAsSlurmIsToItself() {
    List<String> recordings = List.of("quick-1", "quick-2", "shared-1", "fair-tree-1");
    double itself =
        recordings.stream()
            .mapToDouble(
                name -> {
                  double[] first = waits(name);
                  double[] second = waits(name + ".again");
                  return IntStream.range(0, first.length)
                      .mapToDouble(job -> Math.abs(first[job] - second[job]))
                      .average()
                      .orElseThrow();
                })
            .sum();
    assertThat(recordings.stream().mapToDouble(name -> error(name, "slurm")).sum())
        .isLessThan(Math.sqrt(2) * itself);
  }

  private static double[] waits(String recording) {
    JobTable log = Fixtures.read(RECORDINGS.resolve(recording + ".sacct")).jobs();
    return Rows.values(
        Rows.all(log.size()), row -> log.longs(JobFields.START).get(row) - log.arrivals().get(row));
  }

  private static Map<String, Double> meanWaits(String recording, String policy, int shake) {
    var study =
        new Schedwright(Fixtures.PLUGINS)
            .newStudy(RECORDINGS.resolve(recording + "/jobs.sacct.gz"));
    study.readSite(
        List.of(
            RECORDINGS.resolve(recording.replace(".again", "") + ".slurm.conf"),
            RECORDINGS.resolve(recording)));
    var scenario = study.addScenario(policy);
    if (shake > 0) {
      scenario.set("workload.shake.by", "1s").set("workload.shake.draw", Integer.toString(shake));
    }
    FilteredResults results = FilteredResults.of(List.of(scenario.run()), 0);
    Map<String, Double> waits =
        new TreeMap<>(Map.of("all", Comparison.of(results).value(0, Metrics.MEAN_WAIT)));
    for (Groups groups :
        List.of(Groups.of(results, JobFields.ACCOUNT), Groups.of(results, JobFields.PARTITION))) {
      groups
          .grouping()
          .labels()
          .forEach(
              name ->
                  waits.put(
                      name,
                      groups
                          .comparison(groups.grouping().labels().indexOf(name))
                          .value(0, Metrics.MEAN_WAIT)));
    }
    return waits;
  }

  /**
   * A thousand jobs each, with GPUs, limits, reservations and dependencies. A second's shift of the
   * submissions moves a partition's mean wait by up to a third, so it takes the mean of several
   * replays, and allows a group that much. All jobs must be within the 25% that the manual calls
   * reproduced.
   */
  @ParameterizedTest
  @ValueSource(strings = {"gpu-a", "gpu-a.again", "gpu-b"})
  void accountsAndPartitionsWaitAboutAsLongAsUnderSlurm(String recording) {
    List<Map<String, Double>> replays =
        IntStream.range(0, 5).mapToObj(shake -> meanWaits(recording, "slurm", shake)).toList();
    meanWaits(recording, "recorded", 0)
        .forEach(
            (group, wait) ->
                assertThat(
                        replays.stream()
                            .mapToDouble(replay -> replay.get(group))
                            .average()
                            .orElseThrow())
                    .as(group)
                    .isCloseTo(wait, withinPercentage(group.equals("all") ? 25 : 33)));
  }

  @Test
  void aShortRecordingEarnsNoTrust() throws IOException {
    assertThat(
            Cli.run(
                    "simulate",
                    Fixtures.shared("traces/slurm/local-backfill.sacct"),
                    "--policy",
                    "slurm,easy",
                    "--fidelity")
                .out())
        .contains("Jobs wait")
        .doesNotContain("Trust it");
  }
}
