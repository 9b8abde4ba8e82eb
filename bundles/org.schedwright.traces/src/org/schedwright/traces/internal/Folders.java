package org.schedwright.traces.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.schedwright.model.table.Unit;

/** The files of a log that is a folder. */
public final class Folders {
  private static final int MAX_FILES = 100_000;

  private Folders() {}

  /** The file itself, or those in and below a folder by name. Hidden ones do not count. */
  public static List<Path> filesIn(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    Path folder = path.toRealPath();
    try (Stream<Path> found = Files.walk(folder)) {
      List<Path> files =
          found
              .filter(Files::isRegularFile)
              .filter(
                  file ->
                      !FilenameUtils.separatorsToUnix("/" + folder.relativize(file)).contains("/."))
              .limit(MAX_FILES + 1)
              .sorted()
              .toList();
      checkCount(files.size());
      return files;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  static void checkCount(int files) throws IOException {
    if (files > MAX_FILES) {
      throw new IOException(
          "it holds more than " + Unit.count(MAX_FILES) + " files, which is the limit");
    }
  }
}
