package org.schedwright.ui.internal.imports;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.LoadedLog;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.internal.LogReader;

/**
 * One try at reading a log: the log, or why there is none.
 *
 * @param importer the one that was chosen or recognised, if any
 * @param settings the importer's, as a form offers them for these files
 * @param firstRows of a log that cannot be read
 */
public record LogReading(
    LogSource source,
    Optional<Importer> importer,
    List<Setting<?>> settings,
    Optional<LoadedLog> loaded,
    String failure,
    List<List<String>> firstRows) {
  private static final int ROWS = 30;

  /** Belongs off the UI thread. */
  public static LogReading of(Engine engine, LogSource source, Progress progress) {
    var reader = new LogReader(engine.plugins());
    Optional<Importer> importer = Optional.empty();
    List<Setting<?>> settings = List.of();
    Supplier<List<List<String>>> rows = List::of;
    try {
      importer = Optional.of(reader.importer(source));
      settings = reader.settings(source);
      rows = () -> reader.firstRows(source, ROWS);
      return new LogReading(
          source, importer, settings, Optional.of(engine.log(source, progress)), "", List.of());
    } catch (InputException e) {
      return new LogReading(
          source, importer, settings, Optional.empty(), InputException.explain(e), rows.get());
    }
  }

  /** True if its format is known, and it could not be read without an answer from the user. */
  public boolean needsReview() {
    return importer.isPresent() && loaded.isEmpty();
  }

  /** Fails with the reason why there is none. */
  public LoadedLog log() {
    return loaded.orElseThrow(() -> new InputException(failure));
  }
}
