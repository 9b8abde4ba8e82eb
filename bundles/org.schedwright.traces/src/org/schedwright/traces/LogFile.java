package org.schedwright.traces;

import java.io.IOException;

/** One file of a log, already unpacked. Plug-ins do not implement it. */
public interface LogFile {
  String name();

  /**
   * Opens the file as text. Overlong lines, bad bytes and a cut-off end are reported on the way.
   */
  Lines lines() throws IOException;

  /** Notes a problem at a line, counted from 1. */
  void report(ProblemKind kind, long line);
}
