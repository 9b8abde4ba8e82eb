package org.schedwright.ui.internal.parts;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.plugin.Metric;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.StudyDocument;

/** Chooses the comparison's columns, and shows as many of them as fit beside the names. */
final class ComparisonColumns {

  private final StudyDocument document;
  private List<Metric> known = List.of();
  private List<Metric> chosen = List.of();

  /** The place of the first that is shown. */
  private int first;

  ComparisonColumns(StudyDocument document) {
    this.document = document;
  }

  /**
   * The user's choice, or else all: first what was dropped, then what the study's features lead
   * with.
   */
  List<Metric> of(FilteredResults results) {
    Comparison comparison = Comparison.of(results);
    List<Metric> headlines =
        document.plugins().all(Analysis.class).stream()
            .map(Analysis::headlines)
            .filter(comparison.metrics()::containsAll)
            .flatMap(List::stream)
            .toList();
    known =
        Stream.of(
                IntStream.range(0, results.size())
                        .anyMatch(scenario -> Judge.dropsMore(results, scenario))
                    ? List.of(Metrics.MEAN_WAIT, Metrics.DROPPED)
                    : List.of(Metrics.MEAN_WAIT),
                headlines.stream().filter(metric -> metric != Metrics.MAKESPAN).toList(),
                Metrics.USUAL,
                comparison.metrics())
            .flatMap(List::stream)
            .filter(comparison.metrics()::contains)
            .distinct()
            .toList();
    List<Metric> wanted =
        known.stream()
            .filter(metric -> document.study().getColumns().contains(metric.id()))
            .toList();
    List<Metric> next = wanted.isEmpty() ? known : wanted;
    first = next.equals(chosen) ? first : 0;
    chosen = next;
    return chosen.subList(first, chosen.size());
  }

  /** Goes on after the columns that are in sight, or back to the first. */
  void turn(int shown) {
    first = first + shown < chosen.size() ? first + shown : 0;
  }

  boolean isTurned() {
    return first > 0;
  }

  void fillMenu(Menu menu, List<Metric> inSight) {
    List<String> own = document.study().getColumns();
    Menus.item(menu, "&All, in Pages", () -> document.edit("Show all columns", own::clear))
        .setEnabled(!own.isEmpty());
    Menus.separator(menu);
    List<Metric> ticked = own.isEmpty() ? inSight : chosen;
    for (Metric metric : known) {
      var item = new MenuItem(menu, SWT.CHECK);
      item.setText(Ui.literal(Metrics.longLabel(metric)));
      item.setSelection(ticked.contains(metric));
      item.addListener(
          SWT.Selection,
          event ->
              document.edit(
                  "Choose the columns",
                  () -> {
                    own.clear();
                    own.addAll(
                        known.stream()
                            .filter(other -> ticked.contains(other) != other.equals(metric))
                            .map(Metric::id)
                            .toList());
                  }));
    }
  }
}
