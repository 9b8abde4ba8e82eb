package org.schedwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.tests.Fixtures;

/** The script that collects a site, against stand-ins for Slurm's commands. */
class CollectTest {
  @TempDir Path folder;

  private void command(String name, String body) throws IOException {
    Files.createDirectories(folder.resolve("bin"));
    Files.setPosixFilePermissions(
        Fixtures.write(folder.resolve("bin").resolve(name), "#!/bin/sh\n" + body + "\n"),
        PosixFilePermissions.fromString("rwx------"));
  }

  /** As an ordinary user. Returns all that it prints. */
  private String collect(String database, String sacct) throws IOException {
    command("id", "[ $1 = -u ] && echo 1000 || echo ann");
    command("scontrol", "echo 'ClusterName = c'");
    command("sacctmgr", "[ \"$2\" != config ] || echo '" + database + "'");
    command("squeue", "true");
    command("sacct", sacct);
    var script =
        new ProcessBuilder(
                "sh",
                Fixtures.ROOT
                    .resolve("features/org.schedwright.feature/launchers/unix/schedwright-collect")
                    .toString(),
                folder.resolve("site").toString(),
                "now-60hours")
            .redirectErrorStream(true);
    script
        .environment()
        .merge("PATH", folder.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
    return new String(script.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  @Test
  void aPartOfTheJobsIsNotTakenForAll() throws IOException {
    assertThat(collect("PrivateData = jobs,usage", "echo mine")).contains("PrivateData hides");
    assertThat(folder.resolve("site")).doesNotExist();
  }

  /** As the real sacct does, the stand-in refuses the whole range and still exits with 0. */
  @Test
  void sixtyHoursAreAskedForInThreeDays() throws IOException {
    collect(
        "MaxQueryTimeRange = 1-00:00:00",
        "case \"$*\" in *'--endtime now'*) echo 'sacct: error: Too wide of a date range in query' >&2;; *) echo piece;; esac");
    assertThat(Files.readAllLines(folder.resolve("site/jobs.sacct")))
        .containsExactly("piece", "piece", "piece");
  }
}
