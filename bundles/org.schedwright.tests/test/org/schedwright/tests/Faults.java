package org.schedwright.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs a command on the small inputs that stand for a kind of fault. */
public final class Faults {
  private Faults() {}

  /**
   * Each word of the line that names a file in the folder, alone or as a setting's value, becomes
   * its path.
   */
  public static Cli run(String folder, String line, Object... more) {
    Stream<Object> words =
        Stream.of(line.split(" "))
            .map(
                word -> {
                  int value = word.indexOf('=') + 1;
                  Path file = Fixtures.fault(folder).resolve(word.substring(value));
                  return value < word.length() && Files.exists(file)
                      ? word.substring(0, value) + file
                      : word;
                });
    return Cli.run(Stream.concat(words, Stream.of(more)).toArray());
  }

  /** One figure of the first scenario. */
  public static double figure(String folder, String line, String metric, Object... more)
      throws IOException {
    return Double.parseDouble(
        run(folder, line + " --json", more).json().get("/scenarios/0/" + metric));
  }

  /** A copy of an input with one text replaced. */
  public static Path changed(String path, String text, String replacement, Path folder)
      throws IOException {
    String original = Files.readString(Fixtures.fault(path));
    assertThat(original).contains(text);
    return Fixtures.write(
        folder.resolve(Fixtures.fault(path).getFileName()), original.replace(text, replacement));
  }
}
