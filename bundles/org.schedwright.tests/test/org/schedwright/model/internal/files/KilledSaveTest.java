package org.schedwright.model.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.AtomicFiles;

class KilledSaveTest {
  /** Writes a megabyte of a file, says so, and waits to be killed. */
  static final class Saver {
    private Saver() {}

    public static void main(String[] args) {
      AtomicFiles.write(
          Path.of(args[0]),
          out -> {
            out.write(new byte[1 << 20]);
            System.out.println("halfway");
            System.in.read();
          });
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theOldFileSurvivesAndARequestToEndLeavesNoDraft(boolean outright, @TempDir Path folder)
      throws IOException, InterruptedException {
    Path file = Files.writeString(folder.resolve("my.csv"), "old");
    Process saver =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-cp",
                System.getProperty("java.class.path"),
                Saver.class.getName(),
                file.toString())
            .start();
    assertThat(saver.inputReader().readLine()).isEqualTo("halfway");
    // Through the handle, which leaves its input open until it is dead.
    assertThat(outright ? saver.toHandle().destroyForcibly() : saver.toHandle().destroy()).isTrue();
    assertThat(saver.waitFor()).isNotZero();
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).hasSize(outright ? 2 : 1);
  }
}
