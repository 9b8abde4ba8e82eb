package org.schedwright.sla.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.export.Texts;
import org.schedwright.model.Durations;
import org.schedwright.model.Entries;
import org.schedwright.model.LogClock;
import org.schedwright.model.Money;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.study.Contract;
import org.schedwright.model.study.ContractClass;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.audit.Lateness;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.sla.internal.contract.Clause;
import org.schedwright.sla.internal.contract.ContractSettings;
import org.schedwright.sla.internal.contract.Terms;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Study;
import org.schedwright.study.Wording;

/**
 * A contract's shares and reserved capacity as they were replayed, with the wait that each class
 * but the last could be promised in every period.
 *
 * @param classes their paths
 * @param years the {@link #worst} levels of some futures
 */
record ClassOffer(
    Effect effect, String policy, List<String> classes, double target, List<double[]> years) {
  /** With waits that would also hold in nine of ten such years. */
  ClassOffer holdingIn(List<double[]> others) {
    return new ClassOffer(effect, policy, classes, target, others);
  }

  /** For each class with a promise, its level in the worst period. */
  double[] worst(ScenarioResult result) {
    return IntStream.range(0, promised())
        .mapToDouble(place -> Arrays.stream(levels(result, place)).max().orElse(0))
        .toArray();
  }

  private Agreements agreements() {
    return Agreements.of(effect.result().schedule());
  }

  private int[] jobs(ScenarioResult result, int place) {
    int[] granted = Agreements.of(result.schedule()).granted();
    return Rows.where(
        result.index().started(),
        row ->
            row < granted.length
                && granted[row] == place
                && result.measured().contains(result.attempts().arrival()[row]));
  }

  /**
   * By period, the wait that the target's share of a class stayed within. A period with few jobs is
   * left out.
   */
  double[] levels(ScenarioResult result, int place) {
    Terms terms = Agreements.of(result.schedule()).classes().get(place).terms();
    Attempts attempts = result.attempts();
    int[] jobs = jobs(result, place);
    return Rows.byClass(
            Arrays.stream(jobs).map(job -> terms.period(attempts.arrival()[job])).toArray(),
            terms.periods())
        .stream()
        .filter(own -> own.length >= Promise.FEWEST)
        .mapToDouble(
            own ->
                new Percentile()
                    .withEstimationType(Percentile.EstimationType.R_1)
                    .evaluate(Rows.values(own, i -> attempts.waited(jobs[i])), target))
        .toArray();
  }

  /** What held in each period of the log, and of most futures. */
  long bound(int place) {
    double coming =
        years.isEmpty()
            ? 0
            : StatUtils.percentile(years.stream().mapToDouble(year -> year[place]).toArray(), 90);
    return Promise.roundedUp(
        Math.max(coming, Arrays.stream(levels(effect.result(), place)).max().orElse(0)));
  }

  int promised() {
    return classes.size() - 1;
  }

  boolean hasJobs() {
    return IntStream.range(0, promised())
        .allMatch(place -> levels(effect.result(), place).length > 0);
  }

  boolean isBrokenIn(double[] year) {
    return IntStream.range(0, promised()).anyMatch(place -> year[place] > bound(place));
  }

  /** Of all jobs. */
  double share(int place) {
    return (double) jobs(effect.result(), place).length / effect.result().index().started().length;
  }

  /** The jobs that have a promise. */
  double sold() {
    return IntStream.range(0, promised()).mapToDouble(this::share).sum();
  }

  /** The mean wait of the jobs of the last class, on the site as it is and under the offer. */
  double[] waitOfTheRest() {
    int[] granted = agreements().granted();
    var rest =
        new Grouping(
            "Class",
            List.of("the last"),
            (results, scenario) ->
                row -> row < granted.length && granted[row] == promised() ? 0 : -1);
    Comparison.Figures figures = Comparison.of(effect.results().split(rest).get(0)).figures(1);
    return new double[] {figures.before(Metrics.MEAN_WAIT), figures.after(Metrics.MEAN_WAIT)};
  }

  /** How much longer those wait. Minutes do not count. */
  double cost() {
    double[] waits = waitOfTheRest();
    return (waits[1] - waits[0]) / (waits[0] + 10 * Durations.MINUTE);
  }

  private String promise(int place) {
    return place == promised()
        ? "None: best effort"
        : Unit.NUMBER.format(target, LogClock.UNDATED)
            + "% of jobs start within "
            + Durations.format(bound(place));
  }

  DataTable table() {
    return TableOf.range(classes.size())
        .text(Lateness.CLASS, place -> Enforcement.className(classes.get(place)))
        .number(
            new Field("share", "Share of the jobs", Unit.FRACTION, "Of all that ran."), this::share)
        .text(new Field("promise", "Promise", Unit.TEXT, "In every period."), this::promise)
        .number(
            new Field(
                "reserved",
                "Reserved",
                Unit.FRACTION,
                "The part of the machine that is kept for it."),
            place -> agreements().classes().get(place).reserved())
        .build("The classes", LogClock.UNDATED);
  }

  /** For a customer. */
  String page() {
    return Texts.html(
        ClassOffer.class,
        "offer.html",
        Map.of(
            "classes",
            IntStream.range(0, classes.size())
                .mapToObj(
                    place ->
                        Map.of(
                            "name", Enforcement.className(classes.get(place)),
                            "promise", promise(place),
                            "price", Money.format(agreements().classes().get(place).price()),
                            "share",
                                place == promised()
                                    ? "Any job"
                                    : "Up to "
                                        + Wording.about(share(place), Unit.FRACTION)
                                        + " of the site's jobs"))
                .toList()));
  }

  /**
   * Writes the shares, the reserve and the promises into the contract, and adds a scenario that
   * enforces it.
   */
  void sign(Study study) {
    Contract contract =
        study.model().getContracts().stream()
            .filter(one -> classes.get(0).startsWith("contract." + one.getName() + "."))
            .findFirst()
            .orElseThrow();
    Map<String, String> rest = new HashMap<>(effect.change().settings());
    for (ContractClass stored : contract.getClasses()) {
      int place =
          classes.indexOf(ContractSettings.prefix(contract.getName(), stored.getName()) + ".");
      if (place >= 0 && place < promised()) {
        Stream.of("share", "reserved")
            .forEach(
                key ->
                    Optional.ofNullable(rest.remove(classes.get(place) + key))
                        .ifPresent(value -> Entries.put(stored.getSettings(), key, value)));
        PluginUse objective =
            stored.getObjectives().stream()
                .filter(use -> use.getPlugin().equals(Clause.PERCENTILE.id()))
                .findFirst()
                .orElseGet(() -> Entries.use(PluginConfig.of(Clause.PERCENTILE.id())));
        Entries.put(objective.getSettings(), "wait", Durations.exact(bound(place)));
        Entries.put(objective.getSettings(), "target", WhatToPromise.SHARE.spell(target));
        if (objective.eContainer() == null) {
          stored.getObjectives().add(objective);
        }
      }
    }
    Change change = effect.change();
    study
        .site()
        .copy("as offered")
        .apply(
            new Change(change.name(), rest, change.parts(), change.steps(), change.removedSteps()));
  }
}
