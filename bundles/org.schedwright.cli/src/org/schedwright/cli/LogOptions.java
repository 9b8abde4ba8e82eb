package org.schedwright.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.traces.LogSource;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The files of a log, and how to read them. */
public final class LogOptions {
  @Parameters(
      arity = "1..*",
      paramLabel = "LOG",
      description =
          "The log, plain or as gz, bz2, xz, zst, zip or tar. Several files, or a folder, count as one log.")
  private List<Path> files = new ArrayList<>();

  @Mixin private final ReadOptions reading = new ReadOptions();

  /** Takes the last file off, unless it is the only one. */
  public Optional<Path> takeLast() {
    return files.size() < 2 ? Optional.empty() : Optional.of(files.remove(files.size() - 1));
  }

  public LogSource source(Map<String, String> settings) {
    if (files.stream().anyMatch(StudyFiles::isStudy)) {
      throw new InputException(
          "This command reads a log. For a study, use: schedwright run STUDY --out DIR");
    }
    return reading.source(files, settings);
  }

  /** Fails if writing to the file would spoil the log. */
  public void spare(Path output) {
    new InputFiles(files).spare(output);
  }
}
