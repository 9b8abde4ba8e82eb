package org.schedwright.cli.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.cli.TextTable;
import org.schedwright.export.Json;
import org.schedwright.model.table.DataTable;
import org.schedwright.study.Answer;
import org.schedwright.study.internal.ask.Answered;

/** Prints answers. */
final class Answers {
  private Answers() {}

  static String text(Answered one, boolean withTables) {
    Answer answer = one.answer();
    return Stream.of(
            Stream.of(one.name() + "\n" + answer.statement()),
            answer.caveats().stream(),
            answer.tables().stream()
                .limit(withTables ? 1 : 0)
                .map(table -> TextTable.of(table).toString()))
        .flatMap(some -> some)
        .collect(Collectors.joining("\n\n"));
  }

  static void write(List<Answered> answers, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("answers");
    for (Answered one : answers) {
      json.writeStartObject();
      json.writeStringField("question", one.id());
      json.writeStringField("name", one.name());
      json.writeStringField("statement", one.answer().statement());
      json.writeBooleanField("answered", !one.failed());
      Json.strings("caveats", one.answer().caveats(), json);
      json.writeObjectFieldStart("inputs");
      for (Map.Entry<String, String> input : one.inputs().entrySet()) {
        json.writeStringField(input.getKey(), input.getValue());
      }
      json.writeEndObject();
      json.writeArrayFieldStart("tables");
      for (DataTable table : one.answer().tables()) {
        json.writeStartObject();
        json.writeStringField("title", table.title());
        json.writeFieldName("rows");
        Json.rows(table, json);
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
