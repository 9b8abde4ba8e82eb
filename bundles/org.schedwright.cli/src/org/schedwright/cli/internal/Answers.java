package org.schedwright.cli.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.cli.TextTable;
import org.schedwright.export.Json;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Wording;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.edit.ChangeText;

/** Prints answers. */
final class Answers {
  private Answers() {}

  static String text(Answered one, boolean inFull) {
    Answer answer = one.answer();
    String head =
        one.name()
            + "\n"
            + answer.headline()
            + (one.failed() ? "" : "\n[" + answer.trust().label() + "]");
    Stream<String> findings =
        Stream.of(
            answer.sentences().stream()
                .map(Answer.Sentence::text)
                .collect(Collectors.joining("\n")));
    return Stream.of(
            Stream.of(head, figures(answer)),
            findings,
            answer.actions().stream().map(Answers::action),
            Stream.of(
                section("How sure is this?", answer.grounds()),
                section("What we assumed", answer.caveats())),
            answer.tables().stream()
                .limit(inFull ? 1 : 0)
                .map(table -> TextTable.of(table).toString()))
        .flatMap(some -> some)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }

  private static String figures(Answer answer) {
    var table = new TextTable(3);
    for (KeyFigure figure : answer.figures()) {
      String range = Wording.range(figure);
      table.add(
          "  " + Metrics.longLabel(figure.metric()),
          Wording.values(figure),
          range.isEmpty() ? "" : "(" + range + ")");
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

  static void write(List<Answered> answers, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("answers");
    for (Answered one : answers) {
      json.writeStartObject();
      json.writeStringField("question", one.id());
      json.writeStringField("name", one.name());
      json.writeStringField("headline", one.answer().headline());
      json.writeStringField("trust", one.answer().trust().name().toLowerCase(Locale.ROOT));
      writeFigures(one.answer().figures(), json);
      writeActions(one.answer().actions(), json);
      json.writeStringField("statement", one.answer().statement());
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
