package org.schedwright.traces.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.study.internal.sweep.LocalSlurm;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;
import org.schedwright.traces.internal.SiteReader;

/** slurm.conf and sacctmgr, read as Slurm reads them. */
class SlurmConfTest {
  @TempDir Path folder;

  private static Path file(String name) {
    return Fixtures.fault("slurm/" + name);
  }

  private static Cli simulate(String log, String files, Object... more) {
    return Cli.run(
        Stream.of(
                Stream.of("simulate", file(log), "--policy", "slurm"),
                Stream.of(files.split(" ")).flatMap(name -> Stream.of("--slurm", file(name))),
                Stream.of(more))
            .flatMap(words -> words)
            .toArray());
  }

  /** Each job's wait in seconds if it completes, or else its state. */
  private String outcomes(String log, String files) throws IOException {
    Cli run = simulate(log, files, "--jobs", folder.resolve("jobs.json"));
    assertThat(run.status()).as(run.err()).isZero();
    Map<String, String> jobs = Cli.values(Files.readString(folder.resolve("jobs.json")));
    return IntStream.iterate(0, row -> jobs.containsKey("/" + row + "/state"), row -> row + 1)
        .mapToObj(
            row ->
                jobs.get(
                    "/"
                        + row
                        + (jobs.get("/" + row + "/state").equals("completed")
                            ? "/wait"
                            : "/state")))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "mem.sacct, memdefault.conf, 0 3600",
    "two8.sacct, continue.conf, 0 3600",
    "two8.sacct, inc.conf, 0 3600",
    "two8.sacct, inc-nodes.conf inc-prio.conf inc.conf, 0 3600",
    "two8.sacct, inc.conf inc-nodes.conf inc-prio.conf, 0 3600",
    "nodeset.sacct, nodeset.conf, 0 0 0",
    "one.sacct, prioritycalcperiod.conf, 0",
    "one.sacct, priorityweightqos.conf qos-big.txt, 0",
    "one.sacct, priorityweighttres.conf, 0",
    "three.sacct, limits.conf assoc-max1.txt, 0 3600 7200",
    "three.sacct, limits.conf assoc-max1.txt qos-wide.txt, 0 0 0",
    "three.sacct, limits.conf assoc-zero.txt, rejected rejected rejected",
    "three.sacct, ptl.conf, rejected rejected rejected",
    "three.sacct, ptl.conf qos-ptl.txt, 0 0 0",
    "counts.sacct, counts.conf, 0 0",
    "uneven.sacct, uneven.conf, 0",
    "multi-part.sacct, multi-part.conf, 0",
    "gputype.sacct, gputype.conf, 0 0",
    "preemptoff.sacct, preemptoff.conf, 0 3000"
  })
  void jobsFareAsUnderSlurm(String log, String files, String expected) throws IOException {
    assertThat(outcomes(log, files)).isEqualTo(expected);
  }

  @Test
  void entriesForPartitionsAreKeptApartOrTheColumnIsAskedFor() throws IOException {
    assertThat(simulate("three.sacct", "limits.conf assoc-part.txt").err())
        .contains("line 5", "column Partition");
    for (String partition : List.of("p", "q")) {
      Path rows =
          Fixtures.write(
              folder.resolve("assoc"),
              "Account|User|Partition|Share|MaxJobs\naa|ua|" + partition + "|1|1\naa|ua||1|\n");
      assertThat(
              outcomes(
                  "three.sacct",
                  "limits.conf "
                      + rows.toString().transform(path -> file("").relativize(rows).toString())))
          .isEqualTo(partition.equals("p") ? "0 3600 7200" : "0 0 0");
    }
  }

  @Test
  void filesThatIncludeEachOtherAreRefused() {
    Fixtures.write(folder.resolve("b.conf"), "Include a.conf\n");
    Path first =
        Fixtures.write(folder.resolve("a.conf"), "NodeName=n1\nInclude /etc/slurm/b.conf\n");
    assertThatThrownBy(() -> new SiteReader(Fixtures.PLUGINS).read(List.of(first), List.of()))
        .hasMessageContaining("includes itself");
  }

  /** The first job takes node c, so a later one waits 100 s if it needs that. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "(a|b)&c; 1; 100",
        "a|b&c; 1; 100",
        "a|(b&c); 1; 0",
        "a&b; 1; -1",
        "c*1; 2; 100",
        "[a*1&b*1]; 2; 0",
        "[a|b]; 2; 100",
        "a|b; 2; 0",
        "a*2; 2; -1"
      })
  void featuresAreReadFromLeftToRightWithTheirCounts(String wanted, int nodes, long start) {
    Trial trial =
        Trial.of(3, Fixtures.job(0, 100, 1), Fixtures.job(0, 100, nodes))
            .part("a", "nodes; count=1; cores=1; features=a")
            .part("b", "nodes; count=1; cores=1; features=b")
            .part("c", "nodes; count=1; cores=1; features=b, c")
            .with(JobFields.FEATURES, "c", wanted)
            .with(JobFields.NODES, 1, nodes);
    assertThat(trial.starts()).containsExactly(0, start);
  }

  @Test
  void aChangedLineKeepsWhatIsNotModelledAndStartsARealSlurm() throws IOException {
    Path out = folder.resolve("out.conf");
    simulate(
        "one.sacct", "out.conf", "--slurm-out", out, "--set", "policy.slurm-backfill.window=2d");
    List<String> changed =
        Files.readAllLines(out).stream().filter(line -> line.matches("\\w.*")).toList();
    assertThat(changed).containsExactly("SchedulerParameters=bf_continue,defer,bf_window=2880");
    assumeTrue(LocalSlurm.isInstalled(), "Slurm is not installed");
    try (var slurm = new LocalSlurm(folder)) {
      slurm.start(Files.readString(out));
      assertThat(slurm.call("scontrol", "show", "config"))
          .containsPattern("SchedulerParameters += .*bf_continue.*defer.*bf_window=2880");
    }
  }

  @Test
  void aGraceTimeLetsAJobFinishUnlessTheSiteItselfKilledIt() {
    Trial trial =
        Trial.of(
                3,
                Fixtures.job(0, 160, 1, 100),
                Fixtures.job(0, 300, 1, 100),
                Fixtures.job(0, 130, 1, 100))
            .with(JobFields.STATE, "completed", "completed", "timed out")
            .part("g", "grace; grace=2 min");
    assertThat(trial.ends()).containsExactly(160, 220, 130);
    assertThat(trial.reasons())
        .containsExactly("ran to its end", "reached its time limit", "reached its time limit");
    assertThat(trial.part("p", "partition; default=true; maxTime=100").ends())
        .containsExactly(160, 220, 130);
  }

  @Test
  void thetasJobsNeedOnlyAGraceTime() throws IOException {
    Path log = Fixtures.shared("traces/modern/theta-2022.swf.gz");
    assertThat(Cli.run("simulate", log, "--policy", "easy").out())
        .contains("grace time (platform.grace)");
    LongColumn runs = Fixtures.read(log).jobs().longs(JobFields.RUN);
    LongColumn limits = Fixtures.read(log).jobs().longs(JobFields.LIMIT);
    long beyond =
        IntStream.range(0, runs.size())
            .filter(row -> runs.get(row) > limits.get(row) + 180_000)
            .count();
    assertThat(
            Cli.run("simulate", log, "--policy", "easy", "--set", "platform.grace=3min", "--json")
                .json())
        .containsEntry("/scenarios/0/killed", "" + beyond);
  }

  @Test
  void theManualsExportCommandsAgreeWithTheImporter() throws IOException {
    String advice =
        Cli.run(
                "inspect",
                Fixtures.write(
                    folder.resolve("bare"),
                    "JobID|Submit|State\n1|2024-01-01T00:00:00|COMPLETED\n"))
            .err();
    String manual =
        Files.readString(Fixtures.ROOT.resolve("docs/importing.md"))
            + Files.readString(Fixtures.ROOT.resolve("docs/slurm.md"));
    assertThat(manual)
        .contains(advice.substring(advice.indexOf("--format")).strip())
        .doesNotContainPattern("(?<!TZ=UTC )(sacct --all|sacctmgr -P show event)");
  }
}
