package org.schedwright.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.schedwright.export.internal.Cells;
import org.schedwright.model.table.DataTable;

/** Writes JSON, in UTF-8 and indented. */
public final class Json {
  /** Writes one value. */
  @FunctionalInterface
  public interface Body {
    void writeTo(JsonGenerator json) throws IOException;
  }

  private Json() {}

  /** Leaves the stream open. */
  public static void write(OutputStream out, Body body) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      body.writeTo(json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).useDefaultPrettyPrinter());
      json.writeRaw('\n');
    }
  }

  /** An array with an object per row. A missing value is null. */
  public static void rows(DataTable table, JsonGenerator json) throws IOException {
    List<Cells.Cell> cells = Cells.of(table);
    json.writeStartArray();
    for (int row = 0; row < table.size(); row++) {
      json.writeStartObject();
      for (Cells.Cell cell : cells) {
        String value = cell.value().apply(row);
        json.writeFieldName(cell.key());
        if (value.isEmpty()) {
          json.writeNull();
        } else if (cell.isText()) {
          json.writeString(value);
        } else {
          json.writeNumber(value);
        }
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  public static void strings(String key, List<String> values, JsonGenerator json)
      throws IOException {
    json.writeFieldName(key);
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }
}
