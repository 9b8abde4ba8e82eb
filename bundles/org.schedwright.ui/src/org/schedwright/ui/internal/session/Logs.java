package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.model.Progress;
import org.schedwright.model.study.SourceFile;
import org.schedwright.model.study.Workload;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.LoadedLog;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import org.schedwright.ui.Tasks;

/** Reads the study's logs, and notices one that has moved or changed. */
public final class Logs {
  public final Signal changed = new Signal();

  /**
   * What reading a workload's files gave: a log, or else the files that are missing, or else a
   * failure.
   */
  private record Reading(Optional<LoadedLog> log, List<Path> missing) {}

  /** A file that is not what the study expects. */
  public record Trouble(SourceFile file, boolean missing) {
    public String message() {
      return "The log "
          + file.getPath()
          + (missing
              ? " is missing. It may have been moved."
              : " has changed since the study was saved, so the results may differ.");
    }
  }

  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Map<LogSource, Optional<Reading>> readings = new HashMap<>();

  @Inject
  public Logs(Tasks tasks, Prompts prompts, StudyDocument document) {
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    document.changed.listen(this::follow);
    document.closing.listen(readings::clear);
    document.reloaded.listen(
        () -> {
          readings.clear();
          follow();
        });
  }

  private void follow() {
    List<LogSource> sources =
        document.study().getWorkloads().stream().map(Studies::source).toList();
    readings.keySet().retainAll(sources);
    Engine engine = document.engine();
    for (LogSource source : sources) {
      if (readings.putIfAbsent(source, Optional.empty()) == null) {
        // A failure to read shows as the problem of each scenario on the log.
        tasks.run(
            "",
            progress -> read(engine, source, progress),
            reading -> arrived(engine, source, reading),
            failure -> arrived(engine, source, new Reading(Optional.empty(), List.of())));
      }
    }
    changed.fire();
  }

  private static Reading read(Engine engine, LogSource source, Progress progress) {
    List<Path> missing = source.files().stream().filter(Files::notExists).toList();
    return new Reading(
        missing.isEmpty() ? Optional.of(engine.log(source, progress)) : Optional.empty(), missing);
  }

  private void arrived(Engine engine, LogSource source, Reading reading) {
    if (engine == document.engine() && readings.replace(source, Optional.of(reading)) != null) {
      changed.fire();
      troubles().stream()
          .filter(trouble -> source.files().contains(Path.of(trouble.file.getPath())))
          .findFirst()
          .ifPresent(trouble -> tasks.post(() -> ask(trouble)));
    }
  }

  private Optional<Reading> reading(Workload workload) {
    return readings.getOrDefault(Studies.source(workload), Optional.empty());
  }

  public Optional<Log> log(Workload workload) {
    return reading(workload).flatMap(Reading::log).map(LoadedLog::log);
  }

  public List<Trouble> troubles() {
    List<Trouble> troubles = new ArrayList<>();
    for (Workload workload : document.study().getWorkloads()) {
      reading(workload)
          .ifPresent(
              reading ->
                  workload
                      .getFiles()
                      .forEach(
                          file -> {
                            boolean missing = reading.missing.contains(Path.of(file.getPath()));
                            if (missing
                                || reading.log.filter(log -> log.differsFrom(file)).isPresent()) {
                              troubles.add(new Trouble(file, missing));
                            }
                          }));
    }
    return troubles;
  }

  /** Says what is wrong, and offers to mend it. */
  public void ask(Trouble trouble) {
    String[] choices =
        trouble.missing
            ? new String[] {"Locate…", "Not Now"}
            : new String[] {"Locate…", "Use It as It Is", "Not Now"};
    int answer =
        prompts.ask(
            trouble.missing ? "Log Not Found" : "Log Has Changed", trouble.message(), choices);
    if (answer == 0) {
      locate(trouble.file);
    } else if (answer == 1 && !trouble.missing) {
      reading((Workload) trouble.file.eContainer())
          .flatMap(Reading::log)
          .map(log -> log.checksums().get(Path.of(trouble.file.getPath())))
          .ifPresent(
              checksum ->
                  document.edit(
                      "Accept the changed log", () -> trouble.file.setChecksum(checksum)));
    }
  }

  /** The checksum stays, so another file than the original is noticed. */
  public void locate(SourceFile file) {
    prompts.chooser().open("Locate " + Path.of(file.getPath()).getFileName(), false).stream()
        .findFirst()
        .ifPresent(
            found ->
                document.edit(
                    "Locate the log",
                    () -> file.setPath(found.toAbsolutePath().normalize().toString())));
  }
}
