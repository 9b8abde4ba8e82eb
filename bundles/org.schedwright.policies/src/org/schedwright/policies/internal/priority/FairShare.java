package org.schedwright.policies.internal.priority;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.AccountTree;
import org.schedwright.model.platform.Gpus;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.InitialState;
import org.schedwright.simulator.Site;

/** Each job's fair-share factor, from 0 to 1, as of the last tick. */
final class FairShare {
  static final Setting<String> ALGORITHM =
      Setting.choice("algorithm", "Fair share by", List.of("fair-tree", "classic"))
          .help(
              "Fair Tree ranks users level by level. Classic fair share is 2 to the power of −usage"
                  + " / share.");
  static final Setting<Long> HALF_LIFE =
      Setting.duration("halfLife", "Half-life of usage", Durations.WEEK, 0, Durations.MAX)
          .usually(0, 30 * Durations.DAY)
          .help("Past usage counts half after this long; 0 if it never fades.");
  static final Setting<Long> PERIOD =
      Setting.duration(
              "period",
              "Recalculation period",
              5 * Durations.MINUTE,
              Durations.SECOND,
              Durations.WEEK)
          .usually(Durations.MINUTE, Durations.HOUR)
          .help("How often usage and priorities are brought up to date.");
  static final Setting<Double> DAMPENING =
      Setting.number("dampening", "Dampening", 1, 1, 1000)
          .usually(1, 10)
          .help("Divides the exponent of classic fair share, so that heavy use is punished less.");

  static final Setting<String> RESET =
      Setting.choice(
              "reset",
              "Usage is cleared",
              List.of("never", "daily", "weekly", "monthly", "quarterly", "yearly"))
          .help("At midnight. A week begins on Sunday.");

  private final String reset;
  private final IntToDoubleFunction billed;
  private long nextReset = Long.MIN_VALUE;
  private final Site site;
  private final Accounts accounts;
  private final AccountTree tree;
  private final Usage usage;
  private final boolean classic;
  private final double dampening;
  private final Ticks ticks;

  private FairTree ranking;
  private double[] levelShares = {};
  private double[] shares = {};

  /** By entry: Fair Tree's factor, or the effective usage that the classic factor is made from. */
  private double[] figures = {};

  private long due = Long.MIN_VALUE;

  FairShare(Site site, Accounts accounts, Ticks ticks, Settings settings) {
    this.site = site;
    this.accounts = accounts;
    tree = accounts.tree;
    usage = new Usage(tree, settings.get(HALF_LIFE));
    classic = settings.get(ALGORITHM).equals("classic");
    dampening = settings.get(DAMPENING);
    this.ticks = ticks;
    reset = settings.get(RESET);
    billed =
        billed(
            site.machine(),
            field -> field == JobFields.CORES ? site.jobs()::cores : site.jobs().numbers(field, 0),
            site::partition);
    ranking = new FairTree(tree);
    site.onStart(job -> charge(job, 1));
    site.onEnd(job -> charge(job, -1));
  }

  private void charge(int job, int sign) {
    refresh();
    usage.charge(
        accounts.entry(job),
        site.now(),
        sign * billed.applyAsDouble(job) * accounts.qos(job).usageFactor());
  }

  private static IntToDoubleFunction billed(
      Machine machine, Function<Field, IntToDoubleFunction> numbers, IntUnaryOperator partitions) {
    IntToDoubleFunction cores = numbers.apply(JobFields.CORES);
    IntToDoubleFunction memory = numbers.apply(JobFields.MEMORY);
    IntToDoubleFunction gpus = Gpus.held(numbers, machine);
    IntToDoubleFunction nodes = numbers.apply(JobFields.NODES);
    return job -> {
      double own = cores.applyAsDouble(job);
      int partition = partitions.applyAsInt(job);
      return partition < 0
          ? own
          : machine
              .partitions()
              .get(partition)
              .billing()
              .of(
                  (int) own,
                  memory.applyAsDouble(job) * own,
                  gpus.applyAsDouble(job),
                  Math.max(1, nodes.applyAsDouble(job)));
    };
  }

  /** Usage older than five lifetimes has faded to under 1%. */
  static List<InitialState.Usage> past(
      Settings settings, Machine machine, JobTable log, int[] ended, long now) {
    double life =
        (settings.get(HALF_LIFE) == 0 ? Durations.MAX : settings.get(HALF_LIFE)) / Math.log(2);
    List<String> names = machine.partitions().stream().map(Partition::name).toList();
    TextColumn partitions = log.texts(JobFields.PARTITION);
    IntToDoubleFunction billed =
        billed(
            machine,
            field -> job -> Math.max(0, log.longs(field).get(job)),
            job -> names.indexOf(partitions.get(job)));
    TextColumn users = log.texts(JobFields.USER);
    TextColumn accounts =
        log.texts(log.has(JobFields.ACCOUNT) ? JobFields.ACCOUNT : JobFields.GROUP);
    LongColumn starts = log.longs(JobFields.START);
    LongColumn runs = log.longs(JobFields.RUN);
    Map<List<String>, Double> sums = new LinkedHashMap<>();
    for (int i = ended.length - 1;
        i >= 0 && now - starts.get(ended[i]) - runs.get(ended[i]) < 5 * life;
        i--) {
      int job = ended[i];
      double faded =
          StrictMath.exp((starts.get(job) + runs.get(job) - now) / life)
              - StrictMath.exp((starts.get(job) - now) / life);
      sums.merge(
          List.of(accounts.get(job), users.get(job)),
          billed.applyAsDouble(job) * faded * life / Durations.SECOND,
          Double::sum);
    }
    return sums.entrySet().stream()
        .map(
            sum -> new InitialState.Usage(sum.getKey().get(0), sum.getKey().get(1), sum.getValue()))
        .toList();
  }

  private long resetAfter(long time) {
    LocalDate day = site.jobs().clock().local(time).toLocalDate();
    LocalDate next =
        switch (reset) {
          case "daily" -> day.plusDays(1);
          case "weekly" -> day.with(TemporalAdjusters.next(DayOfWeek.SUNDAY));
          case "monthly" -> day.withDayOfMonth(1).plusMonths(1);
          case "quarterly" -> day.with(IsoFields.DAY_OF_QUARTER, 1).plusMonths(3);
          case "yearly" -> day.withDayOfYear(1).plusYears(1);
          default -> day.plusYears(1000);
        };
    return next.atStartOfDay(site.jobs().clock().zone()).toInstant().toEpochMilli();
  }

  /** Usage is brought up to date only on ticks, so it is cleared on the first after midnight. */
  private void clearIfDue() {
    nextReset = nextReset == Long.MIN_VALUE ? resetAfter(site.now()) : nextReset;
    for (; nextReset <= ticks.last(); nextReset = resetAfter(nextReset)) {
      usage.clear(nextReset);
    }
  }

  double factor(int job) {
    int entry = accounts.entry(job);
    refresh();
    if (!classic) {
      return figures[entry];
    }
    int judged = tree.get(entry).sharesParent() ? tree.fairParent(entry) : entry;
    return shares[judged] == 0
        ? 0
        : StrictMath.pow(2, -figures[judged] / shares[judged] / dampening);
  }

  /** Catches up with the last tick. A new user cannot wait for the next. */
  private void refresh() {
    boolean grown = shares.length < tree.size();
    if (grown) {
      levelShares = tree.levelShares();
      shares = tree.shares();
      ranking = new FairTree(tree);
    }
    if (grown || site.now() >= due) {
      clearIfDue();
      double[] used = usage.at(grown ? site.now() : ticks.last());
      figures = classic ? effectiveUsage(used) : ranking.factors(used);
      due = ticks.next();
    }
  }

  /** An entry's own part of all usage, drawn towards its parent's in proportion to its share. */
  private double[] effectiveUsage(double[] used) {
    double[] effective = new double[used.length];
    for (int entry = 1; entry < used.length; entry++) {
      double own = used[entry] == 0 ? 0 : used[entry] / used[AccountTree.ROOT];
      int parent = tree.fairParent(entry);
      effective[entry] =
          parent == AccountTree.ROOT ? own : own + (effective[parent] - own) * levelShares[entry];
    }
    return effective;
  }
}
