package org.schedwright.ui.internal.imports;

import java.util.List;
import java.util.Optional;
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
 */
public record LogReading(
    LogSource source,
    Optional<Importer> importer,
    List<Setting<?>> settings,
    Optional<LoadedLog> loaded,
    String failure) {
  /** Belongs off the UI thread. */
  public static LogReading of(Engine engine, LogSource source, Progress progress) {
    var reader = new LogReader(engine.plugins());
    Optional<Importer> importer = Optional.empty();
    List<Setting<?>> settings = List.of();
    try {
      importer = Optional.of(reader.importer(source));
      settings = reader.settings(source);
      return new LogReading(
          source, importer, settings, Optional.of(engine.log(source, progress)), "");
    } catch (InputException e) {
      return new LogReading(
          source, importer, settings, Optional.empty(), InputException.explain(e));
    }
  }

  /**
   * True if the log lacks the machine's size, or could not be read without an answer from the user.
   */
  public boolean needsReview() {
    return importer.filter(Importer::needsReview).isPresent()
        && loaded.map(read -> read.log().coresGuessed()).orElse(true);
  }

  /** Fails with the reason why there is none. */
  public LoadedLog log() {
    return loaded.orElseThrow(() -> new InputException(failure));
  }
}
