package org.schedwright.export.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.schedwright.study.Answer;

/** What a report is written on. Every text is plain, and is shown as it stands. */
interface Pages {
  void title(String text);

  /** Level 1 is the highest. */
  void heading(int level, String text);

  void paragraph(String text);

  /** Larger, for an answer. */
  void statement(String text);

  void bullets(List<String> lines);

  /**
   * The first row is the header. Columns of words are aligned to the left, and the others to the
   * right.
   */
  void table(List<List<Cell>> rows, IntPredicate isWords);

  /** Two to a row. */
  void figures(List<Answer.Exhibit> charts) throws IOException;

  void newPage();

  void write(OutputStream out) throws IOException;

  /** One of a table. The best of its row stands out. */
  record Cell(String text, boolean best) {
    static List<Cell> row(Stream<String> texts) {
      return texts.map(text -> new Cell(text, false)).toList();
    }
  }
}
