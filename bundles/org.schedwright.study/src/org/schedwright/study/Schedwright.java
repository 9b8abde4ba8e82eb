package org.schedwright.study;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.internal.SiteReader;

/** The way in for a Java program. It keeps recent logs, so that studies on one log read it once. */
public final class Schedwright {
  private final Engine engine;

  /** With the plug-ins on the class path. */
  public Schedwright() {
    this(Plugins.load(List.of(Schedwright.class.getClassLoader())));
  }

  public Schedwright(Plugins plugins) {
    engine = new Engine(plugins);
  }

  public Plugins plugins() {
    return engine.plugins();
  }

  public Log read(LogSource source, Progress progress) {
    return engine.log(new SiteReader(plugins()).logsOf(source), progress).log();
  }

  /** On a log in any known format, and the machine that it states. It has no scenario yet. */
  public Study newStudy(Path... files) {
    return newStudy(
        LogSource.of(Stream.of(files).map(file -> file.toAbsolutePath().normalize()).toList()),
        Progress.NONE);
  }

  public Study newStudy(LogSource source, Progress progress) {
    LogSource logs = new SiteReader(plugins()).logsOf(source);
    return new OpenStudy(engine, Studies.empty(logs, engine.log(logs, progress)), List.of());
  }

  public Study open(Path file) {
    return new OpenStudy(engine, StudyFiles.read(file), List.of(file));
  }
}
