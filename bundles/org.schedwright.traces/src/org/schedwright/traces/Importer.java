package org.schedwright.traces;

import java.io.IOException;
import java.util.List;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;

/** Reads one format of job log. */
public interface Importer extends Plugin {
  /**
   * How sure it is that a file is in its format, from 0 (not at all) to 1. The surest importer
   * reads the file.
   *
   * @param lines the file's first lines, unpacked
   */
  double confidence(List<String> lines);

  /** Reads every file of the log. A bad record is reported and skipped, never thrown. */
  void read(LogImport log, Settings settings) throws IOException;
}
