package org.schedwright.analysis.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.schedwright.model.Durations;
import org.schedwright.model.internal.result.Attempts;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;

/** The share of jobs that start within each wait, on a logarithmic grid. */
public final class WaitDistribution {
  private static final Field WAIT =
      new Field("wait", "Wait", Unit.DURATION, "A bound on the wait.");
  private static final int POINTS_PER_DECADE = 20;

  private WaitDistribution() {}

  /** The bounds, from 0 and 1 s up, then a column of shares per scenario. */
  public static DataTable cumulative(Scene scene) {
    double longest =
        IntStream.range(0, scene.size())
            .mapToDouble(scenario -> scene.comparison().value(scenario, Metrics.MAX_WAIT))
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    long[] bounds = bounds(Math.max(longest, Durations.MINUTE));
    List<Column> columns = new ArrayList<>(List.of(LongColumn.of(WAIT, bounds)));
    for (int scenario = 0; scenario < scene.size(); scenario++) {
      Attempts attempts = scene.get(scenario).attempts();
      int[] rows = scene.rows(scenario, Scene.Scope.COMPARED);
      long[] within = new long[bounds.length];
      for (int row : rows) {
        int at = Arrays.binarySearch(bounds, attempts.waited(row));
        within[at >= 0 ? at : -at - 1]++;
      }
      Arrays.parallelPrefix(within, Long::sum);
      columns.add(
          DoubleColumn.of(
              Breakdowns.of(scene.get(scenario), "share started", Unit.FRACTION),
              bounds.length,
              i -> (double) within[i] / rows.length));
    }
    return new DataTable("Wait distribution", scene.clock(), columns);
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
