package org.schedwright.questions.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.charts.Figures;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Money;
import org.schedwright.model.Words;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Advice;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.PartKind;
import org.schedwright.study.Question;

/** Tries the mixes of node types that a budget buys. */
public final class WhatToBuy extends AbstractPlugin implements Question {
  private static final Setting<Double> BUDGET =
      Setting.money("budget", "Budget", 100_000)
          .help("Such as 150,000 or 150k. By default, 15% of what the machine would cost.");
  private static final Setting<String> TYPES =
      Setting.text("types", "Node types and prices", "")
          .as(Setting.Form.PRICES)
          .help(
              "With semicolons between them, as in gpu: 70000; big like gpu gpus=8 speed=2: 180000. A new type joins the partitions of the group that it is like.");
  private static final Field SPENT = new Field("spent", "Spent", Unit.MONEY, "What the mix costs.");

  /** For a first guess at prices. */
  private static final int PER_CORE = 150;

  private static final int PER_GPU = 15_000;
  private static final Metric COST = new Metric(SPENT, Metric.Better.NEITHER);

  /** A mix that saves this part of what the best does may trail it by chance alone. */
  private static final double NEARLY = 0.95;

  public WhatToBuy() {
    super(
        "buy",
        "What should we buy?",
        "The mix of nodes that shortens waits most for a budget.",
        BUDGET,
        TYPES);
  }

  @Override
  public int listPosition() {
    return 1;
  }

  @Override
  public Topic topic() {
    return Topic.PLANNING;
  }

  /** As the platform states it. */
  private static OptionalDouble statedPrice(Plugins plugins, NodeType type, Machine machine) {
    return machine.parts().stream()
        .flatMapToDouble(
            part ->
                type.groups().stream()
                    .flatMapToDouble(
                        group ->
                            plugins
                                .get(PartKind.class, part.kind())
                                .nodePrice(part, group)
                                .stream()))
        .findFirst();
  }

  private static double price(Plugins plugins, NodeType type, Machine machine) {
    NodeGroup group = type.groups().get(0);
    return statedPrice(plugins, type, machine)
        .orElse(PER_CORE * group.cores() + PER_GPU * group.gpus());
  }

  /** True if its price is still our guess, whatever has become of the others'. */
  private static boolean isGuessed(Plugins plugins, Offer offer, Machine machine) {
    return NodeType.find(offer.name(), machine)
        .map(
            type ->
                statedPrice(plugins, type, machine).isEmpty()
                    && offer.price() == price(plugins, type, machine))
        .orElse(machine.groups().isEmpty() && offer.price() == PER_CORE);
  }

  private static String guessedTypes(Plugins plugins, Machine machine) {
    return machine.groups().isEmpty()
        ? Offer.CORE + ": " + PER_CORE
        : NodeType.of(machine).stream()
            .sorted(
                Comparator.comparingDouble(type -> -type.nodes() * price(plugins, type, machine)))
            .limit(4)
            .map(type -> type.name() + ": " + Math.round(price(plugins, type, machine)))
            .collect(Collectors.joining("; "));
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    if (!SiteSettings.isCluster(inquiry)) {
      return Optional.empty();
    }
    Machine machine = inquiry.scenario().machine(inquiry.progress());
    Plugins plugins = inquiry.plugins();
    double worth =
        machine.groups().isEmpty()
            ? (double) PER_CORE * machine.cores()
            : NodeType.of(machine).stream()
                .mapToDouble(type -> type.nodes() * price(plugins, type, machine))
                .sum();
    double dearest =
        NodeType.of(machine).stream()
            .mapToDouble(type -> price(plugins, type, machine))
            .max()
            .orElse(PER_CORE);
    return Optional.of(
        Map.of(
            BUDGET.key(),
            BUDGET.spell(SiteSettings.round(Math.max(0.15 * worth, 1.1 * dearest))),
            TYPES.key(),
            guessedTypes(plugins, machine)));
  }

  /** The mixes that have been tried on a site. */
  private static final class Trials {
    private final Inquiry inquiry;
    private final Machine machine;
    private final Map<Change, Mix> mixes = new HashMap<>();
    private List<Effect> ranked = List.of();
    private Metric metric = Metrics.MEAN_WAIT;

    Trials(Inquiry inquiry, Machine machine) {
      this.inquiry = inquiry;
      this.machine = machine;
    }

    Mix mix(Effect effect) {
      return Objects.requireNonNull(mixes.get(effect.change()));
    }

    /** Of those that gain the same, the cheaper ranks first. */
    void add(List<Mix> more) {
      List<Change> changes =
          more.stream().map(mix -> mix.change(inquiry.scenario(), machine)).toList();
      IntStream.range(0, more.size()).forEach(i -> mixes.put(changes.get(i), more.get(i)));
      List<Effect> all =
          Stream.concat(
                  ranked.stream(),
                  more.isEmpty() ? Stream.empty() : inquiry.compare(changes).stream())
              .sorted(Comparator.comparingDouble(effect -> mix(effect).cost()))
              .toList();
      metric = Effect.yardstick(all);
      ranked = Effect.ranked(all, effect -> effect.gain(metric));
    }

    /** Where a plug-in knows the whole cost of the machine. */
    List<Metric> costs() {
      List<Metric> known = Comparison.of(ranked.get(0).results()).metrics();
      return inquiry.plugins().all(Analysis.class).stream()
          .flatMap(analysis -> analysis.costs().stream())
          .filter(known::contains)
          .toList();
    }

    /** Gains are given for a round sum of money. */
    DataTable table(long sum) {
      var perMoney =
          new Field(
              "gainPerMoney",
              metric.field().label() + " saved per " + Money.format(sum),
              Unit.DURATION,
              "The fall for so much money.");
      TableOf<Effect> rows =
          new TableOf<>(ranked)
              .text(
                  new Field("mix", "Mix", Unit.TEXT, "What is bought."),
                  effect -> effect.change().name())
              .number(perMoney, effect -> effect.gain(metric) / mix(effect).cost() * sum)
              .number(SPENT, effect -> mix(effect).cost());
      Stream.concat(
              Stream.of(metric, Metrics.MEAN_WAIT, Metrics.P95_WAIT, Metrics.UTILISATION),
              costs().stream())
          .distinct()
          .forEach(one -> rows.number(one.field(), effect -> effect.after(one)));
      return rows.build("What each mix buys", LogClock.UNDATED);
    }

    /** Empty unless other nodes save nearly as much. */
    String nearTie() {
      Effect best = ranked.get(0);
      return ranked.stream()
          .filter(effect -> !mix(effect).inWords().equals(mix(best).inWords()))
          .limit(1)
          .filter(
              next ->
                  best.gain(metric) > 0
                      && !next.dropsMore()
                      && next.gain(metric) >= NEARLY * best.gain(metric))
          .map(next -> "About as good is " + mix(next).inWords() + ".")
          .findFirst()
          .orElse("");
    }
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    Machine machine = inquiry.scenario().machine(inquiry.progress());
    List<Offer> offers = Offer.parse(inputs.get(TYPES), machine);
    List<Mix> mixes = Mix.within(inputs.get(BUDGET), offers);
    if (mixes.isEmpty()) {
      throw new InputException("The budget buys no node of these types.");
    }
    var trials = new Trials(inquiry, machine);
    trials.add(mixes);
    trials.add(trials.mix(trials.ranked.get(0)).elsewhere(machine));
    Effect best = inquiry.confirm(trials.ranked.get(0));
    Mix mix = trials.mix(best);
    Ruling ruling = best.ruling(trials.metric);
    DataTable table =
        trials.table(
            (long) Math.pow(10, Math.max(0, Math.floor(Math.log10(inputs.get(BUDGET))) - 1)));
    List<String> guessed =
        offers.stream()
            .filter(offer -> isGuessed(inquiry.plugins(), offer, machine))
            .map(offer -> Money.format(offer.price()) + " for a " + offer.noun())
            .toList();
    Answer answer =
        new Advice(
                "Buy",
                mix.inWords(),
                best.change().name(),
                "Buy none of these: no mix within the budget clearly shortens waits.")
            .on(best.change(), ruling, Answer.Lead.to("Comparison", best.change()))
            .and(
                ruling.helps()
                    ? ""
                    : "The figures are those of "
                        + mix.inWords()
                        + ", the best of "
                        + trials.ranked.size()
                        + " tried.")
            .and(mix.where(machine).isEmpty() ? "" : "Put " + mix.where(machine) + ".")
            .and(trials.nearTie())
            .chart(
                "What the best mixes save, for the money. The marked one saves most in all.",
                () -> Figures.bars(table.head(8), "", 0))
            .table(table)
            .caveat(
                guessed.isEmpty()
                    ? ""
                    : "The prices are assumptions: " + Words.list(guessed) + ".");
    answer = inquiry.conclude(answer, best, trials.metric).figure(KeyFigure.of(COST, mix.cost()));
    for (Metric cost : trials.costs()) {
      answer = answer.figure(best.figure(cost));
    }
    return answer;
  }
}
