package org.schedwright.traces;

import java.nio.file.Path;
import java.util.List;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.internal.OpenFile;

/**
 * A file that is read beside a log, such as a series of prices. It may be packed, a workbook or
 * Parquet, as a log may.
 */
public final class SideFile implements AutoCloseable {
  private final OpenFile open;

  public SideFile(Path path) {
    open = new OpenFile(path);
  }

  public LogFile content() {
    return open.file();
  }

  /** A sentence for each kind of problem that was reported in it. */
  public List<String> remarks() {
    return open.problems()
        .map(
            problem ->
                "In "
                    + problem.files()
                    + ", "
                    + Unit.count(problem.count(), "line")
                    + " ("
                    + problem.where(3)
                    + "): "
                    + problem.kind().description())
        .toList();
  }

  @Override
  public void close() {
    open.close();
  }
}
