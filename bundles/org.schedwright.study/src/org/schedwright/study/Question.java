package org.schedwright.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.charts.Figure;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;

/**
 * Something that people ask of a site. Its settings are a short form, from which it makes ordinary
 * scenarios and gives an answer in words. Its label is the question itself.
 */
public interface Question extends Plugin {
  /** Two or three sentences with the figures, and what shows them. */
  record Answer(String statement, List<Figure> charts, List<DataTable> tables) {}

  /**
   * Sensible values for its settings, by key, from the study and its log. Empty if the question
   * does not fit the study.
   */
  Optional<Map<String, String>> suggest(Study study, Progress progress);

  /** On any thread. The study is a copy, which it may change. */
  Answer answer(Study study, Settings inputs, Progress progress);
}
