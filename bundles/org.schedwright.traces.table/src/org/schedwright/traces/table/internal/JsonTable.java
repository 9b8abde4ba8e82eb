package org.schedwright.traces.table.internal;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.schedwright.traces.JsonRecords;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.ProblemKind;

/**
 * JSON records: an array of them, alone or under a key, or one on each line.
 *
 * @param key under which the array lies; empty if it is the whole file
 */
record JsonTable(boolean byLines, String key, List<String> names, List<String[]> sample)
    implements Table {
  private static final Pattern ARRAY_OF_RECORDS =
      Pattern.compile("\"([^\"\\\\]{1,80})\"\\s*:\\s*\\[\\s*\\{");
  private static final Pattern ITEM = Pattern.compile("/\\d+(?=/|$)");
  private static final ProblemKind TOO_MANY_KEYS =
      new ProblemKind(
          "too-many-keys",
          "The records have over " + MAX_COLUMNS + " keys. Further ones were not read.");

  static Optional<Table> of(List<String> lines) {
    List<String> filled = lines.stream().filter(line -> !line.isBlank()).toList();
    String first = filled.isEmpty() ? "" : filled.get(0).strip();
    if (!first.startsWith("{") && !first.startsWith("[")) {
      return Optional.empty();
    }
    return of(filled, first);
  }

  private static Optional<Table> of(List<String> filled, String first) {
    List<Map<String, String>> records =
        filled.stream().flatMap(line -> JsonRecords.line(line).stream()).toList();
    Matcher wrapped = ARRAY_OF_RECORDS.matcher(String.join("\n", filled));
    String key = first.startsWith("{") && wrapped.find() ? wrapped.group(1) : "";
    boolean byLines =
        first.startsWith("{")
            && first.length() > 1
            && (key.isEmpty() || filled.size() > 1 && JsonRecords.line(first).isPresent());
    List<Map<String, String>> flat =
        (byLines ? records : JsonRecords.first(filled, key))
            .stream().map(JsonTable::withListsJoined).toList();
    List<String> names =
        flat.stream()
            .flatMap(record -> record.keySet().stream())
            .distinct()
            .limit(MAX_COLUMNS)
            .toList();
    return names.size() < 3
        ? Optional.empty()
        : Optional.of(
            new JsonTable(
                byLines, key, names, flat.stream().map(record -> cells(names, record)).toList()));
  }

  /** A list is one cell, with blanks between its items. */
  private static Map<String, String> withListsJoined(Map<String, String> record) {
    return record.entrySet().stream()
        .collect(
            Collectors.groupingBy(
                entry -> ITEM.matcher(entry.getKey()).replaceAll(""),
                LinkedHashMap::new,
                Collectors.mapping(entry -> entry.getValue().strip(), Collectors.joining(" "))));
  }

  private static String[] cells(List<String> names, Map<String, String> record) {
    return names.stream().map(name -> record.getOrDefault(name, "")).toArray(String[]::new);
  }

  @Override
  public long firstLine() {
    return 1;
  }

  /** A key may first occur in any record. */
  @Override
  public void read(LogFile file, Rows rows) throws IOException {
    Set<String> seen = new LinkedHashSet<>(names);
    ObjLongConsumer<Map<String, String>> take =
        (values, line) -> {
          Map<String, String> record = withListsJoined(values);
          for (String name : record.keySet()) {
            if (seen.size() < MAX_COLUMNS) {
              seen.add(name);
            } else if (!seen.contains(name)) {
              file.report(TOO_MANY_KEYS, line);
              break;
            }
          }
          List<String> all = seen.size() == names.size() ? names : List.copyOf(seen);
          rows.accept(all, cells(all, record), line);
        };
    if (byLines) {
      file.forEachLine(
          (text, line) ->
              JsonRecords.line(text)
                  .ifPresentOrElse(
                      values -> take.accept(values, line),
                      () -> file.report(ProblemKind.DAMAGED, line)));
    } else {
      JsonRecords.read(file, key, "", take);
    }
  }
}
