package org.schedwright.charts;

import java.util.function.Function;
import org.schedwright.analysis.Place;
import org.schedwright.model.plugin.Plugin;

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

  /** For a {@code PluginGroup}. The id names its files. */
  static Chart of(
      String id, String label, String caption, Place place, Function<Viewport, Figure> maker) {
    /** A chart that a function draws. */
    record Declared(
        String id, String label, String help, Place place, Function<Viewport, Figure> maker)
        implements Chart {
      @Override
      public Figure draw(Viewport view) {
        return maker.apply(view);
      }
    }
    return new Declared(id, label, caption, place, maker);
  }
}
