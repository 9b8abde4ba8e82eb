package org.schedwright.feedback.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Batches;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.study.Transform;

/**
 * More or less work from the same users. Unlike faster arrivals, it keeps nights, weekends and
 * dates where they are.
 */
public final class ScaleDemand extends AbstractPlugin implements Transform {
  static final String ID = "demand";
  static final Setting<Double> FACTOR =
      Setting.number("factor", "Work", 1, 0.01, 10)
          .usually(0.5, 1.5)
          .unit("×")
          .help(
              "Of the jobs without GPUs. At 1.2, one batch in five is sent again in a nearby week.");
  static final Setting<Double> GPU_FACTOR =
      Setting.number("gpuFactor", "GPU work", 1, 0.01, 10)
          .usually(0.5, 1.5)
          .unit("×")
          .help("The same, of the jobs with GPUs.");

  /** A copy goes at most so many weeks away, where its user was likely still there. */
  private static final int FARTHEST = 3;

  /** One sending of a job. Its round is 0 for the original. */
  private record Sent(int job, int round, long shift) {}

  public ScaleDemand() {
    super(
        ID,
        "Demand",
        "Sends some batches of jobs again in a nearby week, or leaves some out.",
        FACTOR,
        GPU_FACTOR);
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    double[] factors = {settings.get(FACTOR), settings.get(GPU_FACTOR)};
    if (factors[0] == 1 && factors[1] == 1) {
      return jobs;
    }
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    LongColumn gpus = jobs.longs(JobFields.GPUS);
    LongColumn keys = jobs.longs(JobFields.KEY);
    var span = new Span(jobs.opening().orElse(jobs.firstSubmit()), jobs.lastSubmit() + 1);
    int[] heads = Batches.heads(jobs);
    List<Sent> all = new ArrayList<>();
    for (int job = 0; job < jobs.size(); job++) {
      int head = heads[job];
      // The draw belongs to the batch, so more demand only ever adds to less.
      double times =
          span.contains(submit.get(head))
              ? factors[gpus.get(head) > 0 ? 1 : 0] - RandomStreams.uniform(0, (int) keys.get(head))
              : 1;
      for (int round = 0; round < times; round++) {
        all.add(
            new Sent(
                job,
                round,
                round == 0
                    ? 0
                    : shift(
                        submit.get(head),
                        span,
                        RandomStreams.uniform(round, (int) keys.get(head)))));
      }
    }
    all.sort(Comparator.comparingLong(sent -> submit.get(sent.job) + sent.shift));
    return Batches.copies(
        jobs,
        all.stream().mapToInt(Sent::job).toArray(),
        row -> all.get(row).round,
        row -> all.get(row).shift);
  }

  /** Whole weeks within the log or, in one of under two weeks, none. */
  private static long shift(long time, Span span, double draw) {
    long[] shifts =
        LongStream.rangeClosed(-FARTHEST, FARTHEST)
            .map(weeks -> weeks * Durations.WEEK)
            .filter(shift -> shift != 0 && span.contains(time + shift))
            .toArray();
    return shifts.length == 0 ? 0 : shifts[(int) (draw * shifts.length)];
  }
}
