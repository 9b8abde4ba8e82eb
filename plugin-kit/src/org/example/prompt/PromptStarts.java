package org.example.prompt;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ResultTable;
import org.schedwright.charts.Bars;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Viewport;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/** An analysis: a metric for the comparison and for sweeps, and a table. */
public final class PromptStarts extends AbstractPlugin implements Analysis {
  private static final Metric PROMPT =
      new Metric(
          "promptStarts",
          "Prompt starts",
          Unit.FRACTION,
          Metric.Better.HIGHER,
          "The part of the jobs that started within a minute.");
  private static final Place PLACE = new Place("Prompt Starts", "By Scenario");

  public PromptStarts() {
    super("prompt", "Prompt starts", "How many jobs hardly waited.");
  }

  /** The compared rows follow the window's filter and time window. */
  private static double share(FilteredResults results, int scenario) {
    Attempts attempts = results.get(scenario).attempts();
    return Arrays.stream(results.rows(scenario, FilteredResults.Scope.COMPARED))
        .mapToDouble(row -> attempts.waited(row) <= Durations.MINUTE ? 1 : 0)
        .average()
        .orElse(Double.NaN);
  }

  private static DataTable table(FilteredResults results) {
    return TableOf.range(results.size())
        .text(Comparison.SCENARIO, scenario -> results.get(scenario).name())
        .number(PROMPT.field(), scenario -> share(results, scenario))
        .build("Prompt starts", results.clock());
  }

  @Override
  public Map<Metric, Double> measure(FilteredResults results, int scenario) {
    return Map.of(PROMPT, share(results, scenario));
  }

  @Override
  public List<ResultTable> tables() {
    return List.of(
        ResultTable.of(PLACE, (results, progress) -> new ResultTable.Content("", table(results)))
            .exportedAs("prompt-starts")
            .reportedAs("Prompt starts", PROMPT.field().help()));
  }

  /** Its chart. */
  public static final class AsBars extends AbstractPlugin implements Chart {
    public AsBars() {
      super("prompt-starts", "Prompt starts", PROMPT.field().help());
    }

    @Override
    public Place place() {
      return PLACE;
    }

    @Override
    public Figure draw(Viewport view) {
      return Bars.of(view, table(view.results()), "Within a minute");
    }
  }
}
