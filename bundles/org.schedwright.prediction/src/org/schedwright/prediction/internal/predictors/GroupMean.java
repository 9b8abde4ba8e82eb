package org.schedwright.prediction.internal.predictors;

import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.IntFunction;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Correction;
import org.schedwright.simulator.JobFacts;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.RunContext;

/** The mean run time of a group of like jobs. */
public final class GroupMean extends AbstractPlugin implements Predictor {
  private static final Setting<String> BY =
      Setting.text("by", "Grouped by", "user, executable, queue")
          .naming(Naming.NONE)
          .help("Columns of the log, with commas between them.");

  public GroupMean() {
    super(
        "group-mean",
        "Group mean",
        "Expects the mean run time of the ended jobs that agree with this one in some columns.",
        BY,
        Correction.LIMIT.asDefault());
  }

  @Override
  public Learner start(RunContext context, Settings settings) {
    JobFacts jobs = context.jobs();
    List<Attribute> by =
        Setting.names(settings.get(BY)).stream()
            .flatMap(name -> Attribute.named(jobs, name).stream())
            .toList();
    Map<List<Double>, LongSummaryStatistics> groups = new HashMap<>();
    IntFunction<LongSummaryStatistics> group =
        job ->
            groups.computeIfAbsent(
                by.stream().map(attribute -> attribute.of(job)).toList(),
                unseen -> new LongSummaryStatistics());
    return new Learner() {
      @Override
      public long predict(int job) {
        LongSummaryStatistics runs = group.apply(job);
        return runs.getCount() == 0 ? LongColumn.MISSING : runs.getSum() / runs.getCount();
      }

      @Override
      public void learn(int job) {
        group.apply(job).accept(jobs.runTime(job));
      }
    };
  }
}
