package org.schedwright.study.internal.sweep;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.schedwright.model.internal.files.StudyFiles;

/** The output folder of {@code sweep}: the study as it was run, beside its runs. */
public final class SweepFolder {
  public static final String STUDY = "sweep" + StudyFiles.EXTENSION;

  private SweepFolder() {}

  /** The study of such a folder. Any other path stays as it is. */
  public static Path studyOr(Path path) {
    return Files.isRegularFile(path.resolve(STUDY)) ? path.resolve(STUDY) : path;
  }

  /** The folder, if the study is that of one. */
  public static Optional<Path> of(Path study) {
    return study.endsWith(STUDY)
        ? Optional.of(study.toAbsolutePath().resolveSibling(""))
        : Optional.empty();
  }
}
