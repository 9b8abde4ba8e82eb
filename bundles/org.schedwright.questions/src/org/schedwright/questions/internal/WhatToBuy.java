package org.schedwright.questions.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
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
import org.schedwright.study.NodeOffer;
import org.schedwright.study.Question;

/** Tries the mixes of node types that a budget buys. */
public final class WhatToBuy extends AbstractPlugin implements Question {
  private static final Setting<Double> BUDGET =
      Setting.money("budget", "Budget", 100_000)
          .help("Such as 150,000 or 150k. By default, 15% of what the machine would cost.");
  private static final Setting<String> TYPES = NodeOffer.TYPES;

  private static final Field SPENT = new Field("spent", "Spent", Unit.MONEY, "What the mix costs.");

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

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    if (!SiteSettings.isCluster(inquiry)) {
      return Optional.empty();
    }
    Machine machine = inquiry.scenario().machine(inquiry.progress());
    List<NodeOffer> offers = NodeOffer.suggested(inquiry, machine);
    double worth = offers.stream().mapToDouble(offer -> offer.worth(machine)).sum();
    double dearest = offers.stream().mapToDouble(NodeOffer::price).max().orElse(0);
    return Optional.of(
        Map.of(
            BUDGET.key(),
            BUDGET.spell(SiteSettings.round(Math.max(0.15 * worth, 1.1 * dearest))),
            TYPES.key(),
            NodeOffer.spell(offers)));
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
    List<NodeOffer> offers = NodeOffer.parse(inputs.get(TYPES), machine);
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
            .caveat(NodeOffer.assumed(inquiry, offers, machine));
    String unit = inquiry.today().origin().countedIn();
    if (!unit.equals(NodeOffer.CORE) && offers.get(0).name().equals(NodeOffer.CORE)) {
      answer = answer.and("The log gives no cores, so each “core” here is a " + unit + ".");
    }
    answer = inquiry.conclude(answer, best, trials.metric).figure(KeyFigure.of(COST, mix.cost()));
    for (Metric cost : trials.costs()) {
      answer = answer.figure(best.figure(cost));
    }
    return answer;
  }
}
