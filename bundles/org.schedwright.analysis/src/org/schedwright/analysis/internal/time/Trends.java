package org.schedwright.analysis.internal.time;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.Utilisation;
import org.schedwright.analysis.WholeJobs;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** The main figures of a site, over the time in view and from one period to the next. */
public final class Trends {
  static final Metric JOBS =
      new Metric(
          "submittedJobs",
          "Jobs",
          Unit.COUNT,
          Metric.Better.NEITHER,
          "The jobs that were submitted.");
  static final Metric USERS =
      new Metric(
          "activeUsers", "Users", Unit.COUNT, Metric.Better.NEITHER, "Those who submitted a job.");
  private static final int POINTS = 24;

  /**
   * One figure.
   *
   * @param series its values over equal stretches of time
   * @param lately its value in the last period, and in the one before
   * @param period the length of those
   */
  public record Trend(
      Metric metric, double value, double[] series, KeyFigure lately, long period) {}

  private Trends() {}

  /** The record or, with none, the baseline: by itself, under the same filter and window. */
  public static FilteredResults ofSite(FilteredResults shown) {
    return shown.cached(
        FilteredResults.class,
        Trends.class,
        () -> {
          ScenarioResult site =
              shown.all().stream()
                  .filter(result -> result.schedule().recorded())
                  .findFirst()
                  .orElse(shown.get(shown.baseline()));
          return FilteredResults.of(List.of(site), 0, shown.filter()).within(shown.window());
        });
  }

  /** The time in view for which the log has every submission. */
  public static Span covered(FilteredResults site) {
    JobTable jobs = site.get(0).jobs();
    return new Span(jobs.firstSubmit(), jobs.lastSubmit() + Durations.SECOND)
        .intersect(site.get(0).covered())
        .intersect(site.window());
  }

  /** The longest of 30 days, a week and a day that fits twice, or else a half. */
  public static long usualPeriod(Span span) {
    return LongStream.of(30 * Durations.DAY, Durations.WEEK, Durations.DAY)
        .filter(length -> 2 * length <= span.length())
        .findFirst()
        .orElse(span.length() / 2);
  }

  private static Map<Metric, Double> measure(FilteredResults site) {
    ScenarioResult result = site.get(0);
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(Metrics.UTILISATION, Utilisation.of(site, 0));
    values.put(
        Metrics.MEAN_WAIT,
        StatUtils.mean(
            Rows.values(
                site.rows(0, FilteredResults.Scope.COMPARED), WholeJobs.of(result)::waited)));
    int[] jobs =
        Rows.where(
            site.rows(0, FilteredResults.Scope.SUBMITTED), row -> row < result.jobs().size());
    values.put(JOBS, (double) jobs.length);
    if (result.jobs().has(JobFields.USER)) {
      TextColumn users = result.jobs().texts(JobFields.USER);
      var seen = new BitSet();
      Arrays.stream(jobs)
          .filter(row -> !users.isMissing(row))
          .forEach(row -> seen.set(users.code(row)));
      values.put(USERS, (double) seen.cardinality());
    }
    for (Analysis analysis : site.plugins().all(Analysis.class)) {
      Map<Metric, Double> own = analysis.tiles().isEmpty() ? Map.of() : analysis.measure(site, 0);
      analysis.tiles().stream()
          .filter(own::containsKey)
          .forEach(metric -> values.put(metric, own.getOrDefault(metric, Double.NaN)));
    }
    return values;
  }

  /**
   * Of one scenario's results. Where the log does not cover the earlier period, there is nothing
   * before.
   */
  public static List<KeyFigure> between(FilteredResults site, Span earlier, Span later) {
    boolean known =
        earlier.intersect(covered(site.within(Span.ALWAYS))).length() >= 0.95 * earlier.length();
    Map<Metric, Double> before = known ? measure(site.within(earlier)) : Map.of();
    return measure(site.within(later)).entrySet().stream()
        .map(
            now ->
                KeyFigure.exact(
                    now.getKey(), before.getOrDefault(now.getKey(), Double.NaN), now.getValue()))
        .toList();
  }

  public static List<Trend> of(FilteredResults site) {
    Span span = covered(site);
    long period = usualPeriod(span);
    long width = TimeBins.roundLength((double) span.length() / POINTS / 2);
    List<Map<Metric, Double>> points =
        LongStream.iterate(
                span.from() + span.length() % width, from -> from < span.to(), from -> from + width)
            .mapToObj(from -> measure(site.within(new Span(from, from + width))))
            .toList();
    Map<Metric, Double> whole = measure(site);
    return between(
            site,
            new Span(span.to() - 2 * period, span.to() - period),
            new Span(span.to() - period, span.to()))
        .stream()
        .map(
            lately ->
                new Trend(
                    lately.metric(),
                    whole.getOrDefault(lately.metric(), Double.NaN),
                    points.stream()
                        .mapToDouble(point -> point.getOrDefault(lately.metric(), Double.NaN))
                        .toArray(),
                    lately,
                    period))
        .toList();
  }
}
