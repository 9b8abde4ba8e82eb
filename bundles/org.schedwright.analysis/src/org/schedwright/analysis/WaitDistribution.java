package org.schedwright.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/** The share of jobs that start within each wait, on a logarithmic grid. */
public final class WaitDistribution {
  private static final Field WAIT =
      new Field("wait", "Wait", Unit.DURATION, "A bound on the wait.");
  private static final int POINTS_PER_DECADE = 20;

  private WaitDistribution() {}

  /** The bounds, from 0 and 1 s up, then a column of shares per scenario. */
  public static DataTable cumulative(FilteredResults results) {
    return cumulative(
        "Wait distribution",
        WAIT,
        "share started",
        results,
        IntStream.range(0, results.size()).boxed().toList(),
        scenario ->
            Rows.values(
                results.rows(scenario, FilteredResults.Scope.COMPARED),
                WholeJobs.of(results.get(scenario))::waited));
  }

  /** The same of any duration. A job for which it is NaN is within no bound. */
  public static DataTable cumulative(
      String title,
      Field field,
      String what,
      FilteredResults results,
      List<Integer> scenarios,
      Function<Integer, double[]> durations) {
    List<double[]> all = scenarios.stream().map(durations).toList();
    long[] bounds =
        bounds(
            Math.max(
                Durations.MINUTE,
                all.stream().mapToDouble(StatUtils::max).filter(Double::isFinite).max().orElse(0)));
    List<Column> columns = new ArrayList<>(List.of(LongColumn.of(field, bounds)));
    for (int i = 0; i < all.size(); i++) {
      long[] within = new long[bounds.length];
      int jobs = all.get(i).length;
      for (double duration : all.get(i)) {
        int at = Arrays.binarySearch(bounds, (long) duration);
        within[at >= 0 ? at : -at - 1] += Double.isNaN(duration) ? 0 : 1;
      }
      Arrays.parallelPrefix(within, Long::sum);
      columns.add(
          DoubleColumn.of(
              results.get(scenarios.get(i)).field(what, Unit.FRACTION),
              bounds.length,
              bound -> (double) within[bound] / jobs));
    }
    return new DataTable(title, results.clock(), columns);
  }

  private static long[] bounds(double longest) {
    int steps = (int) Math.ceil(POINTS_PER_DECADE * Math.log10(longest / Durations.SECOND + 1));
    return LongStream.concat(
            LongStream.of(0),
            IntStream.rangeClosed(0, steps)
                .mapToLong(
                    step ->
                        Math.round(Math.pow(10, (double) step / POINTS_PER_DECADE))
                            * Durations.SECOND))
        .distinct()
        .toArray();
  }
}
