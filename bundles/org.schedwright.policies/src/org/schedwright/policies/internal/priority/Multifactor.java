package org.schedwright.policies.internal.priority;

import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.InitialState;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Slurm's multifactor priority. */
public final class Multifactor extends AbstractPlugin implements Step {
  /** Slurm's weights and priorities have 32 bits. */
  private static final long HIGHEST = 0xFFFF_FFFFL;

  static final Setting<Long> AGE = weight("age", "Age", "the time waited over the greatest age");
  static final Setting<Long> FAIR_SHARE =
      weight("fairshare", "Fair share", "the user's fair-share factor");
  static final Setting<Long> SIZE =
      weight("size", "Size", "the job's part of the machine's nodes and cores");
  static final Setting<Long> PARTITION =
      weight("partition", "Partition", "the partition's priority over the highest");
  static final Setting<Long> QOS =
      weight("qos", "QOS", "the priority of the job's QOS over the highest");
  static final Setting<Long> CORES =
      weight("cores", "Cores", "the job's part of its partition's cores");
  static final Setting<Long> MEMORY =
      weight("memory", "Memory", "the job's part of its partition's memory");
  static final Setting<Long> GPUS =
      weight("gpus", "GPUs", "the job's part of its partition's GPUs");
  static final Setting<Long> MAX_AGE =
      Setting.duration("maxAge", "Greatest age", Durations.WEEK, Durations.SECOND, Durations.MAX)
          .usually(Durations.HOUR, 30 * Durations.DAY)
          .help("Waiting longer than this earns no more priority.");
  static final Setting<String> FAVOUR =
      Setting.choice("favour", "Size favours", List.of("large", "small", "wide-and-short"))
          .help("Whom the size factor rewards. The last is cores per minute of the time limit.");

  /** Above any priority, and exact in a double. */
  private static final double TIER = 0x1p32;

  /** Above any tier and a reservation. */
  private static final double PREEMPTOR = 0x1p49;

  public Multifactor() {
    super(
        "multifactor",
        "Multifactor priority",
        "Orders by partition tier, then by a weighted sum of factors from 0 to 1, as Slurm does.",
        AGE,
        FAIR_SHARE,
        SIZE,
        PARTITION,
        QOS,
        CORES,
        MEMORY,
        GPUS,
        MAX_AGE,
        FAVOUR,
        FairShare.ALGORITHM,
        FairShare.HALF_LIFE,
        FairShare.PERIOD,
        FairShare.DAMPENING,
        FairShare.RESET);
  }

  private static Setting<Long> weight(String key, String label, String factor) {
    return Setting.large(
            key, label + " weight", 0, key.matches("cores|memory|gpus") ? -HIGHEST : 0, HIGHEST)
        .usually(0, 100_000)
        .help("Multiplies " + factor + ".");
  }

  @Override
  public Stage stage() {
    return Stage.ORDER;
  }

  @Override
  public List<InitialState.Usage> pastUsage(
      Settings settings, Machine machine, JobTable log, int[] ended, long now) {
    return settings.get(FAIR_SHARE) == 0
        ? List.of()
        : FairShare.past(settings, machine, log, ended, now);
  }

  @Override
  public void install(Site site, Settings settings) {
    var ticks = new Ticks(site, settings.get(FairShare.PERIOD));
    Map<Field, IntToDoubleFunction> parts = new PriorityFactors(site, ticks, settings).weighted();
    IntToDoubleFunction sum =
        parts.values().stream()
            .reduce((a, b) -> job -> a.applyAsDouble(job) + b.applyAsDouble(job))
            .orElse(job -> 0);
    IntToDoubleFunction fresh =
        job -> Math.max(1, Math.min(HIGHEST, Math.floor(sum.applyAsDouble(job))));
    IntUnaryOperator tiers = tiers(site);
    IntUnaryOperator reservations = site.jobs().codes(JobFields.RESERVATION);
    Precedence precedence = Precedence.of(site);
    // A job with a reservation comes before the highest tier, and a preemptor before its victims.
    var ranking =
        new QueueOrder(
            site,
            fresh,
            job ->
                TIER * (reservations.applyAsInt(job) < 0 ? tiers.applyAsInt(job) : 1 << 16)
                    - PREEMPTOR * precedence.depth(site, job));
    site.describe(FormulaOrder.PRIORITY, ranking::priority);
    parts.forEach(site::describe);
    if (settings.get(AGE) > 0 || settings.get(FAIR_SHARE) > 0) {
      ticks.whileJobsWait(ranking::recalculate);
    }
    site.onPass(ranking::rank);
  }

  public static IntUnaryOperator tiers(Site site) {
    List<Partition> partitions = site.machine().partitions();
    return job -> site.partition(job) < 0 ? 0 : partitions.get(site.partition(job)).tier();
  }
}
