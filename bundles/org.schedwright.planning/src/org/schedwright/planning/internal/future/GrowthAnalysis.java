package org.schedwright.planning.internal.future;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.LongRun;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Wording;

/** Says how long a larger machine lasts. */
public final class GrowthAnalysis extends AbstractPlugin implements Analysis {
  private static final Metric LASTS =
      new Metric(
          "gainLasts",
          "Months that the gain lasts",
          Unit.COUNT,
          Metric.Better.HIGHER,
          "Until demand has grown as much as the machine.");

  /** What is assumed where the log shows no clear growth. */
  private static final double USUAL = Math.log(1.2);

  public GrowthAnalysis() {
    super("growth", "Growth", "How long a larger machine lasts, as demand grows.");
  }

  @Override
  public int listPosition() {
    return 95;
  }

  @Override
  public Optional<LongRun> longRun(
      ScenarioResult before, ScenarioResult after, KeyFigure meanWait, Progress progress) {
    if (!(meanWait.after() < (1 - Judge.SLIGHT) * meanWait.before())) {
      return Optional.empty();
    }
    var past = new PastWeeks(before.jobs(), Long.MAX_VALUE);
    ToDoubleFunction<Resource> grown =
        resource ->
            Math.log(
                resource.of(after.schedule().use().machine())
                    / resource.of(before.schedule().use().machine()));
    return Stream.of(Resource.values())
        .filter(resource -> past.count() >= 4 && grown.applyAsDouble(resource) > 0.01)
        .min(Comparator.comparingDouble(grown))
        .map(
            resource -> {
              PastWeeks.Trend trend = past.trend(resource);
              boolean clear = trend.rate() > 1.3 * trend.error() && trend.rate() > 0.05;
              DoubleUnaryOperator months =
                  rate -> Math.max(1, Math.rint(12 * grown.applyAsDouble(resource) / rate));
              double rate = clear ? trend.rate() : USUAL;
              double error = clear ? trend.error() : USUAL / 2;
              var lasts =
                  new KeyFigure(
                      LASTS,
                      Double.NaN,
                      months.applyAsDouble(rate),
                      months.applyAsDouble(rate + error),
                      months.applyAsDouble(rate - error));
              return new LongRun(
                  List.of(lasts),
                  "If demand only grew by "
                      + (clear ? "the log's " : "an assumed ")
                      + Wording.about(Math.expm1(rate), Unit.FRACTION)
                      + " a year, the gain would last about "
                      + Unit.count((long) lasts.after(), "month")
                      + ".");
            });
  }
}
