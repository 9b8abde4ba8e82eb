package org.schedwright.traces;

import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/** One file of a log, already unpacked. Plug-ins do not implement it. */
public interface LogFile {
  String name();

  /**
   * Opens the file as text. Overlong lines, bad bytes and a cut-off end are reported on the way.
   */
  Lines lines() throws IOException;

  /** The first lines, as {@link Importer#confidence} gets them. */
  List<String> head();

  /** Opens the file as one text, for a format that is not made of lines. */
  Reader text() throws IOException;

  /** Hands over each line that is not blank, with its number. */
  default void forEachLine(ObjLongConsumer<String> action) throws IOException {
    try (Lines lines = lines()) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (!line.isBlank()) {
          action.accept(line, lines.number());
        }
      }
    }
  }

  /**
   * The file that this one names, as in an include. One file is always the same object. Only a
   * site's files have any.
   */
  default Optional<LogFile> named(String path) {
    return Optional.empty();
  }

  /** Notes a problem at a line, counted from 1. */
  void report(ProblemKind kind, long line);
}
