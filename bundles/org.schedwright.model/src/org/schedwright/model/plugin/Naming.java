package org.schedwright.model.plugin;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.schedwright.model.table.Field;

/** Declares which parts of a text are names, so that a disguise can replace them. */
@FunctionalInterface
public interface Naming {
  /**
   * For whatever declares nothing: any word may be a name, unless it is one of the product's own.
   */
  Naming ANY_WORD = (text, aliases) -> aliases.words(text);

  /** For a text that is read as a date, a zone or the like, and so cannot hold a name. */
  Naming NONE = (text, aliases) -> text;

  /** For a text that changes no result. It is left out. */
  Naming REMARK = (text, aliases) -> "";

  /** For a text that the product wrote from the log, or checks against its own lists. */
  Naming KNOWN_NAMES = (text, aliases) -> aliases.knownNames(text);

  /** The text with an alias in place of each name. It is never called for an empty text. */
  String disguise(String text, Aliases aliases);

  /** One value, as this column of a log has it. */
  static Naming like(Field column) {
    return (text, aliases) -> aliases.of(column, text);
  }

  /** Names from any of these columns, with commas between them. */
  static Naming listOf(Field... columns) {
    return (text, aliases) ->
        Setting.names(text).stream()
            .flatMap(name -> aliases.among(List.of(columns), name).stream())
            .distinct()
            .collect(Collectors.joining(", "));
  }

  /** A formula, whose names are in quotes. Each is from the column that it is compared with. */
  static Naming formula(List<Field> variables) {
    Pattern quoted =
        Pattern.compile("(?:(\\w+)\\s*[=!<>]+\\s*)?([\"'])(.+?)\\2(?:\\s*[=!<>]+\\s*(\\w+))?");
    return (text, aliases) ->
        quoted
            .matcher(numberParts(text))
            .replaceAll(
                match -> {
                  String before = numberParts(text).substring(0, match.start(2));
                  if (before.matches("(?is).*column\\s*\\(\\s*")) {
                    return Matcher.quoteReplacement(match.group());
                  }
                  List<Field> columns =
                      variables.stream()
                          .filter(
                              field ->
                                  field.id().equals(match.group(1))
                                      || field.id().equals(match.group(4)))
                          .toList();
                  String alias =
                      aliases.among(columns.isEmpty() ? variables : columns, match.group(3)).get(0);
                  return Matcher.quoteReplacement(
                      before.substring(match.start())
                          + match.group(2)
                          + alias
                          + match.group().substring(match.end(3) - match.start()));
                });
  }

  /** What a formula's parts are called is its author's choice, and may be a name. */
  private static String numberParts(String formula) {
    List<String> names =
        Pattern.compile("(?:^|;)\\s*(\\p{L}[\\p{L}\\d_]*)\\s*=(?=[^;]*;)")
            .matcher(formula)
            .results()
            .map(match -> match.group(1).toLowerCase(Locale.ROOT))
            .toList();
    return Pattern.compile("\"[^\"]*\"|'[^']*'|\\p{L}[\\p{L}\\d_]*+(?!\\()")
        .matcher(formula)
        .replaceAll(
            word -> {
              int place = names.indexOf(word.group().toLowerCase(Locale.ROOT));
              return place < 0 ? Matcher.quoteReplacement(word.group()) : "part" + (place + 1);
            });
  }
}
