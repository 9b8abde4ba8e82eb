package org.schedwright.charts;

import java.util.function.Function;
import java.util.function.Predicate;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Place;

/** A chart that is a function. */
record DeclaredChart(
    String id,
    String label,
    String help,
    Place place,
    Function<Viewport, Figure> maker,
    Predicate<FilteredResults> test)
    implements Chart {
  @Override
  public Figure draw(Viewport view) {
    return maker.apply(view);
  }

  @Override
  public boolean fits(FilteredResults results) {
    return test.test(results);
  }
}
