package org.schedwright.grid.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.study.Transform;

/** Sends a log's jobs at a constant rate, as a test of a broker's throughput does. */
public final class SteadyStream extends AbstractPlugin implements Transform {
  static final String ID = "stream";
  static final Setting<Double> RATE =
      Setting.number("rate", "Jobs a day", 0, 0, 1e9)
          .usually(0, 200_000)
          .help("At 0 the log stays as it is.");
  static final Setting<Integer> BATCH =
      Setting.integer("batch", "At a time", 1, 1, 100_000)
          .usually(1, 200)
          .unit("jobs")
          .help("One user submits so many at one instant.");
  static final Setting<Integer> JOBS =
      Setting.integer("jobs", "In all", 20_000, 1, 5_000_000)
          .usually(1000, 100_000)
          .unit("jobs")
          .help("They are drawn from all over the log.");
  private static final double GOLDEN = 0.618_033_988_749_895;

  public SteadyStream() {
    super(
        ID,
        "A steady stream",
        "Submits jobs like the log's at a constant rate.",
        RATE,
        BATCH,
        JOBS);
  }

  @Override
  public JobTable apply(JobTable log, Settings settings) {
    int[] ran =
        Rows.where(
            Rows.all(log.size()),
            job ->
                log.longs(JobFields.RUN).get(job) >= Durations.SECOND
                    && log.longs(JobFields.CORES).get(job) > 0);
    if (settings.get(RATE) == 0 || ran.length == 0) {
      return log;
    }
    int[] rows =
        IntStream.range(0, settings.get(JOBS))
            .map(i -> ran[(int) (i * GOLDEN % 1 * ran.length)])
            .toArray();
    int batch = settings.get(BATCH);
    double between = Durations.DAY / settings.get(RATE);
    long first = log.firstSubmit();
    return log.keeping(
            List.of(
                JobFields.RUN, JobFields.LIMIT, JobFields.CORES, JobFields.GROUP, JobFields.SITE))
        .select(rows)
        .with(LongColumn.of(JobFields.NUMBER, rows.length, i -> i + 1L))
        .with(
            LongColumn.of(
                JobFields.SUBMIT,
                rows.length,
                i -> first + Durations.floorToSecond((long) ((i - i % batch) * between))))
        .with(TextColumn.of(JobFields.USER, rows.length, i -> "u" + i / batch % 100));
  }
}
