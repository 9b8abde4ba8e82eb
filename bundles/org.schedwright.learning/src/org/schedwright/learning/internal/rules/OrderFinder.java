package org.schedwright.learning.internal.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.MathArrays;
import org.schedwright.learning.internal.audit.HeadStarts;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.audit.Walk;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;

/**
 * Finds how the queue is ordered, from who overtook whom. A job that starts while a smaller and
 * shorter one waits must have been ahead of it, whatever the backfilling.
 */
public final class OrderFinder {
  private static final int MOST_PAIRS = 6_000;
  private static final int QUEUES = 8;
  private static final int ROUNDS = 8;
  private static final Set<WaitCause> NO_RIVALS =
      EnumSet.of(WaitCause.LIMIT, WaitCause.FOLLOWING, WaitCause.OUTAGE, WaitCause.CYCLE);

  /** The features of a job before those of its queue. */
  private static final int WAIT = 0;

  private static final int SHARE = 1;
  private static final int OTHERS = 2;

  private final History history;
  private final Field field;
  private final TextColumn queues;
  private final List<String> names;
  private final int[] places;

  /**
   * Each is the features of the job that started, less those of one that it was ahead of. Waits are
   * in units of the mean.
   */
  private final List<double[]> pairs = new ArrayList<>();

  private final double meanWait;

  public OrderFinder(History history, Premises premises, Progress progress) {
    this.history = history;
    field = history.jobs.has(JobFields.QUEUE) ? JobFields.QUEUE : JobFields.PARTITION;
    queues = history.jobs.texts(field);
    names =
        Arrays.stream(history.byStart)
            .mapToObj(queues::get)
            .filter(name -> name.matches("[^'\",]+"))
            .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .sorted(Comparator.comparing(queue -> -queue.getValue()))
            .limit(QUEUES)
            .map(Map.Entry::getKey)
            .toList();
    places = queues.names().stream().mapToInt(names::indexOf).toArray();
    meanWait = history.totalWait / history.byStart.length + 1;
    gather(premises, progress);
  }

  private void gather(Premises premises, Progress progress) {
    var usage = new UsageRanks(history);
    int stride = 1 + history.byStart.length / MOST_PAIRS;
    int[] next = {history.byStart.length - 1};
    int[] taken = new int[history.jobs.size()];
    new Walk(history, premises)
        .run(
            (walk, job, cause) -> {
              while (next[0] > 0 && history.start[history.byStart[next[0]]] > walk.now) {
                next[0]--;
              }
              int winner = history.byStart[next[0]];
              if (!NO_RIVALS.contains(cause)
                  && history.start[winner] == walk.now
                  && next[0] % stride == 0
                  && isEasier(job, winner)
                  && isSampled(++taken[winner], history.arrival[job] > history.arrival[winner])) {
                pairs.add(
                    MathArrays.ebeSubtract(
                        features(winner, walk.now, usage), features(job, walk.now, usage)));
              }
            },
            progress);
  }

  /**
   * The first two that a job was ahead of, and some of those that came later, which lie deep in the
   * queue.
   */
  private static boolean isSampled(int count, boolean later) {
    return count <= 2 || later && count % 8 == 0;
  }

  private boolean isEasier(int job, int other) {
    return history.limit[job] <= history.limit[other]
        && Stream.of(history.needs).allMatch(needs -> needs[job] <= needs[other]);
  }

  private double[] features(int job, long now, UsageRanks usage) {
    double[] features = new double[OTHERS + names.size()];
    features[WAIT] = (now - history.arrival[job]) / meanWait;
    features[SHARE] = usage.factor(job, now);
    if (!queues.isMissing(job) && places[queues.code(job)] >= 0) {
      features[OTHERS + places[queues.code(job)]] = 1;
    }
    return features;
  }

  /**
   * Logistic regression by Newton's method, with a slight ridge. Features that are left out get no
   * weight.
   */
  private double[] weights(IntPredicate used) {
    int size = OTHERS + names.size();
    RealVector weights = new ArrayRealVector(size);
    for (int round = 0; round < ROUNDS; round++) {
      RealMatrix curvature = MatrixUtils.createRealIdentityMatrix(size).scalarMultiply(0.1);
      RealVector slope = weights.mapMultiply(-0.1);
      for (double[] pair : pairs) {
        int[] present = IntStream.range(0, size).filter(used).filter(i -> pair[i] != 0).toArray();
        double wrong =
            1 / (1 + StrictMath.exp(new ArrayRealVector(pair, false).dotProduct(weights)));
        for (int i : present) {
          slope.addToEntry(i, wrong * pair[i]);
          for (int j : present) {
            curvature.addToEntry(i, j, wrong * (1 - wrong) * pair[i] * pair[j]);
          }
        }
      }
      weights = weights.add(new LUDecomposition(curvature).getSolver().solve(slope));
    }
    return weights.toArray();
  }

  /**
   * Orders by queue, by fair share and by both, if jobs overtake at all; then some by size, on
   * which overtaking is silent. Where replays are cheap, there are more of those.
   */
  public List<Rule> rules(boolean cheap) {
    double overtaking =
        pairs.stream().filter(pair -> pair[WAIT] < 0).count() / (pairs.size() + 1.0);
    List<Rule> rules = new ArrayList<>();
    if (overtaking > 0.02) {
      List<IntPredicate> models =
          names.size() > 1
              ? List.of(i -> i != SHARE, i -> i < OTHERS, i -> true)
              : List.of(i -> i < OTHERS);
      models.stream()
          .map(this::weights)
          .flatMap(weights -> rule(weights, overtaking).stream())
          .forEach(rules::add);
    }
    double meanCores =
        Arrays.stream(history.byStart).mapToDouble(history::cores).average().orElse(1);
    long perCore = Math.max(1, Math.round(meanWait / Durations.SECOND / meanCores));
    PluginConfig order = PluginConfig.of(HeadStarts.ID);
    for (long weight :
        cheap ? new long[] {perCore, perCore / 4, 4 * perCore} : new long[] {perCore}) {
      rules.add(
          bySize(
              "Each core is worth " + Durations.format(weight * Durations.SECOND) + " of waiting.",
              order.with("cores", Long.toString(weight))));
    }
    rules.add(bySize("Short jobs come first.", order.with("limit", "-1000")));
    rules.add(bySize("Wide jobs come first.", order.with("cores", Long.toString(1000 * perCore))));
    if (cheap) {
      rules.add(
          bySize("Narrow jobs come first.", order.with("cores", Long.toString(-1000 * perCore))));
      PluginConfig formula = PluginConfig.of("formula");
      rules.add(
          bySize(
              "Priority is the wait over the time limit.",
              formula.with("priority", "wait / limit")));
      rules.add(
          bySize(
              "Priority is the cores, times the cube of the wait over the time limit.",
              formula.with("priority", "cores * (wait / limit)^3")));
      rules.add(
          bySize(
              "Priority is the cores, times the square of the wait.",
              formula.with("priority", "cores * wait^2")));
    }
    return rules;
  }

  private static Rule bySize(String statement, PluginConfig step) {
    return Rule.fact("priority", statement, statement, List.of(step), 0.025).asGuess(true);
  }

  /** Each weight as the seconds of waiting that it is worth. */
  private Optional<Rule> rule(double[] weights, double overtaking) {
    double largest = Arrays.stream(weights).map(Math::abs).max().orElse(0);
    double perSecond = Math.max(weights[WAIT], largest / 300) * Durations.SECOND / meanWait;
    double lowest = Arrays.stream(weights).skip(OTHERS).min().orElse(0);
    double highest = Arrays.stream(weights).skip(OTHERS).max().orElse(0);
    var formula = new StringJoiner(" + ").add("wait");
    var words = new StringJoiner("; ", "Priority, as a head start in the queue: ", ".");
    var starts = new StringJoiner(", ");
    for (int i = 0; i < names.size(); i++) {
      long start = Math.round((weights[OTHERS + i] - lowest) / perSecond);
      if (weights[OTHERS + i] - lowest > Math.max(0.3, (highest - lowest) / 12)) {
        formula.add(start + " * (" + field.id() + " == '" + names.get(i) + "')");
        words.add(Durations.format(start * 1e3) + " for " + field.id() + " " + names.get(i));
        starts.add(
            names.get(i)
                + "="
                + Durations.exact(Math.min(Durations.MAX, start * Durations.SECOND)));
      }
    }
    boolean shares = weights[SHARE] > 0.3;
    if (shares) {
      formula.add(Math.round(weights[SHARE] / perSecond) + " * fairshare");
      words.add("up to " + Durations.format(weights[SHARE] / perSecond * 1e3) + " by fair share");
    }
    String key = "order " + shares + (starts.length() > 0);
    PluginConfig rank = PluginConfig.of(HeadStarts.ID).with("queues", starts.toString());
    return Optional.of(
            Rule.fact(
                    shares ? "fair share" : "priority",
                    key,
                    words.toString(),
                    shares
                        ? List.of(
                            PluginConfig.of("formula").with("priority", formula.toString()), rank)
                        : List.of(rank),
                    overtaking)
                .asGuess(true))
        .filter(rule -> !formula.toString().equals("wait"));
  }

  /** Other ways to backfill. A deep queue is too slow to reserve for in full. */
  public static List<Rule> backfilling(boolean cheap) {
    PluginConfig backfill = PluginConfig.of("backfill");
    Stream<Rule> quick =
        Stream.of(
            way(
                "Any job starts that fits, and nothing is reserved for wide ones.",
                backfill.with("window", "1 s"),
                PluginConfig.of(Premises.GREEDY)),
            way("The shortest job is backfilled first.", backfill.with("order", "shortest")),
            way("Backfilling spares the first 4 jobs in the queue.", backfill.with("depth", "4")));
    return Stream.concat(
            quick,
            Stream.of(
                    way("Backfilling delays no job at all.", PluginConfig.of("conservative")),
                    way("Backfilling spares every job ahead.", backfill.with("depth", "1000")))
                .filter(rule -> cheap))
        .toList();
  }

  private static Rule way(String statement, PluginConfig... premises) {
    return Rule.fact("backfilling", statement, statement, List.of(premises), 0.02).asGuess(true);
  }

  /** Only if hardly a job starts while an earlier one of its partition waits. */
  public static Optional<Rule> strict(History history) {
    TextColumn partitions = history.jobs.texts(JobFields.PARTITION);
    long[] latest = new long[partitions.names().size() + 1];
    Arrays.fill(latest, Long.MIN_VALUE);
    int overtaking = 0;
    for (int job : history.byArrival) {
      int partition = partitions.code(job) + 1;
      overtaking += history.start[job] + Durations.MINUTE < latest[partition] ? 1 : 0;
      latest[partition] = Math.max(latest[partition], history.start[job]);
    }
    return overtaking > history.byStart.length / 50
        ? Optional.empty()
        : Optional.of(
            way("No job is backfilled.", PluginConfig.of(Premises.STRICT)).asGuess(false));
  }
}
