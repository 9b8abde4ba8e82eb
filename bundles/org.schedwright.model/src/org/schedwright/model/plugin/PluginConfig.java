package org.schedwright.model.plugin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.schedwright.model.InputException;

/** A plug-in, by id, with the settings that differ from its defaults, as text. */
public record PluginConfig(String id, Map<String, String> settings) {
  public PluginConfig(String id, Map<String, String> settings) {
    this.id = id;
    this.settings = Collections.unmodifiableMap(new TreeMap<>(settings));
  }

  public static PluginConfig of(String id) {
    return new PluginConfig(id, Map.of());
  }

  public PluginConfig with(String key, String value) {
    var changed = new TreeMap<>(settings);
    changed.put(key, value);
    return new PluginConfig(id, changed);
  }

  /** On one line, such as {@code limit; jobs=3; per=user}. */
  public String line() {
    Stream<String> pairs =
        settings.entrySet().stream().map(one -> one.getKey() + "=" + one.getValue());
    return Line.FORMAT.format(Stream.concat(Stream.of(id), pairs).toArray());
  }

  public static PluginConfig ofLine(String line) {
    try (CSVParser parser = CSVParser.parse(line, Line.FORMAT)) {
      CSVRecord cells = parser.getRecords().get(0);
      return new PluginConfig(
          cells.get(0),
          cells.stream()
              .skip(1)
              .map(pair -> pair.split("=", 2))
              .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    } catch (IOException
        | UncheckedIOException
        | IllegalStateException
        | IndexOutOfBoundsException e) {
      throw new InputException(
          "\"" + line + "\" is not of the form \"id; key=value; key=value\".", e);
    }
  }

  /** It is loaded on first use. */
  private static final class Line {
    static final CSVFormat FORMAT = CSVFormat.DEFAULT.builder().setDelimiter("; ").get();
  }
}
