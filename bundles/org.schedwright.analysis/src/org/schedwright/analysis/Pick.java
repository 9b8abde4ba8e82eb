package org.schedwright.analysis;

import java.util.function.IntPredicate;
import org.schedwright.model.table.Rows;

/**
 * The jobs behind a bar or point. It is a rule, not a list, so it holds after the scenario runs
 * again.
 */
public record Pick(String label, String scenario, FilteredResults.Scope scope, Rule rule) {
  /** Gives the test for one scenario's rows. */
  @FunctionalInterface
  public interface Rule {
    IntPredicate on(FilteredResults results, int scenario);
  }

  /** The rows in the named scenario, which must be in the results. */
  public int[] rows(FilteredResults results) {
    int index = results.indexOf(scenario);
    return Rows.where(results.rows(index, scope), rule.on(results, index));
  }
}
