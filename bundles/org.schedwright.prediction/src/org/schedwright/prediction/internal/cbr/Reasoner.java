package org.schedwright.prediction.internal.cbr;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.FastMath;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.prediction.internal.predictors.Attribute;
import org.schedwright.simulator.JobFacts;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.RunContext;

/** The case-based cycle, during one run. */
final class Reasoner implements Predictor.Learner {
  private static final Field SIMILARITY =
      new Field("similarity", "Similarity", Unit.FRACTION, "Against the most similar case.");
  private static final Field SHARE =
      new Field(
          "share",
          "Say",
          Unit.FRACTION,
          "Its part in the prediction, which is near the weighted median.");
  private static final Field ADAPTED =
      new Field("adapted", "Adapted", Unit.DURATION, "Its run time, scaled to this job.");
  private static final Field RAN = new Field("ran", "Ran", Unit.DURATION, "Its own run time.");
  private static final Field AGE =
      new Field("age", "Ended before", Unit.DURATION, "How long before this job arrived.");

  /** How quickly the interval's width follows its misses. */
  private static final double WIDTH_RATE = 0.005;

  /**
   * The prediction is the mean of three quantiles this far apart, which steadies it where cases
   * disagree.
   */
  private static final double SMOOTHING = 0.08;

  /**
   * Past this many jobs in the system, the cases behind further predictions are not kept for
   * revision.
   */
  private static final int MOST_PENDING = 20_000;

  private record Pending(Case problem, Optional<Neighbours> basis, double low, double high) {}

  private final RunContext context;
  private final JobFacts jobs;
  private final Similarity similarity;
  private final Adaptation adaptation;
  private final CaseBase base;
  private final IntToDoubleFunction index;
  private final IntToDoubleFunction work;
  private final IntUnaryOperator sites;
  private final int neighbours;
  private final double quantile;
  private final boolean learns;
  private final DoubleColumn.Builder lows;
  private final DoubleColumn.Builder highs;

  private final Map<Integer, Pending> pending = new HashMap<>();

  /** The logarithm of the factor by which intervals are widened at each end. */
  private double widening = 0.1;

  Reasoner(RunContext context, Settings settings) {
    this.context = context;
    jobs = context.jobs();
    similarity = new Similarity(jobs, settings);
    adaptation = new Adaptation(settings.get(CaseBased.REQUEST), jobs.names(JobFields.SITE).size());
    base = new CaseBase(settings.get(CaseBased.KEPT));
    index = column(settings.get(CaseBased.INDEX), false);
    work = column(settings.get(CaseBased.WORK), true);
    sites = settings.get(CaseBased.SITES) ? jobs.codes(JobFields.SITE) : job -> -1;
    neighbours = settings.get(CaseBased.NEIGHBOURS);
    quantile = settings.get(CaseBased.QUANTILE);
    learns = settings.get(CaseBased.LEARN);
    lows = context.results().column(Estimates.LOW);
    highs = context.results().column(Estimates.HIGH);
    context.results().atEnd(() -> context.results().add(similarity.table()));
  }

  private IntToDoubleFunction column(String name, boolean amount) {
    Optional<Attribute> found = name.isEmpty() ? Optional.empty() : Attribute.named(jobs, name);
    if (amount && found.filter(attribute -> !attribute.isAmount()).isPresent()) {
      throw new InputException(
          "The amount of work must be a column of numbers, and \"" + name + "\" is not.");
    }
    return found.map(Attribute::value).orElse(job -> Attribute.MISSING);
  }

  private CaseBase.Shelf shelf(int job) {
    return base.shelf(index.applyAsDouble(job));
  }

  /** Once for each arrival. */
  private Case problem(int job) {
    CaseBase.Shelf shelf = shelf(job);
    return new Case(
        job,
        similarity.values(job, shelf.previousRun(), shelf.pause(context.now())),
        context.now(),
        Math.max(0, jobs.requestedTime(job)),
        Math.max(0, work.applyAsDouble(job)),
        sites.applyAsInt(job),
        0,
        0);
  }

  private Neighbours retrieve(Case problem) {
    Case[] candidates = base.candidates(shelf(problem.job()));
    double[] distances = new double[candidates.length];
    for (int place = 0; place < distances.length; place++) {
      distances[place] = similarity.distance(problem, candidates[place], place);
    }
    return Neighbours.nearest(
        candidates, distances, neighbours, entry -> adaptation.reuse(entry, problem));
  }

  @Override
  public long predict(int job) {
    Case problem = problem(job);
    Neighbours basis = retrieve(problem);
    double most = problem.limit() > 0 ? problem.limit() : Durations.MAX;
    if (basis.isEmpty()) {
      note(new Pending(problem, Optional.empty(), Durations.SECOND, most));
      return LongColumn.MISSING;
    }
    double value =
        (basis.quantile(quantile - SMOOTHING)
                + basis.quantile(quantile)
                + basis.quantile(quantile + SMOOTHING))
            / 3;
    double factor = FastMath.exp(widening);
    double tail = (1 - Estimates.COVERAGE) / 2;
    boolean revised = (learns || problem.site() >= 0) && pending.size() < MOST_PENDING;
    note(
        new Pending(
            problem,
            revised ? Optional.of(basis) : Optional.empty(),
            wholeSeconds(Math.min(value, basis.quantile(tail) / factor), Math::floor),
            wholeSeconds(
                Math.min(most, Math.max(value, basis.quantile(1 - tail) * factor)), Math::ceil)));
    return (long) value;
  }

  private void note(Pending made) {
    int job = made.problem.job();
    pending.put(job, made);
    if (made.high < Durations.MAX) {
      lows.set(job, made.low);
      highs.set(job, made.high);
    }
  }

  private static double wholeSeconds(double millis, DoubleUnaryOperator rounding) {
    return Math.max(1, rounding.applyAsDouble(millis / Durations.SECOND)) * Durations.SECOND;
  }

  @Override
  public void learn(int job) {
    Pending made = Objects.requireNonNull(pending.remove(job));
    Case ended = made.problem.ended(context.now(), Math.max(Durations.SECOND, jobs.runTime(job)));
    revise(ended, made);
    base.retain(shelf(job), ended);
  }

  private void revise(Case ended, Pending made) {
    boolean missed = ended.run() < made.low || ended.run() > made.high;
    widening =
        Math.max(
            -1, Math.min(4, widening + WIDTH_RATE * ((missed ? 1 : 0) - (1 - Estimates.COVERAGE))));
    made.basis.ifPresent(basis -> adaptation.revise(ended, basis));
    made.basis.filter(basis -> learns).ifPresent(basis -> similarity.revise(ended, basis));
  }

  @Override
  public List<Column> explain(int job) {
    Case problem = problem(job);
    Neighbours basis = retrieve(problem);
    int[] order =
        IntStream.range(0, basis.cases().length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -basis.shares()[i]))
            .mapToInt(i -> i)
            .toArray();
    IntFunction<Case> entry = row -> basis.cases()[order[row]];
    List<Column> columns =
        new ArrayList<>(
            List.of(
                LongColumn.of(Estimates.CASE, order.length, row -> entry.apply(row).job()),
                DoubleColumn.of(
                    SIMILARITY,
                    order.length,
                    row -> basis.shares()[order[row]] / basis.shares()[order[0]]),
                DoubleColumn.of(SHARE, order.length, row -> basis.shares()[order[row]]),
                DoubleColumn.of(RAN, order.length, row -> entry.apply(row).run()),
                DoubleColumn.of(ADAPTED, order.length, row -> basis.runs()[order[row]]),
                DoubleColumn.of(
                    AGE, order.length, row -> problem.arrival() - entry.apply(row).end())));
    for (Attribute attribute : similarity.attributes) {
      IntToDoubleFunction value = row -> attribute.of(entry.apply(row).job());
      columns.add(
          attribute.field().unit() == Unit.TEXT
              ? TextColumn.of(
                  attribute.field(),
                  order.length,
                  row -> jobs.texts(attribute.field()).apply(entry.apply(row).job()))
              : DoubleColumn.of(
                  attribute.field(),
                  order.length,
                  row ->
                      value.applyAsDouble(row) == Attribute.MISSING
                          ? Double.NaN
                          : value.applyAsDouble(row)));
    }
    return columns;
  }
}
