package org.schedwright.traces.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Unit;

/**
 * Which files make a log, and how to read them.
 *
 * @param importer an empty id means "recognise the format"
 * @param zone empty to take the log's own, or else UTC
 */
public record LogSource(List<Path> files, PluginConfig importer, String zone, String encoding) {
  private static final int MAX_FILES = 100_000;

  public static LogSource of(List<Path> files) {
    return new LogSource(files, PluginConfig.of(""), "", "UTF-8");
  }

  /** The same files, with one setting of the importer changed. */
  public LogSource with(String key, String value) {
    return new LogSource(files, importer.with(key, value), zone, encoding);
  }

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

  Charset charset() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new InputException(
          "\"" + encoding + "\" is not an encoding. Try UTF-8, UTF-16 or windows-1252.", e);
    }
  }

  Optional<ZoneId> chosenZone() {
    try {
      return zone.isEmpty() ? Optional.empty() : Optional.of(ZoneId.of(zone));
    } catch (DateTimeException e) {
      throw new InputException(
          "\"" + zone + "\" is not a time zone. Write it as UTC, Europe/Berlin or +02:00.", e);
    }
  }
}
