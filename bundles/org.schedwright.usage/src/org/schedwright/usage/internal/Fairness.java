package org.schedwright.usage.internal;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.WholeJobs;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** How far users were denied their share while they waited, and how the worst account fares. */
public final class Fairness extends AbstractPlugin implements Analysis {
  private static final Metric SHORTFALL =
      new Metric(
          "shareShortfall",
          "Share denied",
          Unit.FRACTION,
          Metric.Better.LOWER,
          "Of what users were due while they had jobs waiting, the part that they did not get. A partition's nodes are due to those who have work there, by their shares, and to nobody beyond their work.");
  private static final Metric WORST =
      new Metric(
          "worstGroupSlowdown",
          "Worst slowdown",
          Unit.NUMBER,
          Metric.Better.LOWER,
          "The mean bounded slowdown of the account that fares worst or, with one account, of the user. Those with under ten jobs count only if all do.");
  private static final int FEW = 10;

  public Fairness() {
    super("fairness", "Fairness", "Whether users got their share while they waited.");
  }

  @Override
  public int listPosition() {
    return 11;
  }

  /** It costs about as much as a plain replay, so it is left out where the site has no accounts. */
  @Override
  public Map<Metric, Double> measure(FilteredResults results, int scenario) {
    ScenarioResult result = results.get(scenario);
    Map<Metric, Double> values = new LinkedHashMap<>();
    if (result.jobs().has(JobFields.ACCOUNT)
        || !result.schedule().use().machine().associations().isEmpty()) {
      Span span = results.period(scenario).span();
      values.put(
          SHORTFALL,
          result
              .index()
              .cached(Dues.class, span, () -> new Dues(result.schedule(), span))
              .shortfall(results.rows(scenario, FilteredResults.Scope.PRESENT)));
      values.put(
          WORST, worstSlowdown(result, results.rows(scenario, FilteredResults.Scope.COMPARED)));
    }
    return values;
  }

  private static double worstSlowdown(ScenarioResult result, int[] rows) {
    TextColumn accounts = result.jobs().texts(JobFields.ACCOUNT);
    TextColumn names = accounts.names().size() > 1 ? accounts : result.jobs().texts(JobFields.USER);
    List<int[]> groups =
        Rows.byClass(Arrays.stream(rows).map(names::code).toArray(), names.names().size());
    int least = groups.stream().anyMatch(group -> group.length >= FEW) ? FEW : 1;
    return groups.stream()
        .filter(group -> group.length >= least)
        .mapToDouble(
            group ->
                StatUtils.mean(
                    Rows.values(group, place -> WholeJobs.of(result).boundedSlowdown(rows[place]))))
        .max()
        .orElse(Double.NaN);
  }
}
