package org.schedwright.traces;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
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

  /**
   * The share of the lines that pass a test, among the first hundred that are neither blank nor #
   * comments.
   */
  static double share(List<String> lines, Predicate<String> test) {
    return lines.stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .limit(100)
        .mapToDouble(line -> test.test(line) ? 1 : 0)
        .average()
        .orElse(0);
  }

  /** The confidence for a format whose lines are unmistakable, so that one is enough. */
  static double ifAnyLine(List<String> lines, Predicate<String> test) {
    double share = share(lines, test);
    return share == 0 ? 0 : 0.65 + 0.35 * share;
  }

  /** The settings as a form offers them for a file, such as with its columns as choices. */
  default List<Setting<?>> settingsFor(List<String> lines) {
    return settings();
  }

  /**
   * The file's first lines as it parts them into cells, for a preview of a log that it cannot read.
   */
  default List<List<String>> cells(List<String> lines) {
    return lines.stream().map(List::of).toList();
  }

  /**
   * True for a listing of the jobs that are in the queue at one moment. It may be empty, and what
   * it says is running does run.
   */
  default boolean isListing() {
    return false;
  }

  /** Reads every file of the log. A bad record is reported and skipped, never thrown. */
  void read(LogImport log, Settings settings) throws IOException;
}
