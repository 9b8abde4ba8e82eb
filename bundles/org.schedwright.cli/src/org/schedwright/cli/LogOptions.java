package org.schedwright.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.traces.LogSource;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files of a log, and how to read them. */
public final class LogOptions {
  @Parameters(
      arity = "1..*",
      paramLabel = "LOG",
      description =
          "The log, plain or as gz, bz2, xz, zip or tar. Several files, or a folder, count as one log.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "ID",
      description = "The importer. By default the format is recognised from the content.")
  private String format = "";

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description =
          "The site's time zone, such as Europe/Berlin. By default the log's own, or else UTC.")
  private String zone = "";

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The text encoding. By default UTF-8.")
  private String encoding = "UTF-8";

  /** Takes the last file off, unless it is the only one. */
  public Optional<Path> takeLast() {
    return files.size() < 2 ? Optional.empty() : Optional.of(files.remove(files.size() - 1));
  }

  public LogSource source(Map<String, String> settings) {
    if (files.stream().anyMatch(StudyFiles::isStudy)) {
      throw new InputException(
          "This command reads a log. For a study, use: schedwright run STUDY --out DIR");
    }
    return new LogSource(
        files.stream().map(file -> file.toAbsolutePath().normalize()).toList(),
        new PluginConfig(format, settings),
        zone,
        encoding);
  }

  /** Fails if writing to the file would spoil the log. */
  public void spare(Path output) {
    new InputFiles(files).spare(output);
  }
}
