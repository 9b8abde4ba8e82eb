package org.schedwright.analysis;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.schedwright.analysis.internal.trust.RecordGap;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;

/**
 * The one place that says whether a result is better than another, and how sure that is.
 * Comparisons, repeats, sweeps, searches, rankings and questions all ask it.
 */
public final class Judge {
  /**
   * With fewer jobs, a schedule is an anecdote: repeats of it come out alike, and prove nothing.
   */
  public static final int FEWEST_JOBS = 200;

  /** An effect on waiting that rests on fewer jobs is one too. */
  private static final int FEWEST_TOUCHED = 20;

  /** A difference below this part of the figure does not matter. */
  public static final double SLIGHT = 0.02;

  /** A range is narrow within this part of the figure, or else within that part of the change. */
  private static final double NARROW = 0.2;

  private static final double NARROW_IN_CHANGE = 0.4;

  /** The record has its own run times, which differ from a replay's by less than this part. */
  private static final double RECORD_DRIFT = 0.01;

  private Judge() {}

  /** Work that was thrown away earns no credit as utilisation. */
  private static Metric judgedBy(Metric metric) {
    return metric.equals(Metrics.UTILISATION) ? Metrics.USEFUL : metric;
  }

  /** The figure by which a metric is judged, or NaN. */
  public static double figure(Map<Metric, Double> values, Metric metric) {
    return Comparison.valueIn(values, judgedBy(metric));
  }

  private static int sign(Metric metric) {
    return metric.better() == Metric.Better.HIGHER ? 1 : -1;
  }

  /** That figure, with the sign that makes more of it better. */
  public static double merit(Map<Metric, Double> values, Metric metric) {
    return sign(metric) * figure(values, metric);
  }

  /** True if a value is at least as good as a bound. */
  public static boolean keeps(double value, Metric metric, double bound) {
    return sign(metric) * (value - bound) >= 0;
  }

  /**
   * Dropping jobs shortens the others' waits, so a result that drops more than its rival has gained
   * nothing.
   */
  public static boolean dropsMore(double dropped, double byRival) {
    return dropped > byRival;
  }

  /**
   * Against the baseline. The record drops nothing, so beside it a replay may drop what every
   * replay does.
   */
  public static boolean dropsMore(FilteredResults results, int scenario) {
    boolean recorded = results.get(results.baseline()).schedule().recorded();
    return dropsMore(
        dropped(results, scenario),
        recorded ? fewestDropped(results) : dropped(results, results.baseline()));
  }

  private static double dropped(FilteredResults results, int scenario) {
    return Comparison.of(results).value(scenario, Metrics.DROPPED);
  }

  private static double fewestDropped(FilteredResults results) {
    return IntStream.range(0, results.size())
        .filter(one -> !results.get(one).schedule().recorded())
        .mapToDouble(one -> dropped(results, one))
        .min()
        .orElse(0);
  }

  /**
   * Those that drop more than is tolerated come after all that do not, and those with no figure
   * come last.
   */
  public static <T> Comparator<T> bestFirst(
      ToDoubleFunction<T> dropped, double tolerated, ToDoubleFunction<T> merit) {
    return Comparator.comparing((T one) -> Double.isNaN(merit.applyAsDouble(one)))
        .thenComparing(one -> dropsMore(dropped.applyAsDouble(one), tolerated))
        .thenComparingDouble(one -> 0 - merit.applyAsDouble(one));
  }

  /**
   * True for the best, and for those that read the same. Nobody is best if all read the same, nor
   * is one that drops more jobs than another.
   */
  static boolean isBest(FilteredResults results, int scenario, Metric metric) {
    IntFunction<Map<Metric, Double>> values = one -> Comparison.of(results).figures(one).own();
    Function<Integer, String> text =
        one -> metric.field().unit().format(figure(values.apply(one), metric), results.clock());
    List<Integer> measured =
        IntStream.range(0, results.size())
            .filter(one -> !Double.isNaN(figure(values.apply(one), metric)))
            .boxed()
            .toList();
    double fewest = fewestDropped(results);
    if (metric.better() == Metric.Better.NEITHER
        || dropsMore(dropped(results, scenario), fewest)
        || measured.stream().map(text).distinct().count() < 2) {
      return false;
    }
    Integer best =
        Collections.min(
            measured,
            bestFirst(
                one -> dropped(results, one), fewest, one -> merit(values.apply(one), metric)));
    return text.apply(scenario).equals(text.apply(best));
  }

  /**
   * One more than the rivals that beat it: by dropping fewer jobs, or else by their whole interval.
   * Those that cannot be told apart share a rank.
   */
  public static double rank(SweepTable.Point own, List<SweepTable.Point> rivals, Metric metric) {
    ToDoubleFunction<SweepTable.Point> margin = point -> point.margins().getOrDefault(metric, 0.0);
    Predicate<SweepTable.Point> beats =
        rival ->
            dropsMore(own, rival)
                || !dropsMore(rival, own)
                    && merit(rival.metrics(), metric) - merit(own.metrics(), metric)
                        > margin.applyAsDouble(own) + margin.applyAsDouble(rival);
    return Double.isNaN(own.value(metric)) ? Double.NaN : 1 + rivals.stream().filter(beats).count();
  }

  /** Of points that were repeated, by more than their intervals. */
  public static boolean dropsMore(SweepTable.Point own, SweepTable.Point rival) {
    double margins =
        own.margins().getOrDefault(Metrics.DROPPED, 0.0)
            + rival.margins().getOrDefault(Metrics.DROPPED, 0.0);
    return dropsMore(own.value(Metrics.DROPPED) - margins, rival.value(Metrics.DROPPED));
  }

  /** Of a difference from the baseline. */
  public static Verdict verdict(Metric metric, Interval difference, boolean dropsMore) {
    return verdict(
        metric,
        difference.mean() - difference.margin(),
        difference.mean() + difference.margin(),
        dropsMore);
  }

  /** True if the one run went the better way, whatever chance may have had to do with it. */
  public static boolean looksBetter(KeyFigure figure) {
    return sign(figure.metric()) * (figure.after() - figure.before()) > 0;
  }

  private static Verdict verdict(Metric metric, double least, double most, boolean dropsMore) {
    if (metric.better() == Metric.Better.NEITHER) {
      return Verdict.UNJUDGED;
    }
    if (!(least > 0 || most < 0)) {
      return Verdict.UNCLEAR;
    }
    if (sign(metric) * least < 0) {
      return Verdict.WORSE;
    }
    return dropsMore ? Verdict.DROPS_JOBS : Verdict.BETTER;
  }

  /** Of one run against the baseline, with no regard to chance. */
  static Verdict verdict(FilteredResults results, int scenario, Metric metric) {
    Comparison.Figures run = Comparison.of(results).figures(scenario);
    double change = figure(run.own(), metric) - figure(run.base(), metric);
    return change == 0
        ? Verdict.SAME
        : verdict(metric, change, change, dropsMore(results, scenario));
  }

  /** Of paired repeats, by their 95% interval. */
  public static Verdict verdict(Evidence evidence, Metric metric) {
    Interval dropped = difference(evidence, Metrics.DROPPED);
    return verdict(
        metric,
        difference(evidence, judgedBy(metric)),
        dropsMore(dropped.mean(), dropped.margin()));
  }

  /** Of paired repeats, from their baselines. */
  public static Interval difference(Evidence evidence, Metric metric) {
    return Interval.paired(
        evidence.repeats().stream().mapToDouble(run -> run.after(metric)).toArray(),
        evidence.repeats().stream().mapToDouble(run -> run.before(metric)).toArray(),
        evidence.blocks());
  }

  /**
   * True if more repeats would hardly change the ruling: its range is narrow, and the difference is
   * twice its margin or else slight.
   */
  public static boolean isPlain(
      FilteredResults results, int scenario, Metric metric, Evidence evidence) {
    Ruling ruling = rule(results, scenario, metric, evidence);
    Interval difference = difference(evidence, metric);
    return ruling.trust() == Trust.SIZE
        && (ruling.verdict() == Verdict.SAME
            || 2 * difference.margin() <= Math.abs(difference.mean()));
  }

  /**
   * The mean wait or, where a scenario splits jobs or alters their run times, the mean time to
   * finish.
   */
  public static Metric yardstick(FilteredResults results, int scenario) {
    double altered =
        sumOverPairs(
            results, scenario, WholeJobs::ran, (before, after) -> Math.abs(after - before));
    boolean recorded =
        results.get(results.baseline()).schedule().recorded()
            || results.get(scenario).schedule().recorded();
    double usual =
        recorded
            ? RECORD_DRIFT
                * sumOverPairs(results, scenario, WholeJobs::ran, (before, after) -> before)
            : 0;
    double split =
        sumOverPairs(
            results,
            scenario,
            (jobs, job) -> jobs.isSplit(job) ? 1 : 0,
            (before, after) -> Math.abs(after - before));
    return altered > usual || split > 0 ? Metrics.TIME_TO_FINISH : Metrics.MEAN_WAIT;
  }

  /** Something of one job. */
  private interface OfJob {
    long in(WholeJobs jobs, int job);
  }

  private static double sumOverPairs(
      FilteredResults results, int scenario, OfJob value, LongBinaryOperator ofPair) {
    int[] rows = results.rows(scenario, FilteredResults.Scope.COMPARED);
    int[] baseRows =
        results.against(scenario).rows(results.baseline(), FilteredResults.Scope.COMPARED);
    WholeJobs own = WholeJobs.of(results.get(scenario));
    WholeJobs base = WholeJobs.of(results.get(results.baseline()));
    return IntStream.range(0, results.paired(scenario) ? rows.length : 0)
        .mapToDouble(i -> ofPair.applyAsLong(value.in(base, baseRows[i]), value.in(own, rows[i])))
        .sum();
  }

  /** What a scenario does to a metric, against the baseline. */
  public static Ruling rule(
      FilteredResults results, int scenario, Metric metric, Evidence evidence) {
    Comparison.Figures run = Comparison.of(results).figures(scenario);
    KeyFigure figure = Ranges.of(run, metric, evidence);
    if (areTooFew(results, scenario, metric)) {
      return new Ruling(figure, Verdict.UNCLEAR, Trust.NONE, Ruling.Doubt.FEW_JOBS);
    }
    KeyFigure judged = Ranges.of(run, judgedBy(metric), evidence);
    double scale = scale(run, metric);
    boolean drops =
        dropsMore(results, scenario)
            && (evidence.repeats().isEmpty()
                || dropsMore(difference(evidence, Metrics.DROPPED).mean(), 0));
    Verdict verdict = verdict(judged, scale, drops);
    if (evidence.most() != Trust.SIZE) {
      return new Ruling(
          figure,
          verdict,
          trust(judged, scale, verdict).atMost(evidence.most()),
          Ruling.Doubt.MODEL);
    }
    Trust trust = trust(judged, scale, verdict);
    return new Ruling(
        figure, verdict, trust, trust == Trust.SIZE ? Ruling.Doubt.NONE : Ruling.Doubt.RANGE);
  }

  private static Verdict verdict(KeyFigure figure, double scale, boolean dropsMore) {
    double least = figure.low() - figure.before();
    double most = figure.high() - figure.before();
    Verdict verdict = verdict(figure.metric(), least, most, dropsMore);
    double slight = slight(figure.metric(), scale);
    boolean ofWaiting = Metrics.OF_WAITING.contains(figure.metric());
    if (Math.max(most, -least) <= slight && (ofWaiting || verdict == Verdict.UNCLEAR)) {
      return dropsMore ? Verdict.DROPS_JOBS : Verdict.SAME;
    }
    // The replay shows next to nothing, and only a rival model makes the range reach further.
    boolean hollow =
        ofWaiting
            && Math.abs(figure.after() - figure.before()) <= slight
            && most - least > NARROW * scale;
    return hollow && !dropsMore ? Verdict.UNCLEAR : verdict;
  }

  private static Trust trust(KeyFigure figure, double scale, Verdict verdict) {
    if (verdict == Verdict.UNCLEAR) {
      return Trust.NONE;
    }
    double narrow =
        Math.max(NARROW * scale, NARROW_IN_CHANGE * Math.abs(figure.after() - figure.before()));
    return verdict == Verdict.SAME || figure.high() - figure.low() <= narrow
        ? Trust.SIZE
        : Trust.DIRECTION;
  }

  /**
   * What a change is large or small against. A scheduler has no say in most of the time to finish,
   * so that goes by the wait.
   */
  private static double scale(Comparison.Figures run, Metric metric) {
    return Math.abs(run.before(metric.equals(Metrics.TIME_TO_FINISH) ? Metrics.MEAN_WAIT : metric));
  }

  private static double slight(Metric metric, double scale) {
    return Math.max(metric.field().unit() == Unit.DURATION ? Durations.SECOND : 0, SLIGHT * scale);
  }

  public static boolean hasEnoughJobs(FilteredResults results, int scenario) {
    return results.rows(scenario, FilteredResults.Scope.COMPARED).length >= FEWEST_JOBS;
  }

  private static boolean areTooFew(FilteredResults results, int scenario, Metric metric) {
    if (!hasEnoughJobs(results, scenario)) {
      return true;
    }
    double touched =
        Metrics.OF_WAITING.contains(metric)
            ? sumOverPairs(
                results,
                scenario,
                WholeJobs::timeToFinish,
                (before, after) -> before == after ? 0 : 1)
            : 0;
    Comparison.Figures run = Comparison.of(results).figures(scenario);
    return touched > 0
        && touched < FEWEST_TOUCHED
        && Math.abs(run.after(metric) - run.before(metric)) > slight(metric, scale(run, metric));
  }

  /**
   * What a scenario means for one group, whose jobs the results hold. A slight change counts as
   * none.
   */
  public static Stake stake(String group, FilteredResults results, int scenario, Metric metric) {
    Comparison.Figures run = Comparison.of(results).figures(scenario);
    double before = run.before(metric);
    double after = run.after(metric);
    if (dropsMore(results, scenario)) {
      return new Stake(group, Verdict.DROPS_JOBS, before, after, (long) dropped(results, scenario));
    }
    boolean matters = Math.abs(after - before) > slight(metric, scale(run, metric));
    return new Stake(
        group, matters ? verdict(results, scenario, metric) : Verdict.SAME, before, after, 0);
  }

  /**
   * The most trust that a replay earns by its distance from the record. One with no record to go by
   * is its own truth. One that is near only because over three quarters of its waiting is fitted
   * earns a direction at most.
   */
  public static Trust trustIn(ScenarioResult replay) {
    boolean fitted =
        replay.index().plugins().all(Analysis.class).stream()
            .anyMatch(analysis -> analysis.unexplained(replay) > 0.75);
    return RecordGap.of(replay)
        .map(RecordGap::trust)
        .orElse(Trust.SIZE)
        .atMost(fitted ? Trust.DIRECTION : Trust.SIZE);
  }
}
