package org.schedwright.ui.internal.session;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks the user for files. An empty answer means that they cancelled. */
public interface FileChooser {
  List<Path> open(String title, boolean several);

  /** The answer ends in one of the extensions, which are given without their dot. */
  Optional<Path> save(String title, String suggestedName, List<String> extensions);

  Optional<Path> folder(String title);
}
