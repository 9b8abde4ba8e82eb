package org.schedwright.sla.internal;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.interval.ConfidenceInterval;
import org.apache.commons.math3.stat.interval.IntervalUtils;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Parallel;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.study.Contract;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.contract.ClassTemplate;
import org.schedwright.sla.internal.contract.ContractDrafts;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Scenario;
import org.schedwright.study.Study;
import org.schedwright.study.Transform;
import org.schedwright.study.Wording;

/**
 * The search that a long-term SLA calls for: the classes' shares, waits and reserved capacity that
 * hold together in every period.
 */
public final class WhatToOffer extends AbstractPlugin implements Question {
  private static final Setting<Long> WAIT =
      Setting.duration(
              "wait",
              "The best class waits at most",
              4 * Durations.HOUR,
              Durations.MINUTE,
              Durations.MAX)
          .usually(Durations.MINUTE, 2 * Durations.DAY)
          .help("What you would like to promise it.");
  private static final Setting<Double> COST =
      Setting.number("cost", "Best effort may wait longer by", 30, 0, 1000)
          .usually(0, 200)
          .unit("%")
          .help("In the mean, against the same jobs today.");
  private static final Metric PROMISED =
      new Metric(
          "promise",
          "Wait of the best class",
          Unit.DURATION,
          Metric.Better.LOWER,
          "What it can be promised in every period.");
  private static final Metric SOLD =
      new Metric(
          "shareSold",
          "Jobs with a promise",
          Unit.FRACTION,
          Metric.Better.HIGHER,
          "Those of all classes but the last.");
  private static final Metric REST =
      new Metric(
          "bestEffortWait",
          "Wait of best effort",
          Unit.DURATION,
          Metric.Better.LOWER,
          "The mean wait of the last class's jobs.");
  private static final Metric BREACH =
      new Metric(
          "breachChance",
          "Chance of a breach",
          Unit.FRACTION,
          Metric.Better.LOWER,
          "That some class misses its promise in some period of the coming year.");
  private static final int FUTURES = 10;

  /** Times today's shares. */
  private static final double[] SCALES = {0.25, 0.5, 1, 2};

  private static final int[] RESERVES = {0, 5, 10, 20};

  public WhatToOffer() {
    super(
        "offer",
        "Which classes can we offer?",
        "Shares, waits and reserved capacity that hold in every month, and their cost to best effort.",
        WAIT,
        WhatToPromise.SHARE,
        COST);
  }

  @Override
  public int listPosition() {
    return 9;
  }

  @Override
  public Topic topic() {
    return Topic.SERVICE;
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    double today =
        Comparison.of(FilteredResults.of(List.of(inquiry.today()), 0)).value(0, Metrics.P95_WAIT);
    return Optional.of(inquiry.today())
        .filter(site -> site.index().started().length >= 50 * Promise.FEWEST)
        .map(
            site ->
                Map.of(
                    WAIT.key(),
                    WAIT.spell(TimeBins.roundLength(Math.max(10 * Durations.MINUTE, today / 3)))));
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "It needs at least " + Unit.count(50 * Promise.FEWEST, "job") + " that ran.";
  }

  /** A study with no classes gets three. */
  private static void ensureClasses(Study study) {
    if (Enforcement.classPaths(study.site()).size() < 2) {
      Contract added = ContractDrafts.add(study.model(), ClassTemplate.threeClasses());
      study.model().getContracts().move(0, added);
    }
  }

  /** Classes that claim their jobs by name have no share to vary. */
  private static List<Change> candidates(Scenario site, List<String> classes, Change enforcing) {
    List<String> drawn =
        classes.subList(0, classes.size() - 1).stream()
            .filter(path -> Enforcement.number(site, path + "share") > 0)
            .toList();
    double all = drawn.stream().mapToDouble(path -> Enforcement.number(site, path + "share")).sum();
    return Arrays.stream(SCALES)
        .filter(scale -> scale == 1 || !drawn.isEmpty() && scale * all < 90)
        .boxed()
        .flatMap(
            scale ->
                Arrays.stream(RESERVES)
                    .mapToObj(
                        reserve -> {
                          Map<String, String> settings =
                              new HashMap<>(
                                  Map.of(classes.get(0) + "reserved", Integer.toString(reserve)));
                          drawn.forEach(
                              path ->
                                  settings.put(
                                      path + "share",
                                      COST.spell(
                                          scale * Enforcement.number(site, path + "share"))));
                          return Change.of(
                                  "as offered, with "
                                      + (drawn.isEmpty()
                                          ? ""
                                          : COST.spell(scale * all) + "% sold and ")
                                      + reserve
                                      + "% reserved",
                                  settings)
                              .then(enforcing);
                        }))
        .toList();
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    ensureClasses(inquiry.study());
    List<String> classes = Enforcement.classPaths(inquiry.scenario());
    // Preemption keeps shorter waits, and priority alone costs less.
    List<ClassOffer> offers =
        Stream.of(Enforcement.of(inquiry), Enforcement.steps())
            .limit(Enforcement.isIn(inquiry.scenario()) ? 1 : 2)
            .distinct()
            .flatMap(
                enforcing ->
                    inquiry.compare(candidates(inquiry.scenario(), classes, enforcing)).stream()
                        .map(
                            effect ->
                                new ClassOffer(
                                    effect,
                                    enforcing.name(),
                                    classes,
                                    inputs.get(WhatToPromise.SHARE),
                                    List.of())))
            .filter(ClassOffer::hasJobs)
            .toList();
    if (offers.isEmpty()) {
      throw new InputException(
          "A class has too few jobs in each period. Give it a larger share, or the contract longer periods.");
    }
    // What is asked for comes first, then the most jobs with a promise, and then the least cost.
    ClassOffer best =
        Collections.min(
            offers,
            Comparator.comparing((ClassOffer offer) -> offer.effect().dropsMore())
                .thenComparingDouble(offer -> Math.max(offer.cost(), inputs.get(COST) / 100))
                .thenComparingLong(offer -> Math.max(offer.bound(0), inputs.get(WAIT)))
                .thenComparingLong(offer -> -Math.round(50 * offer.sold()))
                .thenComparingDouble(ClassOffer::cost));
    List<ClassOffer> shown =
        offers.stream().filter(offer -> offer.policy().equals(best.policy())).toList();
    Function<ClassOffer, Answer> told =
        offer ->
            show(tell(offer, inputs), offer, shown, shown.indexOf(best))
                .trusted(Judge.trustIn(inquiry.today()));
    Answer bare = told.apply(best);
    JobTable log = inquiry.today().jobs();
    if (inquiry.plugins().find(Transform.class, "future").isEmpty()
        || log.lastSubmit() - log.firstSubmit() < 8 * Durations.WEEK) {
      return bare.trusted(Trust.DIRECTION.atMost(bare.trust()))
          .caveat(
              "The waits have no margin for the coming year, since futures need eight weeks of log.");
    }
    inquiry.preview(bare);
    ClassOffer lasting = best.holdingIn(years(inquiry, best, 1));
    return withChance(
        told.apply(lasting),
        years(inquiry, best, 1 + FUTURES).stream().filter(lasting::isBrokenIn).count());
  }

  private static Answer show(Answer answer, ClassOffer best, List<ClassOffer> offers, int marked) {
    DataTable tried =
        new TableOf<>(offers)
            .text(
                new Field(
                    "offer",
                    "Offer",
                    Unit.TEXT,
                    "The jobs with a promise, and the capacity that is kept for the best class."),
                offer -> offer.effect().change().name())
            .number(PROMISED.field(), offer -> offer.bound(0))
            .number(REST.field(), offer -> offer.waitOfTheRest()[1])
            .build("The best class's wait by offer", LogClock.UNDATED);
    return answer
        .chart(
            "The wait that the best class kept in every period of the log, under each offer.",
            () -> Figures.bars(tried, "In the log's worst period", marked))
        .chart(
            "What each offer does to best effort.",
            () -> Figures.bars(tried.with("Best effort's wait by offer", REST.field()), "", marked))
        .table(best.table())
        .table(tried)
        .offering(
            new Answer.Offer(
                "Make It a Contract",
                "SLA",
                study -> {
                  ensureClasses(study);
                  best.sign(study);
                }))
        .offering(new Answer.Download("Page for Customers", "html", best::page));
  }

  private static Answer tell(ClassOffer best, Settings inputs) {
    String reserved =
        best.effect().change().settings().getOrDefault(best.classes().get(0) + "reserved", "0");
    String name = Enforcement.className(best.classes().get(0));
    String offer =
        "Offer "
            + name
            + " to "
            + Wording.about(best.share(0), Unit.FRACTION)
            + " of the jobs, with a start within "
            + Durations.format(best.bound(0));
    double[] rest = best.waitOfTheRest();
    String cost =
        best.cost() < 0.05
            ? "Best effort waits no longer."
            : "Best effort waits " + Wording.about(best.cost(), Unit.FRACTION) + " longer.";
    return Answer.of(Wording.headline(offer + ". " + cost, offer + "."), Answer.Lead.NOWHERE)
        .figure(KeyFigure.of(PROMISED, best.bound(0)))
        .figure(KeyFigure.of(SOLD, best.sold()))
        .figure(KeyFigure.exact(REST, rest[0], rest[1]))
        .and(
            best.bound(0) > inputs.get(WAIT)
                ? "No offer is sure to keep "
                    + Durations.format(inputs.get(WAIT))
                    + " at the cost that you allow."
                : "")
        .and(
            IntStream.range(1, best.promised())
                .mapToObj(
                    place ->
                        Words.sentence(
                            Enforcement.className(best.classes().get(place))
                                + " can be promised "
                                + Durations.format(best.bound(place))
                                + ", for "
                                + Wording.about(best.share(place), Unit.FRACTION)
                                + " of the jobs"))
                .collect(Collectors.joining(" ")))
        .and(
            "It takes "
                + best.policy()
                + (reserved.equals("0")
                    ? ", and no reserved capacity."
                    : ", with " + reserved + "% of the machine reserved for " + name + "."))
        .because("Each wait holds in every period of the log.");
  }

  /** The worst levels of some coming years, which another plug-in makes. */
  private static List<double[]> years(Inquiry inquiry, ClassOffer offer, int firstSeed) {
    List<Scenario> years =
        IntStream.range(firstSeed, firstSeed + FUTURES)
            .mapToObj(
                seed ->
                    inquiry
                        .scenario()
                        .copy("future")
                        .tick(false)
                        .apply(
                            offer
                                .effect()
                                .change()
                                .setting(
                                    Map.of(
                                        "workload.future.months",
                                        "12",
                                        "workload.future.growth",
                                        "0%",
                                        "workload.future.seed",
                                        Integer.toString(seed)))))
            .toList();
    double[][] levels = new double[FUTURES][];
    Parallel.run(
        FUTURES,
        Parallel.cores(),
        i -> levels[i] = offer.worst(years.get(i).run(inquiry.progress())));
    return List.of(levels);
  }

  private static Answer withChance(Answer answer, long broken) {
    ConfidenceInterval range = IntervalUtils.getWilsonScoreInterval(FUTURES, (int) broken, 0.8);
    double chance = (double) broken / FUTURES;
    return answer
        .figure(
            new KeyFigure(
                BREACH,
                Double.NaN,
                chance,
                Math.max(0, Math.min(chance, range.getLowerBound())),
                Math.min(1, Math.max(chance, range.getUpperBound()))))
        .trusted((chance > 0.3 ? Trust.DIRECTION : Trust.SIZE).atMost(answer.trust()))
        .and(
            "In "
                + broken
                + " of "
                + FUTURES
                + " simulated coming years, some class misses its promise in some period.")
        .because(
            "The waits have a margin from ten simulated years. The chance of a breach is from ten others.")
        .caveat(
            "The coming years are drawn from the log's last half year, with no growth. The question “When do we run out?” says what growth does.");
  }
}
