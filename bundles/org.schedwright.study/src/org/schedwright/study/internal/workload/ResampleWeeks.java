package org.schedwright.study.internal.workload;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Batches;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.study.Transform;

/** Makes another log like this one, by drawing its whole weeks with replacement. */
public final class ResampleWeeks extends AbstractPlugin implements Transform {
  private static final Setting<Integer> DRAW =
      Setting.integer("draw", "Draw", 0, 0, Integer.MAX_VALUE)
          .usually(0, 100)
          .help("The same draw takes the same weeks in every scenario; 0 leaves the log as it is.");
  private static final int FEWEST = 4;

  public ResampleWeeks() {
    super(
        "resample",
        "Resample weeks",
        "Replaces each whole week by one drawn from all of them. What follows the last whole week is left out.",
        DRAW);
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    int draw = settings.get(DRAW);
    if (draw == 0) {
      return jobs;
    }
    long first = jobs.opening().orElse(jobs.coveredFrom().orElse(jobs.firstSubmit()));
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    int[] weekOf =
        Arrays.stream(Batches.heads(jobs))
            .map(
                row ->
                    submit.get(row) < first
                        ? -1
                        : (int) ((submit.get(row) - first) / Durations.WEEK))
            .toArray();
    int weeks = Arrays.stream(weekOf).max().orElse(0);
    if (weeks < FEWEST) {
      throw new InputException(
          "Resampling needs " + FEWEST + " whole weeks of jobs. Shake the submit times instead.");
    }
    List<int[]> byWeek = Rows.byClass(weekOf, weeks + 1);
    var random = RandomStreams.of(draw, id());
    // A backlog outlasts its week, so a longer log is drawn in runs of weeks. Its last week leads
    // to its first.
    int length = Math.max(1, (int) Math.cbrt(weeks / 2.0));
    int[] firsts = IntStream.range(0, weeks).map(run -> random.nextInt(weeks)).toArray();
    List<int[]> drawn =
        IntStream.range(0, weeks)
            .mapToObj(week -> byWeek.get((firsts[week / length] + week % length) % weeks))
            .toList();
    int[] rows = drawn.stream().flatMapToInt(Arrays::stream).toArray();
    int[] places =
        IntStream.range(0, weeks)
            .flatMap(week -> Arrays.stream(drawn.get(week)).map(row -> week))
            .toArray();
    return Batches.copies(
            jobs,
            rows,
            row -> places[row],
            row -> (places[row] - weekOf[rows[row]]) * Durations.WEEK)
        .with(LongColumn.of(Metrics.BLOCKS.field(), rows.length, row -> weeks / length));
  }
}
