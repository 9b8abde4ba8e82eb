package org.schedwright.export;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.jfree.chart.imagemap.ImageMapUtils;
import org.schedwright.model.AtomicFiles;

/** Makes and writes text files. */
public final class Texts {
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF&&[^\\n\\t]]");

  private Texts() {}

  /** In UTF-8, whole or not at all, so that a web server never shows half of it. */
  public static void write(String text, Path file) {
    AtomicFiles.write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }

  /**
   * Fills a Mustache template that lies beside a class. Every value is escaped, and a control
   * character becomes a blank.
   *
   * @param values texts, booleans, and lists and maps of those
   */
  public static String html(Class<?> beside, String template, Map<String, ?> values) {
    try (var reader =
        new InputStreamReader(beside.getResourceAsStream(template), StandardCharsets.UTF_8)) {
      Mustache.Escaper escaper =
          text -> ImageMapUtils.htmlEscape(UNPRINTABLE.matcher(text).replaceAll(" "));
      return Mustache.compiler().withEscaper(escaper).compile(reader).execute(values);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
