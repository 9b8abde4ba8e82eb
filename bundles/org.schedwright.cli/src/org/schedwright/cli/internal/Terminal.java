package org.schedwright.cli.internal;

import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicInteger;
import org.schedwright.export.internal.Json;
import org.schedwright.model.Progress;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.internal.Log;

/** Results go to standard output; warnings and progress go to standard error. */
record Terminal(PrintStream out, PrintStream err, boolean showsProgress) {
  private static final String ERASE_LINE = "\r\u001B[K";

  /** Control characters in users' text must not reach the terminal. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\n]]", "\uFFFD");
  }

  void print(String text) {
    clearProgress();
    out.println(printable(text));
  }

  void json(Json.Body fields) throws IOException {
    clearProgress();
    Json.write(
        out,
        json -> {
          json.writeStartObject();
          fields.writeTo(json);
          json.writeEndObject();
        });
  }

  void warn(String text) {
    error("warning: " + text);
  }

  /** All that was wrong with a log, or assumed about it. */
  void warnOf(Log log) {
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
      warn("The log's times name no zone, and were read as UTC. If they are local, give --zone.");
    }
  }

  void error(String text) {
    clearProgress();
    err.println("schedwright: " + printable(text));
  }

  Progress progress(String task) {
    var shown = new AtomicInteger(-1);
    return !showsProgress
        ? Progress.NONE
        : fraction -> {
          int percent = (int) (100 * fraction);
          if (shown.getAndSet(percent) != percent) {
            err.print(ERASE_LINE + printable(task) + " " + percent + "%");
          }
        };
  }

  private void clearProgress() {
    if (showsProgress) {
      err.print(ERASE_LINE);
    }
  }
}
