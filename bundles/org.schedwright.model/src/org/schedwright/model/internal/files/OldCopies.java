package org.schedwright.model.internal.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.InputException;

/** Finds the place for what would otherwise be lost. */
public final class OldCopies {
  private OldCopies() {}

  /** Such as "a.old-1.study" for "a.study", from 1 on. */
  public static Stream<Path> names(Path path) {
    String name = String.valueOf(path.getFileName());
    int dot =
        Files.isDirectory(path) || name.lastIndexOf('.') < 1
            ? name.length()
            : name.lastIndexOf('.');
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(
            number ->
                path.resolveSibling(
                    name.substring(0, dot) + ".old-" + number + name.substring(dot)));
  }

  /**
   * Copies a file that other content is about to replace. A script that runs again and again makes
   * no copy twice.
   */
  static Optional<Path> keep(Path file, byte[] replacement) {
    try {
      if (!Files.isRegularFile(file)
          || Files.size(file) == 0
          || Files.size(file) == replacement.length
              && Arrays.equals(Files.readAllBytes(file), replacement)) {
        return Optional.empty();
      }
      for (Iterator<Path> places = names(file).iterator(); ; ) {
        Path place = places.next();
        if (Files.notExists(place, LinkOption.NOFOLLOW_LINKS)) {
          return Optional.of(Files.copy(file, place, StandardCopyOption.COPY_ATTRIBUTES));
        }
        if (Files.isRegularFile(place) && Files.mismatch(file, place) < 0) {
          return Optional.of(place);
        }
      }
    } catch (IOException e) {
      throw InputException.of("keep a copy of", file, e);
    }
  }
}
