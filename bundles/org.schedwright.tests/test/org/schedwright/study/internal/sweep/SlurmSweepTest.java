package org.schedwright.study.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.cli.internal.Main;
import org.schedwright.model.Entries;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Sweep;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Queues;

/** Sweeps through a real Slurm. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SlurmSweepTest {
  /** A shell would split it, expand it and run part of it. */
  private static final String AWKWARD = "a b;$(touch ran) `touch ran` '%j\"";

  private LocalSlurm slurm;

  @BeforeAll
  void startSlurm(@TempDir Path home) throws IOException {
    assumeTrue(
        LocalSlurm.isInstalled(), "Slurm is not installed: slurmctld, slurmd, slurm-client, munge");
    slurm = new LocalSlurm(home);
    slurm.start();
  }

  @AfterAll
  void stopSlurm() {
    Optional.ofNullable(slurm).ifPresent(LocalSlurm::close);
  }

  private static Path study(Path folder) {
    Study study =
        Fixtures.study(
            Fixtures.write(
                folder.resolve(AWKWARD + ".swf"),
                Fixtures.swf(
                    4, Queues.poisson(new Random(1), 500, 300, 900).toArray(Fixtures.Job[]::new))));
    Sweep sweep = StudyFactory.eINSTANCE.createSweep();
    sweep.setName(AWKWARD);
    sweep.setScenario(Fixtures.scenario(study, "easy"));
    Entries.put(sweep.getAxes(), "platform.cores", "3..6 step 1");
    Entries.put(sweep.getAxes(), "workload.filter.user", "1, nobody");
    Entries.put(sweep.getOptions(), "repeats", "3");
    study.getSweeps().add(sweep);
    StudyFiles.write(study, folder.resolve(AWKWARD + ".study"));
    return folder.resolve(AWKWARD + ".study");
  }

  private Process sweep(Path study, Path out, String... options) throws IOException {
    ProcessBuilder command =
        slurm.command(
            Stream.concat(
                    Stream.of(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-Djava.awt.headless=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "sweep",
                        study.toString(),
                        "--out",
                        out.toString(),
                        "--on",
                        "slurm",
                        "--set",
                        "workload.load=1.1"),
                    Stream.of(options))
                .toList());
    // With these, squeue would show none of the tasks.
    command.environment().putAll(Map.of("SQUEUE_STATES", "SUSPENDED", "SQUEUE_PARTITION", "main"));
    return command
        .directory(out.getParent().toFile())
        .redirectOutput(out.resolveSibling("said").toFile())
        .start();
  }

  private String runningTask() {
    String[] found = {""};
    slurm.await(
        "a running task",
        () -> {
          found[0] = slurm.call("squeue", "--noheader", "--states=RUNNING", "--format=%i %P %a %l");
          return !found[0].isEmpty();
        });
    return found[0].lines().findFirst().orElseThrow();
  }

  @Test
  void afterAKilledTaskTheTableIsTheLocalOneByteForByte(@TempDir Path folder) throws Exception {
    Path study = study(folder);
    Path out = folder.resolve(AWKWARD);
    Process sweep =
        sweep(
            study,
            out,
            "--runs-per-task",
            "1",
            "--throttle",
            "2",
            "--partition",
            "short",
            "--account",
            "lab",
            "--time-limit",
            "5min");
    String task = runningTask();
    slurm.call("scancel", "--signal=KILL", "--full", task.split(" ")[0]);
    assertThat(sweep.waitFor()).as(Files.readString(folder.resolve("said"))).isZero();
    assertThat(task).endsWith(" short lab 5:00");
    assertThat(folder.resolve("said"))
        .content()
        .contains(
            "Submitted 24 runs",
            "with " + LocalSlurm.MAX_ARRAY_SIZE + " tasks",
            "Retrying",
            "user \"nobody\"")
        .doesNotContain("failed every time");
    assertThat(
            Cli.run("sweep", study, "--out", folder.resolve("local"), "--set", "workload.load=1.1")
                .status())
        .isZero();
    for (String name :
        folder
            .resolve("local")
            .toFile()
            .list((parent, file) -> file.matches(".*\\.(csv|json|svg|pdf|png)"))) {
      assertThat(out.resolve(name)).hasSameBinaryContentAs(folder.resolve("local").resolve(name));
    }
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files)
          .anyMatch(file -> file.toString().endsWith(".csv"))
          .noneMatch(file -> file.endsWith("ran"));
    }
  }

  @Test
  void anInterruptCancelsTheArray(@TempDir Path folder) throws Exception {
    Process sweep =
        sweep(study(folder), folder.resolve("out"), "--runs-per-task", "1", "--throttle", "1");
    String array = runningTask().split("_")[0];
    // Ctrl-C and this signal both run the shutdown hooks, and this one is never ignored in the
    // background.
    sweep.destroy();
    sweep.waitFor();
    assertThat(folder.resolve("said")).content().contains("Cancelled the job array " + array);
    slurm.await("an empty queue", () -> slurm.call("squeue", "--noheader").isEmpty());
    assertThat(slurm.call("scontrol", "show", "job", array)).contains("JobState=CANCELLED");
  }
}
