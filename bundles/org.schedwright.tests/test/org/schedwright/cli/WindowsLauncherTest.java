package org.schedwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.study.internal.sweep.LocalSlurm;
import org.schedwright.tests.Fixtures;

/** Runs schedwright.cmd under Wine, with stand-ins for Java that note their arguments. */
class WindowsLauncherTest {
  private static final Path WINE = Path.of("/usr/bin/wine");

  @TempDir Path folder;

  private String launch(String arguments) throws IOException, InterruptedException {
    var command =
        new ProcessBuilder(WINE.toString(), "cmd", "/c", "schedwright.cmd " + arguments)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    command
        .environment()
        .putAll(Map.of("WINEDEBUG", "-all", "WINEPREFIX", folder.resolve(".wine").toString()));
    Process process = command.start();
    String said = LocalSlurm.output(process);
    assertThat(process.waitFor()).as(said).isZero();
    return said;
  }

  @Test
  void aCommandComesBeforeAFolderOfItsNameAndEveryFileIsPassedOn()
      throws IOException, InterruptedException {
    assumeTrue(Files.isExecutable(WINE), "Wine is not installed");
    String script =
        Files.readString(
            Fixtures.ROOT.resolve(
                "features/org.schedwright.feature/launchers/windows/schedwright.cmd"));
    Fixtures.write(
        folder.resolve("schedwright.cmd"),
        script.replace("start \"\" javaw", "echo window").replace("\njava ", "\necho command "));
    Files.createDirectory(folder.resolve("run"));
    Stream.of("a.log", "b.conf").forEach(name -> Fixtures.write(folder.resolve(name), ""));
    assertThat(launch("run s.study")).containsPattern("command .*Main run s.study");
    assertThat(launch("a.log b.conf"))
        .containsPattern("window .*schedwright.open=.*a.log\\|.*b.conf\"");
  }
}
