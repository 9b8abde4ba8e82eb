package org.schedwright.traces;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.HashMap;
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
  private static final JsonFactory JSON = new JsonFactory();

  private JsonRecords() {}

  /**
   * Reads the objects of an array, which is the whole file or lies under the key at its top.
   *
   * @param skipped the key within a record whose value is of no use, or empty
   * @return the values outside that array
   */
  public static Map<String, String> read(
      LogFile file, String key, String skipped, ObjLongConsumer<Map<String, String>> action)
      throws IOException {
    Map<String, String> others = new HashMap<>();
    try (Reader text = file.text();
        JsonParser json = JSON.createParser(text)) {
      try {
        while (json.nextToken() != null) {
          if (json.isExpectedStartArrayToken()) {
            records(json, file, skipped, action);
          } else {
            document(json, key, others, () -> records(json, file, skipped, action));
          }
        }
      } catch (JsonProcessingException e) {
        file.report(BROKEN, json.currentLocation().getLineNr());
      }
    }
    return others;
  }

  private static void document(
      JsonParser json, String key, Map<String, String> others, IORunnable records)
      throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      if (json.nextToken() == JsonToken.START_ARRAY && name.equals(key)) {
        records.run();
      } else {
        flatten(json, name, "", others);
      }
    }
  }

  private static void records(
      JsonParser json, LogFile file, String skipped, ObjLongConsumer<Map<String, String>> action)
      throws IOException {
    while (json.nextToken() != JsonToken.END_ARRAY) {
      long line = json.currentTokenLocation().getLineNr();
      if (json.isExpectedStartObjectToken()) {
        Map<String, String> values = new HashMap<>();
        flatten(json, "", skipped, values);
        action.accept(values, line);
      } else {
        json.skipChildren();
        file.report(ProblemKind.DAMAGED, line);
      }
    }
  }

  /** The values of a line that is one object. None if it is anything else. */
  public static Optional<Map<String, String>> line(String text) {
    try (JsonParser json = JSON.createParser(text)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      Map<String, String> values = new HashMap<>();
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
