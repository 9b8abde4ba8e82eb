package org.schedwright.questions.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Metrics;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;

/** Tries the mixes of node types that a budget buys. */
public final class WhatToBuy extends AbstractPlugin implements Question {
  private static final Setting<Double> BUDGET =
      Setting.number("budget", "Budget", 100_000, 1, 1e12).help("In the money of the prices.");
  private static final Setting<String> TYPES =
      Setting.text("types", "Node types and prices", "")
          .help(
              "With semicolons between them, as in gpu: 70000; big like gpu gpus=8 speed=2: 180000. A new type joins the partitions of the group that it is like.");
  private static final Field SPENT = new Field("spent", "Spent", Unit.COUNT, "What the mix costs.");

  /** For a first guess at prices. */
  private static final int PER_CORE = 150;

  private static final int PER_GPU = 15_000;
  private static final int MOST_MIXES = 21;

  private record Mix(String name, String nodes, List<Integer> counts, double cost) {
    /** Such as "1 gpu node + 4 cpu nodes for 84,000". The name is shorter, for charts. */
    String inWords() {
      return nodes + " for " + Unit.count(Math.round(cost));
    }
  }

  /** A mix that saves this part of what the best does may trail it by chance alone. */
  private static final double NEARLY = 0.95;

  public WhatToBuy() {
    super(
        "buy",
        "What should we buy?",
        "Tries the mixes of node types that a budget buys.",
        BUDGET,
        TYPES);
  }

  @Override
  public int listPosition() {
    return 1;
  }

  /** As the platform states it, or else a guess. */
  private static double price(NodeGroup group, Machine machine) {
    return machine.parts("nodepower").stream()
        .filter(part -> part.name().equals(group.name()) && !part.get("price").matches("0?"))
        .mapToDouble(part -> Double.parseDouble(part.get("price")))
        .findFirst()
        .orElse(PER_CORE * group.cores() + PER_GPU * group.gpus());
  }

  private static String guessedTypes(Machine machine) {
    return machine.groups().isEmpty()
        ? Offer.CORE + ": " + PER_CORE
        : machine.groups().stream()
            .sorted(Comparator.comparingDouble(group -> -group.nodes() * price(group, machine)))
            .limit(4)
            .map(group -> group.name() + ": " + Math.round(price(group, machine)))
            .collect(Collectors.joining("; "));
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    if (!Sites.has(inquiry, "platform.cores")) {
      return Optional.empty();
    }
    Machine machine = inquiry.scenario().machine(inquiry.progress());
    double worth =
        machine.groups().isEmpty()
            ? (double) PER_CORE * machine.cores()
            : machine.groups().stream()
                .mapToDouble(group -> group.nodes() * price(group, machine))
                .sum();
    double dearest =
        machine.groups().stream()
            .mapToDouble(group -> price(group, machine))
            .max()
            .orElse(PER_CORE);
    return Optional.of(
        Map.of(
            BUDGET.key(),
            BUDGET.spell(Sites.round(Math.max(0.15 * worth, 1.1 * dearest))),
            TYPES.key(),
            guessedTypes(machine)));
  }

  /** Every way to share so many equal parts among the types. */
  private static Stream<List<Integer>> splits(int parts, int types) {
    return types == 1
        ? Stream.of(List.of(parts))
        : IntStream.rangeClosed(0, parts)
            .boxed()
            .flatMap(
                first ->
                    splits(parts - first, types - 1)
                        .map(rest -> Stream.concat(Stream.of(first), rest.stream()).toList()));
  }

  /** With one type, the rest of the budget stays unspent, which shows what each part of it buys. */
  private static List<Mix> mixes(List<Offer> offers, double budget) {
    int types = Math.max(2, offers.size());
    int parts =
        IntStream.of(4, 3, 2)
            .filter(count -> splits(count, types).count() <= MOST_MIXES)
            .findFirst()
            .orElse(1);
    return splits(parts, types)
        .map(split -> mix(offers, split, budget / parts))
        .filter(mix -> mix.cost > 0)
        .distinct()
        .toList();
  }

  /** The dearest type is bought first, and what it leaves goes to the next. */
  private static Mix mix(List<Offer> offers, List<Integer> split, double part) {
    List<Integer> counts = new ArrayList<>();
    double left = 0;
    for (int type = 0; type < offers.size(); type++) {
      left += split.get(type) * part;
      counts.add(
          split.get(type) == 0 ? 0 : (int) Math.min(1e8, left / offers.get(type).price() + 1e-9));
      left -= counts.get(type) * offers.get(type).price();
    }
    int[] bought = Rows.where(Rows.all(offers.size()), type -> counts.get(type) > 0);
    return new Mix(
        Arrays.stream(bought)
            .mapToObj(type -> Unit.count(counts.get(type)) + " " + offers.get(type).name())
            .collect(Collectors.joining(" + ")),
        Arrays.stream(bought)
            .mapToObj(type -> Unit.count(counts.get(type), offers.get(type).noun()))
            .collect(Collectors.joining(" + ")),
        counts,
        IntStream.range(0, offers.size())
            .mapToDouble(type -> counts.get(type) * offers.get(type).price())
            .sum());
  }

  private static Map<Change, Mix> purchases(Machine machine, Settings inputs) {
    List<Offer> offers =
        Offer.parse(inputs.get(TYPES), machine).stream()
            .sorted(Comparator.comparingDouble(offer -> -offer.price()))
            .toList();
    Map<Change, Mix> mixes = new LinkedHashMap<>();
    mixes(offers, inputs.get(BUDGET))
        .forEach(
            mix ->
                mixes.put(
                    new Change(
                        mix.name,
                        scenario ->
                            IntStream.range(0, offers.size())
                                .filter(type -> mix.counts.get(type) > 0)
                                .forEach(
                                    type ->
                                        offers
                                            .get(type)
                                            .addTo(
                                                scenario,
                                                machine,
                                                mix.counts.get(type),
                                                mix.name))),
                    mix));
    if (mixes.isEmpty()) {
      throw new InputException("The budget buys no node of these types.");
    }
    return mixes;
  }

  /** The mixes that were tried, the best first, and the sum of money that gains are given for. */
  private record Tried(List<Effect> effects, Function<Effect, Mix> mixes, long unit) {
    Mix mix(Effect effect) {
      return mixes.apply(effect);
    }

    double perMoney(Effect effect) {
      return effect.gain(Metrics.MEAN_WAIT) / mix(effect).cost * unit;
    }

    /** Where a plug-in knows the whole cost of the machine. */
    Stream<Metric> costs() {
      return Comparison.of(effects.get(0).results()).metrics().stream()
          .filter(metric -> metric.id().startsWith("costPer"));
    }

    DataTable table() {
      TableOf<Effect> rows =
          new TableOf<>(effects)
              .text(
                  new Field("mix", "Mix", Unit.TEXT, "What is bought."),
                  effect -> effect.change().name())
              .number(
                  new Field(
                      "gainPerMoney",
                      "Mean wait saved per " + Unit.count(unit),
                      Unit.DURATION,
                      "The fall in the mean wait for so much money."),
                  this::perMoney)
              .number(SPENT, effect -> mix(effect).cost);
      Stream.concat(Stream.of(Metrics.MEAN_WAIT, Metrics.P95_WAIT, Metrics.UTILISATION), costs())
          .forEach(metric -> rows.number(metric.field(), effect -> effect.after(metric)));
      return rows.build("What each mix buys", LogClock.UNDATED);
    }

    /** Empty unless another mix saves nearly as much. */
    String nearTie() {
      double saved = effects.get(0).gain(Metrics.MEAN_WAIT);
      if (effects.size() < 2 || !(saved > 0)) {
        return "";
      }
      Effect next = effects.get(1);
      return !next.dropsMore() && next.gain(Metrics.MEAN_WAIT) >= NEARLY * saved
          ? "About as good is " + mix(next).inWords() + "."
          : "";
    }

    String statement() {
      Effect best = effects.get(0);
      String mix = mix(best).inWords();
      return best.gain(Metrics.MEAN_WAIT) > 0
          ? "Buy "
              + mix
              + ", the best of "
              + Unit.count(effects.size())
              + " tried: the "
              + best.words(Metrics.MEAN_WAIT)
              + ", or by "
              + Durations.format(perMoney(best))
              + " for each "
              + Unit.count(unit)
              + " spent"
              + costs()
                  .map(metric -> ", and the " + best.words(metric))
                  .collect(Collectors.joining())
              + "."
          : "Buy none of these: even with " + mix + ", the " + best.words(Metrics.MEAN_WAIT) + ".";
    }
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    Machine machine = inquiry.scenario().machine(inquiry.progress());
    Map<Change, Mix> mixes = purchases(machine, inputs);
    Function<Effect, Mix> mixOf = effect -> Objects.requireNonNull(mixes.get(effect.change()));
    List<Effect> effects =
        inquiry.compare(List.copyOf(mixes.keySet())).stream()
            .sorted(
                Comparator.comparing(Effect::dropsMore)
                    .thenComparingDouble(effect -> -effect.gain(Metrics.MEAN_WAIT))
                    .thenComparingDouble(effect -> mixOf.apply(effect).cost))
            .toList();
    var tried =
        new Tried(
            effects,
            mixOf,
            (long) Math.pow(10, Math.max(0, Math.floor(Math.log10(inputs.get(BUDGET))) - 1)));
    DataTable table = tried.table();
    boolean guessed =
        inputs.get(TYPES).equals(guessedTypes(machine))
            && machine.parts("nodepower").stream().allMatch(part -> part.get("price").isEmpty());
    return inquiry.conclude(
        Answer.of(tried.statement(), Answer.Lead.to("Comparison", effects.get(0).change()))
            .chart(
                "What the best mixes save in mean wait, for the money. The marked one saves most in all.",
                () -> Figures.bars(table.head(8), "", 0))
            .table(table)
            .caveat(tried.nearTie())
            .caveat(
                guessed
                    ? "The prices are assumptions: "
                        + PER_CORE
                        + " a core and "
                        + Unit.count(PER_GPU)
                        + " a GPU."
                    : ""),
        effects.get(0),
        Metrics.MEAN_WAIT);
  }
}
