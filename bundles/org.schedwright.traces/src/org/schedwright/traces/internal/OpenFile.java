package org.schedwright.traces.internal;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.Problem;

/** One file in UTF-8, or the only one in an archive. */
public final class OpenFile implements AutoCloseable {
  private final Members members = new Members(Progress.NONE);
  private final ReportedFile file;

  public OpenFile(Path path) {
    try {
      List<Member> found = members.in(path);
      if (found.size() != 1) {
        throw new InputException(
            path + " holds " + Unit.count(found.size(), "file") + ". Give a single one.");
      }
      file = new ReportedFile(found.get(0), StandardCharsets.UTF_8, Progress.NONE);
      requireText(file);
    } catch (InputException e) {
      members.close();
      throw e;
    }
  }

  /** For the files that have no setting for their encoding. */
  static void requireText(LogFile file) {
    if (file.head().stream().limit(1).anyMatch(line -> line.indexOf(0) >= 0)) {
      throw new InputException(
          file.name() + " is not UTF-8 text, and may be UTF-16. Save it as UTF-8.");
    }
  }

  public LogFile file() {
    return file;
  }

  public Stream<Problem> problems() {
    return file.problems();
  }

  @Override
  public void close() {
    members.close();
  }
}
