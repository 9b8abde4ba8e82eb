package org.schedwright.export.internal;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.schedwright.model.InputException;

/** File names: formats by extension, and safe names from users' text. */
public final class FileNames {
  private FileNames() {}

  public static <F> F format(Path file, F[] formats, Function<F, String> extension) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Arrays.stream(formats)
        .filter(format -> name.endsWith("." + extension.apply(format)))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    file
                        + " must end in one of "
                        + Arrays.stream(formats)
                            .map(format -> "." + extension.apply(format))
                            .collect(Collectors.joining(", "))
                        + "."));
  }

  /** Letters, digits, plus signs and hyphens only, so that it can name no other folder. */
  public static String slug(String text) {
    String slug =
        text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9+]+", "-").replaceAll("^-|-$", "");
    return slug.isEmpty() ? "unnamed" : slug.substring(0, Math.min(60, slug.length()));
  }

  /** Numbered from 1, since two names may have one slug. */
  public static String numbered(int index, String text) {
    return index + 1 + "-" + slug(text);
  }
}
