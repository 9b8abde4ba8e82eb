package org.schedwright.traces;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.PluginConfig;

/**
 * Which files make a log, and how to read them.
 *
 * @param importer an empty id means "recognise the format"
 * @param zone empty to take the log's own, or else UTC
 */
public record LogSource(List<Path> files, PluginConfig importer, String zone, String encoding) {

  public static LogSource of(List<Path> files) {
    return new LogSource(files, PluginConfig.of(""), "", "UTF-8");
  }

  /** The same files, with one setting of the importer changed. */
  public LogSource with(String key, String value) {
    return new LogSource(files, importer.with(key, value), zone, encoding);
  }

  /** The same files in that time zone. */
  public LogSource in(String otherZone) {
    return new LogSource(files, importer, otherZone, encoding);
  }

  public Charset charset() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new InputException(
          "\"" + encoding + "\" is not an encoding. Try UTF-8, UTF-16 or windows-1252.", e);
    }
  }

  public Optional<ZoneId> chosenZone() {
    try {
      return zone.isEmpty() ? Optional.empty() : Optional.of(ZoneId.of(zone));
    } catch (DateTimeException e) {
      throw new InputException(
          "\"" + zone + "\" is not a time zone. Write it as UTC, Europe/Berlin or +02:00.", e);
    }
  }
}
