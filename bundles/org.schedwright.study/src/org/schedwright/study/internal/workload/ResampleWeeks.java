package org.schedwright.study.internal.workload;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.internal.RandomStreams;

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
  public JobTable apply(Input input) {
    JobTable jobs = input.jobs();
    int draw = input.settings().get(DRAW);
    if (draw == 0) {
      return jobs;
    }
    long first = Schedule.opening(jobs).orElse(jobs.firstSubmit());
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    int[] weekOf =
        IntStream.range(0, jobs.size())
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
    List<int[]> drawn =
        IntStream.range(0, weeks).mapToObj(week -> byWeek.get(random.nextInt(weeks))).toList();
    int[] rows = drawn.stream().flatMapToInt(Arrays::stream).toArray();
    int[] places =
        IntStream.range(0, weeks)
            .flatMap(week -> Arrays.stream(drawn.get(week)).map(row -> week))
            .toArray();
    JobTable moved =
        Columns.shift(jobs.select(rows), row -> (places[row] - weekOf[rows[row]]) * Durations.WEEK);
    // A week that is drawn twice gives other jobs each time.
    LongColumn keys = moved.longs(Schedule.KEY);
    return Columns.map(
        moved, Schedule.KEY, row -> keys.get(row) ^ (long) places[row] << Integer.SIZE);
  }
}
