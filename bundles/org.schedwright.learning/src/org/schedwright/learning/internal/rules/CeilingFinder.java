package org.schedwright.learning.internal.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Holders;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.audit.Sightings;
import org.schedwright.model.Durations;
import org.schedwright.model.Parallel;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.Unit;

/**
 * Finds ceilings on what is run at once. A ceiling is proposed only where jobs waited at it with
 * room to run, so a user's habit is none.
 */
public final class CeilingFinder {
  /** Of all waiting: the least that a ceiling must explain, and that a change of one must. */
  private static final double LEAST = 0.002;

  /**
   * One that was met on too few days to be sure of is still worth a guess, if those days had this
   * part of all waiting.
   */
  private static final double LEAST_OF_GUESS = 0.15;

  private static final double CHANGE = 0.008;
  private static final double CAPACITY_CHANGE = 0.001;
  private static final double BELIED = 2;
  private static final int NAMED = 6;

  private final History history;
  private final Sightings evidence;

  public CeilingFinder(History history, Sightings evidence) {
    this.history = history;
    this.evidence = evidence;
  }

  /** By each column that tells jobs apart, and long jobs by the commonest limits. */
  static List<Holders> kinds(History history) {
    Stream<Holders> named =
        Holders.FIELDS.stream()
            .filter(field -> history.jobs.texts(field).names().size() > 1)
            .map(field -> new Holders(field.id(), "", 0));
    LongColumn limits = history.jobs.longs(JobFields.LIMIT);
    Map<Long, Double> work =
        Arrays.stream(history.byStart)
            .filter(job -> !limits.isMissing(job))
            .boxed()
            .collect(
                Collectors.groupingBy(
                    limits::get,
                    TreeMap::new,
                    Collectors.summingDouble(job -> Math.sqrt(history.limit[job]))));
    long longest = work.keySet().stream().mapToLong(limit -> limit).max().orElse(0);
    Stream<Long> common =
        work.entrySet().stream()
            .sorted(Comparator.comparing(limit -> -limit.getValue()))
            .limit(6)
            .map(Map.Entry::getKey);
    Stream<Long> round = Stream.of(2, 4, 6, 8, 12, 24, 48).map(hours -> hours * Durations.HOUR);
    // Two bounds with no limit between them are one.
    Stream<Holders> lengthy =
        Stream.concat(common, round)
            .map(
                bound ->
                    work.keySet().stream()
                        .filter(limit -> limit <= bound)
                        .max(Long::compare)
                        .orElse(longest))
            .filter(bound -> bound < longest && bound > 0)
            .distinct()
            .sorted()
            .map(bound -> new Holders(Holders.MACHINE, "", bound));
    return Stream.concat(named, lengthy).toList();
  }

  public List<Rule> rules() {
    List<Holders> kinds = kinds(history);
    List<List<Rule>> found = new ArrayList<>(Collections.nCopies(kinds.size(), List.of()));
    Parallel.run(
        kinds.size(),
        Parallel.cores(),
        i ->
            found.set(
                i,
                Holders.MEASURES.stream()
                    .filter(
                        measure ->
                            measure.equals("jobs")
                                || Arrays.stream(history.byStart)
                                    .map(Holders.amounts(history, measure))
                                    .distinct()
                                    .skip(1)
                                    .findAny()
                                    .isPresent())
                    .flatMap(measure -> rules(kinds.get(i), measure))
                    .toList()));
    return found.stream().flatMap(List::stream).toList();
  }

  private Stream<Rule> rules(Holders kind, String measure) {
    var levels =
        new Levels(history, evidence, kind.codes(history.jobs), Holders.amounts(history, measure));
    List<String> names =
        Holders.FIELDS.stream()
            .filter(field -> field.id().equals(kind.per()))
            .flatMap(field -> history.jobs.texts(field).names().stream())
            .toList();
    return IntStream.concat(
            IntStream.of(-1),
            Arrays.stream(names.isEmpty() ? new int[0] : levels.mostKept(NAMED))
                .filter(holder -> !names.get(holder).contains(",")))
        .boxed()
        .flatMap(
            holder -> {
              Holders who = holder < 0 ? kind : new Holders(kind.per(), names.get(holder), 0);
              return rule(levels, who, holder, measure).stream();
            });
  }

  private Optional<Rule> rule(Levels levels, Holders who, int holder, String measure) {
    Levels.Fit fit = levels.fit(holder, BELIED, CHANGE * history.totalWait);
    if (fit.gain() < LEAST * history.totalWait) {
      return Optional.empty();
    }
    boolean guess = !levels.occasions(holder, fit.epochs()).standOut(fit.epochs().size() - 1);
    return guess && fit.gain() < LEAST_OF_GUESS * history.totalWait
        ? Optional.empty()
        : Optional.of(rule(levels, who, holder, measure, fit).asGuess(guess));
  }

  private Rule rule(Levels levels, Holders who, int holder, String measure, Levels.Fit fit) {
    List<PluginConfig> steps = new ArrayList<>();
    for (Levels.Epoch epoch : fit.epochs()) {
      PluginConfig step =
          who.config("limit").with(measure, Integer.toString(epoch.most())).with("alone", "true");
      step =
          epoch.from() == 0 ? step : step.with("from", history.date(levels.startOf(epoch.from())));
      boolean lasts = levels.isLast(epoch) && levels.occasions(holder, List.of(epoch)).areSettled();
      steps.add(
          lasts
              ? step
              : step.with(
                  "until", history.date(Math.min(levels.startOf(epoch.to()), history.span.to()))));
    }
    String amounts =
        steps.stream()
            .limit(3)
            .map(
                step ->
                    Holders.amount((long) Premises.number(step, measure), measure)
                        + when(step, "from")
                        + when(step, "until"))
            .collect(Collectors.joining(", then "));
    String more = steps.size() > 3 ? ", and " + Unit.count(steps.size() - 3, "more change") : "";
    return Rule.fact(
        "ceiling",
        who + measure,
        "There is a limit for " + who.describe() + ": " + amounts + more + ".",
        steps,
        fit.gain() / history.totalWait);
  }

  private String when(PluginConfig step, String key) {
    return Premises.text(step, key).isEmpty()
        ? ""
        : " " + key + " " + history.day(history.jobs.instant(Premises.text(step, key), 0));
  }

  /** The times in which part of the machine was missing. */
  public Optional<Rule> capacity(int cores) {
    var levels = new Levels(history, evidence, new int[history.jobs.size()], history::cores);
    Levels.Fit fit = levels.fit(-1, 1000, CAPACITY_CHANGE * history.totalWait);
    StepFunction used = history.inUse(History.CORES);
    List<PluginConfig> parts = new ArrayList<>();
    long from = history.span.from();
    List<Levels.Epoch> epochs =
        fit.epochs().stream()
            .filter(epoch -> epoch.most() < cores && epoch.most() > cores / 10)
            .toList();
    for (int i = 0; i < epochs.size(); i++) {
      Levels.Epoch epoch = epochs.get(i);
      long begins = Math.max(from, reach(used, levels.startOf(epoch.from()), -1, epoch.most()));
      from = reach(used, levels.startOf(epoch.to()), 1, epoch.most());
      parts.add(
          new PluginConfig(
              "outage",
              Map.of(
                  "from",
                  history.date(begins),
                  "until",
                  history.date(from),
                  "count",
                  Integer.toString(cores - epoch.most()),
                  "first",
                  Integer.toString(epoch.most() + 1),
                  "drains",
                  "true")));
    }
    if (epochs.isEmpty() || fit.gain() < LEAST * history.totalWait) {
      return Optional.empty();
    }
    Levels.Epoch worst =
        Collections.max(
            epochs,
            Comparator.comparingDouble(
                epoch -> (double) (epoch.to() - epoch.from()) * (cores - epoch.most())));
    String statement =
        "Part of the machine was missing in %s. Most was lost from %s, with %s of %s for %s."
            .formatted(
                Unit.count(epochs.size(), "period"),
                history.day(levels.startOf(worst.from())),
                Unit.count(worst.most()),
                Unit.count(cores, "core"),
                Unit.count(worst.to() - worst.from(), "day"));
    boolean guess = !levels.occasions(-1, epochs).standOut(epochs.size() - 1);
    return Optional.of(
        Rule.fact("capacity", "capacity", statement, parts, fit.gain() / history.totalWait)
            .asGuess(guess));
  }

  /** How far, up to a day in one direction, the use stays within the level. */
  private static long reach(StepFunction used, long time, int direction, int level) {
    long low = 0;
    for (long high = Durations.DAY / Durations.SECOND; low < high; ) {
      long middle = (low + high + 1) / 2;
      long other = time + direction * middle * Durations.SECOND;
      if (used.peak(Math.min(time, other), Math.max(time, other)) <= level) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return time + direction * low * Durations.SECOND;
  }
}
