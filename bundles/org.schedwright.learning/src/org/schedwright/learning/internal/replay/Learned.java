package org.schedwright.learning.internal.replay;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.FastMath;
import org.schedwright.learning.internal.audit.Carry;
import org.schedwright.learning.internal.audit.Chains;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Holds;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Lazy;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attachment;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Simulation;
import org.schedwright.study.Transform;

/**
 * What was learned of single jobs: which follows which, and how long each is held for no known
 * reason. For the learned log's own jobs both come from its record. Any other job gets the usual
 * hold of its kind.
 */
public final class Learned extends AbstractPlugin implements Transform {
  public static final String ID = "learned";
  public static final Field HOLD =
      new Field(
          "carriedHold",
          "Fitted delay",
          Unit.DURATION,
          "Recorded wait that no rule explains. The replay repeats it.");
  public static final Field FOLLOWS =
      new Field(
          "follows",
          "Follows",
          Unit.IDENTIFIER,
          "The row in the log, from 0, of the job that it waits for.");

  public static final Setting<Boolean> HOLDS =
      Setting.flag("holds", "Add fitted delays", false)
          .help("Delays each job by the part of its recorded wait that no rule explains.");
  public static final Setting<Boolean> CHAINS =
      Setting.flag("chains", "Inferred dependencies", false)
          .help("A job waits for the one of its user that it followed in the record.");
  public static final Setting<String> CARRY =
      Setting.text("carry", "Strength by week", "")
          .naming(Naming.NONE)
          .help(
              "When the first week begins, in seconds since 1970, and then how many percent of each week's fitted delays are applied. Learning writes it.");
  public static final Setting<String> SINCE =
      Setting.text("since", "Log from", "")
          .naming(Naming.NONE)
          .help("The first arrival in the log that was learned from. Learning writes it.");
  public static final Setting<String> UNTIL =
      Setting.text("until", "Log until", "")
          .naming(Naming.NONE)
          .help("Its last arrival. Learning writes it.");
  public static final Setting<Double> LOAD =
      Setting.number("load", "Load at its end", 0, 0, 2)
          .help("How full the machine had been by then. Learning writes it.");

  public static final double MOST_GIVE = 6;
  public static final Setting<Double> GIVE =
      Setting.number("give", "Fitted delays follow the load", 0, 0, MOST_GIVE)
          .help(
              "The power of the load by which the delays grow, where the unexplained waits came with a full machine. At 0 they are fixed.");

  private static final Field LOAD_THEN =
      new Field(
          "recordedLoad",
          "Recorded load",
          Unit.COUNT,
          "How full the machine had lately been on the job's arrival, in thousandths.");

  /** A hold grows by at most this factor. */
  private static final double MOST_GROWTH = 4;

  /** By row, how long each job was held in a replay. Nobody may change the array. */
  public record Held(long[] millis) implements Attachment {}

  public Learned() {
    super(
        ID,
        "Fitted delays and dependencies",
        "Replays what learning found of single jobs.",
        HOLDS,
        CHAINS,
        CARRY,
        SINCE,
        UNTIL,
        LOAD,
        GIVE);
  }

  @Override
  public Set<String> reads() {
    return Set.of(PremisePart.ID);
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }

  @Override
  public boolean calibrates(Settings settings) {
    return settings.get(HOLDS);
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    return jobs;
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings, List<PartConfig> parts) {
    var learned =
        new Span(
            jobs.instant(settings.get(SINCE), Span.ALWAYS.from()),
            jobs.instant(settings.get(UNTIL), Span.ALWAYS.to() - Durations.SECOND)
                + Durations.SECOND);
    LongColumn arrivals = jobs.arrivals();
    IntPredicate isOwn = row -> learned.contains(arrivals.get(row));
    if (!jobs.has(JobFields.START) || IntStream.range(0, jobs.size()).noneMatch(isOwn)) {
      return jobs;
    }
    Premises premises = PremisePart.in(parts, name -> true);
    if (!premises.has(Premises.POOL)) {
      throw new InputException("What was learned of the site is damaged. Learn it again.");
    }
    var history = new Lazy<>(() -> new History(jobs));
    JobTable held =
        settings.get(HOLDS) ? withHolds(jobs, history, premises, settings, isOwn) : jobs;
    if (!settings.get(CHAINS)) {
      return held;
    }
    int[] parents = Chains.parents(history.get(), premises);
    LongColumn keys = jobs.longs(JobFields.KEY);
    return held.with(
        LongColumn.of(
            FOLLOWS,
            jobs.size(),
            row ->
                parents[row] == Jobs.NONE || !isOwn.test(row)
                    ? LongColumn.MISSING
                    : (int) keys.get(parents[row])));
  }

  private static JobTable withHolds(
      JobTable jobs,
      Lazy<History> history,
      Premises premises,
      Settings settings,
      IntPredicate isOwn) {
    Carry carry = Carry.decode(settings.get(CARRY));
    long[] holds =
        carry.isNone()
            ? new long[jobs.size()]
            : new Holds(history.get(), premises, Progress.NONE).at(carry.strengths());
    JobTable held =
        jobs.with(
            LongColumn.of(
                HOLD, jobs.size(), row -> isOwn.test(row) ? holds[row] : LongColumn.MISSING));
    return settings.get(GIVE) == 0
        ? held
        : held.with(
            LongColumn.of(
                LOAD_THEN,
                thousandths(RecentLoad.onArrival(jobs, premises.cores(), settings.get(LOAD)))));
  }

  /** Later transforms may have dropped, copied or added jobs. */
  @Override
  public void prepare(Simulation run, Settings settings) {
    long[] holds = settings.get(HOLDS) ? holds(run, settings) : new long[run.workload().size()];
    if (run.workload().has(FOLLOWS) || Arrays.stream(holds).anyMatch(hold -> hold > 0)) {
      int[] parents = parents(run);
      run.fedBy(source -> new HeldJobs(source, holds, parents))
          .atEnd(schedule -> schedule.with(new Held(holds)));
    }
  }

  /** A job that was split is held once, before its first piece. */
  private static long[] holds(Simulation run, Settings settings) {
    JobTable jobs = run.workload();
    LongColumn recorded = jobs.longs(HOLD);
    LongColumn pieces = jobs.longs(JobFields.PIECE);
    IntToDoubleFunction growth = jobs.has(LOAD_THEN) ? growth(run, settings.get(GIVE)) : row -> 1;
    var usual =
        new Lazy<>(
            () ->
                UsualHolds.areIn(run.machine())
                    ? new UsualHolds(jobs, run.machine().cores(), settings.get(LOAD))
                        .by(run.machine().parts())
                    : new long[jobs.size()]);
    return IntStream.range(0, jobs.size())
        .mapToLong(
            row ->
                pieces.get(row) > 1
                    ? 0
                    : recorded.isMissing(row)
                        ? usual.get()[row]
                        : Durations.floorToSecond(
                            (long) (recorded.get(row) * growth.applyAsDouble(row))))
        .toArray();
  }

  private static long[] thousandths(double[] loads) {
    return Arrays.stream(loads).mapToLong(load -> Math.max(1, Math.round(1000 * load))).toArray();
  }

  /** By row, from the load in this scenario against that in the record. */
  private static IntToDoubleFunction growth(Simulation run, double give) {
    JobTable jobs = run.workload();
    LongColumn then = jobs.longs(LOAD_THEN);
    LongColumn arrivals = jobs.arrivals();
    long first =
        IntStream.range(0, jobs.size())
            .filter(row -> !then.isMissing(row) && !arrivals.isMissing(row))
            .boxed()
            .min(Comparator.comparingLong(arrivals::get))
            .map(then::get)
            .orElse(0L);
    int cores = run.machine().cores();
    long[] now =
        thousandths(
            RecentLoad.onArrival(
                jobs,
                cores,
                first
                    / 1000.0
                    * PremisePart.in(run.machine().parts(), PremisePart.GIVEN::equals).cores()
                    / cores));
    return row -> Math.min(MOST_GROWTH, FastMath.pow((double) now[row] / then.get(row), give));
  }

  /** A parent is found by its key. One that will not be replayed holds nobody. */
  private static int[] parents(Simulation run) {
    JobTable jobs = run.workload();
    LongColumn follows = jobs.longs(FOLLOWS);
    LongColumn keys = jobs.longs(JobFields.KEY);
    LongColumn cores = jobs.longs(JobFields.CORES);
    Map<Long, Integer> rows = new HashMap<>();
    IntStream.range(0, jobs.has(FOLLOWS) ? jobs.size() : 0)
        .filter(row -> cores.get(row) <= run.machine().cores())
        .forEach(row -> rows.put(keys.get(row), row));
    return IntStream.range(0, jobs.size())
        .map(
            row ->
                follows.isMissing(row)
                    ? Jobs.NONE
                    : rows.getOrDefault(
                        keys.get(row) >> Integer.SIZE << Integer.SIZE | follows.get(row),
                        Jobs.NONE))
        .toArray();
  }
}
