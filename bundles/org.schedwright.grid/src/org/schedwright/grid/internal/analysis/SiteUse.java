package org.schedwright.grid.internal.analysis;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.moment.Variance;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.TimeBins;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/** What ran and what waited at each site, in each bin of time. */
public final class SiteUse {
  private final List<GridHistory.Site> sites;
  private final TimeBins bins;

  /** By site and bin: mean cores in use, and mean jobs waiting. */
  private final double[][] used;

  private final double[][] waiting;

  /** By site, whenever they were. */
  private final int[] attempts;

  private final int[] failures;
  private final double[] waits;

  SiteUse(LifeCycles lives, int[] rows, TimeBins bins) {
    this.bins = bins;
    GridHistory history = lives.history;
    sites = history.sites();
    used = new double[sites.size()][bins.count()];
    waiting = new double[sites.size()][bins.count()];
    attempts = new int[sites.size()];
    failures = new int[sites.size()];
    waits = new double[sites.size()];
    var passing = new BitSet();
    Arrays.stream(rows).forEach(passing::set);
    int[] cores = lives.attempts.cores();
    for (int change = 0; change < history.size(); change++) {
      int site = history.site(change);
      if (site >= 0 && passing.get(history.job(change))) {
        count(site, history.state(change), lives.changes.span(change), cores[history.job(change)]);
      }
    }
  }

  private void count(int site, JobState state, Span span, int cores) {
    if (state == JobState.RUNNING) {
      spread(used[site], span, cores);
    } else if (state == JobState.SCHEDULED) {
      spread(waiting[site], span, 1);
      attempts[site]++;
      waits[site] += span.length();
    } else if (state == JobState.FAILED) {
      failures[site]++;
    }
  }

  private void spread(double[] levels, Span whole, int weight) {
    Span span = whole.intersect(new Span(bins.from(), bins.get(bins.count() - 1).to()));
    for (int bin = bins.indexOf(span.from());
        span.length() > 0 && bin <= bins.indexOf(span.to() - 1);
        bin++) {
      levels[bin] += (double) weight * span.intersect(bins.get(bin)).length() / bins.width();
    }
  }

  public List<GridHistory.Site> sites() {
    return sites;
  }

  /** The largest, first. */
  public List<Integer> largest(int most) {
    return IntStream.range(0, sites.size())
        .boxed()
        .sorted(
            Comparator.<Integer>comparingInt(site -> -sites.get(site).cores())
                .thenComparingInt(site -> -attempts[site]))
        .limit(most)
        .toList();
  }

  /** NaN for a site of unknown size. */
  private double utilisation(int site, int bin) {
    return sites.get(site).cores() == 0 ? Double.NaN : used[site][bin] / sites.get(site).cores();
  }

  /** A row for each of some sites and each bin, with its queue or else its utilisation. */
  public DataTable overTime(List<Integer> some, boolean queues, LogClock clock) {
    int across = bins.count();
    Field field =
        queues
            ? new Field(
                "waiting", "Jobs waiting", Unit.NUMBER, "The mean length of the site's queue.")
            : Metrics.UTILISATION.field();
    return TableOf.range(some.size() * across)
        .text(JobFields.SITE, cell -> sites.get(some.get(cell / across)).name())
        .number(
            new Field("time", "From", Unit.INSTANT, "The start of the bin."),
            cell -> bins.get(cell % across).from())
        .number(
            field,
            cell ->
                queues
                    ? waiting[some.get(cell / across)][cell % across]
                    : utilisation(some.get(cell / across), cell % across))
        .build(queues ? "Queues by site" : "Utilisation by site", clock);
  }

  public double imbalance(int bin) {
    double[] parts =
        IntStream.range(0, sites.size()).mapToDouble(site -> utilisation(site, bin)).toArray();
    return parts.length == 0 || Double.isNaN(parts[0])
        ? Double.NaN
        : Math.sqrt(
            new Variance(false)
                .evaluate(parts, sites.stream().mapToDouble(GridHistory.Site::cores).toArray()));
  }

  /** A row per site, for the first bin. */
  public DataTable table(LogClock clock) {
    return new TableOf<>(largest(sites.size()))
        .text(JobFields.SITE, site -> sites.get(site).name())
        .number(
            new Field("cores", "Cores", Unit.COUNT, "The site's size."),
            site -> sites.get(site).cores() == 0 ? Double.NaN : sites.get(site).cores())
        .number(Metrics.UTILISATION.field(), site -> utilisation(site, 0))
        .number(
            new Field(
                "attempts",
                "Jobs",
                Unit.COUNT,
                "The attempts that joined its queue, over the whole log."),
            site -> attempts[site])
        .number(
            new Field("meanWait", "Mean wait", Unit.DURATION, "Their mean time in that queue."),
            site -> waits[site] / attempts[site])
        .number(
            new Field(
                "failures",
                "Failures",
                Unit.COUNT,
                "The attempts that failed there, or on their way."),
            site -> failures[site])
        .number(
            new Field("speed", "Nominal speed", Unit.NUMBER, "As the platform has it."),
            site -> sites.get(site).speed())
        .number(
            new Field(
                "trueSpeed",
                "True speed",
                Unit.NUMBER,
                "For the mean job, under the site's background load."),
            site -> sites.get(site).trueSpeed())
        .build("Sites", clock);
  }
}
