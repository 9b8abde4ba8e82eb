package org.schedwright.study;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.charts.Figure;
import org.schedwright.model.table.DataTable;

/** Two or three sentences with the figures, and what shows them. */
public record Answer(
    List<Sentence> sentences,
    List<Exhibit> charts,
    List<DataTable> tables,
    List<String> caveats,
    List<Download> downloads) {
  /**
   * Where a click on a figure goes.
   *
   * @param view its label
   * @param change makes the scenario to show there. One with no name edits the site's own.
   * @param job the key of the job to select, in the record if there is one
   */
  public record Lead(String view, Change change, OptionalLong job) {
    public static Lead to(String view) {
      return to(view, Change.NONE);
    }

    public static Lead to(String view, Change change) {
      return new Lead(view, change, OptionalLong.empty());
    }
  }

  /** Its figures lead to the view behind them. */
  public record Sentence(String text, Lead lead) {}

  /** A chart, with a caption that says what it shows. Each call draws it anew. */
  public record Exhibit(String caption, Supplier<Figure> figure) {}

  /** A file that the window offers with the answer, such as a page to publish. */
  public record Download(String label, String extension, Supplier<String> text) {}

  public static Answer of(String text, Lead lead) {
    return new Answer(
        List.of(new Sentence(text, lead)), List.of(), List.of(), List.of(), List.of());
  }

  private static <T> List<T> plus(List<T> some, T more) {
    return Stream.concat(some.stream(), Stream.of(more)).toList();
  }

  /** An empty text adds nothing. */
  public Answer and(String text, Lead lead) {
    return text.isEmpty()
        ? this
        : new Answer(plus(sentences, new Sentence(text, lead)), charts, tables, caveats, downloads);
  }

  public Answer chart(String caption, Supplier<Figure> figure) {
    return new Answer(
        sentences, plus(charts, new Exhibit(caption, figure)), tables, caveats, downloads);
  }

  public Answer table(DataTable table) {
    return new Answer(sentences, charts, plus(tables, table), caveats, downloads);
  }

  /** An empty text adds nothing. */
  public Answer caveat(String text) {
    return text.isEmpty() || caveats.contains(text)
        ? this
        : new Answer(sentences, charts, tables, plus(caveats, text), downloads);
  }

  public Answer offering(Download file) {
    return new Answer(sentences, charts, tables, caveats, plus(downloads, file));
  }

  public String statement() {
    return sentences.stream().map(Sentence::text).collect(Collectors.joining(" "));
  }
}
