package org.schedwright.cli;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.schedwright.export.Json;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.TimeLeft;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Log;

/** Results go to standard output; warnings and progress go to standard error. */
public record Terminal(PrintStream out, PrintStream err, boolean showsProgress) {
  private static final String ERASE_LINE = "\r\u001B[K";

  /** Control characters in users' text must not reach the terminal. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\n]]", "\uFFFD");
  }

  /**
   * In characters, as the launcher or COLUMNS gives it. Output that goes elsewhere has no width.
   */
  public int width() {
    String columns = System.getProperty("schedwright.columns", "");
    return columns.matches("\\d{2,4}") ? Integer.parseInt(columns) : Integer.MAX_VALUE / 2;
  }

  public void print(String text) {
    clearProgress();
    out.println(printable(text));
    out.flush();
  }

  public void json(Json.Body fields) throws IOException {
    clearProgress();
    Json.write(
        out,
        json -> {
          json.writeStartObject();
          fields.writeTo(json);
          json.writeEndObject();
        });
  }

  public void warn(String text) {
    error("warning: " + text);
  }

  /** Says where a file's earlier content went, if it was kept. */
  public void tellKept(Path file, Optional<Path> old) {
    old.ifPresent(place -> error(file + " held something else, which is kept as " + place + "."));
  }

  /** All that was wrong with a log, or assumed about it. */
  public void warnOf(Log log) {
    log.problems()
        .forEach(
            problem ->
                warn(
                    problem.files()
                        + ", "
                        + Unit.count(problem.count(), "line")
                        + " ("
                        + problem.where(3)
                        + "): "
                        + problem.kind().description()));
    if (log.assumesZone()) {
      warn(
          "The log's times name no zone, and were read as UTC. If they are local, give --zone, such as --zone Europe/Berlin.");
    }
  }

  /** It comes after all that was printed before it, also where both streams go to one terminal. */
  public void error(String text) {
    out.flush();
    clearProgress();
    err.println("schedwright: " + printable(text));
  }

  public Progress progress(String task) {
    var shown = new AtomicInteger(-1);
    var left = new TimeLeft();
    return !showsProgress
        ? Progress.NONE
        : left.following(
            fraction -> {
              int percent = (int) (100 * fraction);
              if (shown.getAndSet(percent) != percent) {
                err.print(
                    ERASE_LINE
                        + printable(task)
                        + " "
                        + (left.describe().isEmpty() ? percent + "%" : left.describe()));
              }
            });
  }

  private void clearProgress() {
    if (showsProgress) {
      err.print(ERASE_LINE);
    }
  }
}
