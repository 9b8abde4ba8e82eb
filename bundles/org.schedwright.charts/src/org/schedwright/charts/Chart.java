package org.schedwright.charts;

import java.util.function.Function;
import java.util.function.Predicate;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Place;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.table.Field;

/**
 * A chart of results. The window shows it in its place, and it is in the report and the exported
 * folder wherever it has something to show. Its help is its caption.
 */
public interface Chart extends Plugin {
  Place place();

  /**
   * On any thread. Where the results have nothing for it, it fails with an {@code InputException}
   * that says why.
   */
  Figure draw(Viewport view);

  /**
   * False if it is sure to have nothing to show, so that the window leaves its page out. It must be
   * quick.
   */
  default boolean fits(FilteredResults results) {
    return true;
  }

  /** The same chart, for results that pass a test. */
  default Chart when(Predicate<FilteredResults> test) {
    return new DeclaredChart(id(), label(), help(), place(), this::draw, test);
  }

  /** The same chart, for logs that have a column. */
  default Chart needing(Field field) {
    return when(results -> results.all().stream().anyMatch(result -> result.jobs().has(field)));
  }

  /** For a {@code PluginGroup}. The id names its files. */
  static Chart of(
      String id, String label, String caption, Place place, Function<Viewport, Figure> maker) {
    return new DeclaredChart(id, label, caption, place, maker, results -> true);
  }
}
