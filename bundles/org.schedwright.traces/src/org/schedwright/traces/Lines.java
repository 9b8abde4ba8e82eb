package org.schedwright.traces;

import java.io.Closeable;
import java.io.IOException;
import org.eclipse.jdt.annotation.Nullable;

/** The lines of a log file, without their line ends. Plug-ins do not implement it. */
public interface Lines extends Closeable {
  /** The next line, or null after the last. */
  @Nullable
  String next() throws IOException;

  /** The number of the line that {@link #next} gave last, counted from 1. */
  long number();
}
