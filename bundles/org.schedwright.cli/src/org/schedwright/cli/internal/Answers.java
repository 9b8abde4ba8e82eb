package org.schedwright.cli.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.cli.TextTable;
import org.schedwright.export.Json;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Tile;
import org.schedwright.study.internal.edit.ChangeText;

/** Prints answers. */
final class Answers {
  private Answers() {}

  /** In the order of the window. Commands and tables are never wrapped. */
  static String text(Answered one, boolean inFull, int width) {
    Answer answer = one.answer();
    String head =
        one.name()
            + "\n"
            + wrapped("", answer.headline(), width)
            + (one.failed() ? "" : "\n[" + answer.trust().label() + "]");
    Stream<String> findings =
        answer.findings().stream()
            .map(
                finding ->
                    finding(answer.findings().indexOf(finding) + 1, finding.answer(), width));
    return Stream.of(
            Stream.of(head, answer.findings().isEmpty() ? figures(answer) : ""),
            findings,
            Stream.of(sentences("", answer, width)),
            answer.actions().stream()
                .filter(
                    action ->
                        answer.findings().isEmpty()
                            || !answer.findings().get(0).answer().actions().contains(action))
                .map(Answers::action),
            Stream.of(
                prose("How sure is this?", answer.grounds(), width),
                prose("What we assumed", answer.caveats(), width)),
            answer.tables().stream()
                .limit(inFull ? 1 : 0)
                .map(table -> TextTable.of(table).toString()))
        .flatMap(some -> some)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }

  private static String wrapped(String indent, String text, int width) {
    return indent
        + WordUtils.wrap(text, width - indent.length(), "\n" + " ".repeat(indent.length()), false);
  }

  private static String sentences(String indent, Answer answer, int width) {
    return answer.sentences().stream()
        .map(sentence -> wrapped(indent, sentence.text(), width))
        .collect(Collectors.joining("\n"));
  }

  private static String finding(int rank, Answer finding, int width) {
    return Stream.concat(
            Stream.of(
                wrapped(
                    rank + ". ", finding.headline() + " [" + finding.trust().label() + "]", width),
                figures(finding),
                sentences("  ", finding, width)),
            finding.actions().stream().map(Answers::action))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  private static String prose(String heading, List<String> paragraphs, int width) {
    return section(
        heading, paragraphs.stream().map(text -> wrapped("  ", text, width).strip()).toList());
  }

  private static String figures(Answer answer) {
    var table = new TextTable(3);
    for (KeyFigure figure : answer.figures()) {
      Tile tile = Tile.of(figure);
      table.add(
          "  " + tile.label(),
          tile.value(),
          tile.detail().isEmpty() ? "" : "(" + tile.detail() + ")");
    }
    return table.toString();
  }

  private static String section(String heading, List<String> lines) {
    return lines.isEmpty() ? "" : heading + "\n  " + String.join("\n  ", lines);
  }

  private static String action(Answer.Action action) {
    var text = new ChangeText(action.commands());
    return Stream.of(section(action.what(), text.commands()), section("To undo that", text.undo()))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  private static void strings(String key, Map<String, String> values, JsonGenerator json)
      throws IOException {
    json.writeObjectFieldStart(key);
    for (Map.Entry<String, String> value : values.entrySet()) {
      json.writeStringField(value.getKey(), value.getValue());
    }
    json.writeEndObject();
  }

  /** Durations are seconds. */
  private static void writeFigures(List<KeyFigure> figures, JsonGenerator json) throws IOException {
    TableOf<KeyFigure> table =
        new TableOf<>(figures)
            .text(new Field("name", "", Unit.TEXT, ""), figure -> figure.metric().id());
    BiConsumer<String, ToDoubleFunction<KeyFigure>> column =
        (key, value) ->
            table.number(
                new Field(key, "", Unit.NUMBER, ""),
                figure ->
                    value.applyAsDouble(figure)
                        / (figure.metric().field().unit() == Unit.DURATION ? Durations.SECOND : 1));
    column.accept("before", KeyFigure::before);
    column.accept("after", KeyFigure::after);
    column.accept("low", KeyFigure::low);
    column.accept("high", KeyFigure::high);
    json.writeFieldName("figures");
    Json.rows(table.build("", LogClock.UNDATED), json);
  }

  private static void writeActions(List<Answer.Action> actions, JsonGenerator json)
      throws IOException {
    json.writeArrayFieldStart("actions");
    for (Answer.Action action : actions) {
      var text = new ChangeText(action.commands());
      json.writeStartObject();
      json.writeStringField("what", action.what());
      strings("set", action.set(), json);
      Json.strings("commands", text.commands(), json);
      Json.strings("undo", text.undo(), json);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeGist(Answer answer, JsonGenerator json) throws IOException {
    json.writeStringField("headline", answer.headline());
    json.writeStringField("trust", answer.trust().name().toLowerCase(Locale.ROOT));
    writeFigures(answer.figures(), json);
    writeActions(answer.actions(), json);
    json.writeStringField("statement", answer.statement());
  }

  private static void writeValue(Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(String.valueOf(entry.getKey()));
        writeValue(Objects.requireNonNull(entry.getValue()), json);
      }
      json.writeEndObject();
    } else if (value instanceof List<?> list) {
      json.writeStartArray();
      for (Object item : list) {
        writeValue(Objects.requireNonNull(item), json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }

  static void write(List<Answered> answers, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("answers");
    for (Answered one : answers) {
      json.writeStartObject();
      json.writeStringField("question", one.id());
      json.writeStringField("name", one.name());
      writeGist(one.answer(), json);
      json.writeArrayFieldStart("findings");
      for (Answer.Finding finding : one.answer().findings()) {
        json.writeStartObject();
        json.writeStringField("kind", finding.kind());
        writeGist(finding.answer(), json);
        json.writeEndObject();
      }
      json.writeEndArray();
      for (Map.Entry<String, Map<String, Object>> fact : one.answer().facts().entrySet()) {
        json.writeFieldName(fact.getKey());
        writeValue(fact.getValue(), json);
      }
      json.writeBooleanField("answered", !one.failed());
      Json.strings("caveats", one.answer().caveats(), json);
      strings("inputs", one.inputs(), json);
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
