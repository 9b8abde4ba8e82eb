package org.schedwright.traces;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.lang3.Strings;

/**
 * Streams the records of a JSON file, each as its values by path, such as "time/limit/number" or
 * "flags/0".
 */
public final class JsonRecords {
  private static final ProblemKind BROKEN =
      new ProblemKind(
          "cut-off", "The JSON is cut off or damaged at this line. What came before was read.");

  /** Python writes a missing number as NaN. */
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  /** Where records are the values of an object, each has its key under this path. */
  public static final String OWN_KEY = "";

  private JsonRecords() {}

  /**
   * Reads the objects of an array that is the whole file, or of the array or object under the key
   * at its top.
   *
   * @param skipped the key within a record whose value is of no use, or empty
   * @return the values outside that array
   */
  public static Map<String, String> read(
      LogFile file, String key, String skipped, ObjLongConsumer<Map<String, String>> action)
      throws IOException {
    try (Reader text = file.text()) {
      return read(text, file::report, key, skipped, action);
    }
  }

  /** The whole records among a file's first lines, which may end anywhere. */
  public static List<Map<String, String>> first(List<String> lines, String key) {
    List<Map<String, String>> records = new ArrayList<>();
    try {
      read(
          new StringReader(String.join("\n", lines)),
          (kind, line) -> {},
          key,
          "",
          (values, line) -> records.add(values));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return records;
  }

  private static Map<String, String> read(
      Reader text,
      ObjLongConsumer<ProblemKind> report,
      String key,
      String skipped,
      ObjLongConsumer<Map<String, String>> action)
      throws IOException {
    Map<String, String> others = new HashMap<>();
    try (JsonParser json = JSON.createParser(text)) {
      try {
        while (json.nextToken() != null) {
          if (json.isExpectedStartArrayToken()) {
            records(json, report, skipped, action);
          } else {
            document(json, key, others, () -> records(json, report, skipped, action));
          }
        }
      } catch (JsonProcessingException e) {
        report.accept(BROKEN, json.currentLocation().getLineNr());
      }
    }
    return others;
  }

  private static void document(
      JsonParser json, String key, Map<String, String> others, IORunnable records)
      throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      if (json.nextToken().isStructStart() && name.equals(key)) {
        records.run();
      } else {
        flatten(json, name, "", others);
      }
    }
  }

  private static void records(
      JsonParser json,
      ObjLongConsumer<ProblemKind> report,
      String skipped,
      ObjLongConsumer<Map<String, String>> action)
      throws IOException {
    while (!json.nextToken().isStructEnd()) {
      Map<String, String> values = new LinkedHashMap<>();
      if (json.hasToken(JsonToken.FIELD_NAME)) {
        values.put(OWN_KEY, json.currentName());
        json.nextToken();
      }
      long line = json.currentTokenLocation().getLineNr();
      if (json.isExpectedStartObjectToken()) {
        flatten(json, "", skipped, values);
        action.accept(values, line);
      } else {
        json.skipChildren();
        report.accept(ProblemKind.DAMAGED, line);
      }
    }
  }

  /** The values of a line that is one object. None if it is anything else. */
  public static Optional<Map<String, String>> line(String text) {
    try (JsonParser json = JSON.createParser(text)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      Map<String, String> values = new LinkedHashMap<>();
      flatten(json, "", "", values);
      return json.nextToken() == null ? Optional.of(values) : Optional.empty();
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  /** The parser limits the depth. A null is left out. */
  private static void flatten(
      JsonParser json, String path, String skipped, Map<String, String> values) throws IOException {
    String prefix = path.isEmpty() ? "" : path + "/";
    if (!skipped.isEmpty() && path.equals(skipped)) {
      json.skipChildren();
    } else if (json.isExpectedStartObjectToken()) {
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        json.nextToken();
        flatten(json, prefix + name, skipped, values);
      }
    } else if (json.isExpectedStartArrayToken()) {
      for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
        flatten(json, prefix + index, skipped, values);
      }
    } else if (!json.hasToken(JsonToken.VALUE_NULL)) {
      values.put(path, json.getText());
    }
  }

  /** Whether the first lines are of a JSON text that has every one of the keys. */
  public static boolean mentions(List<String> lines, String... keys) {
    String text = String.join("\n", lines).stripLeading();
    return (text.startsWith("{") || text.startsWith("["))
        && Arrays.stream(keys).allMatch(key -> Strings.CI.contains(text, '"' + key + '"'));
  }
}
