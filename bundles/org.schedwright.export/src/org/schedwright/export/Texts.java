package org.schedwright.export;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.schedwright.model.internal.files.AtomicFiles;

/** Writes text files. */
public final class Texts {
  private Texts() {}

  /** In UTF-8, whole or not at all, so that a web server never shows half of it. */
  public static void write(String text, Path file) {
    AtomicFiles.write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }
}
