package org.schedwright.sla.internal;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Ruling;
import org.schedwright.charts.Figures;
import org.schedwright.charts.Style;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Money;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.audit.Audit;
import org.schedwright.sla.internal.contract.ClauseSettings;
import org.schedwright.study.Advice;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Scenario;

/**
 * The prices that keep the promises and earn most, when customers choose. They are sought on the
 * earlier half of the jobs, and judged on the later.
 */
public final class WhichPrices extends AbstractPlugin implements Question {
  private static final Setting<Double> VALUE =
      Setting.number("valueOfTime", "Customers' value of time", 0.01, 1e-9, 1e15)
          .usually(0.001, 0.2)
          .help(
              "What the median job of the last class would pay, for each of its cores, to start an hour sooner.");
  private static final Setting<Double> OUTSIDE =
      Setting.number("outsidePrice", "Price elsewhere", 0.1, 1e-9, 1e15)
          .usually(0.01, 1)
          .help("Of a core-hour at another site or in a cloud, to which a job may leave.");
  private static final Map<String, String> EARLIER = Map.of("workload.part.to", "50");
  private static final Map<String, String> LATER = Map.of("workload.part.from", "50");

  /** So many of the best lists are tried again under other assumptions. */
  private static final int RETRIED = 8;

  private record Tried(Tariffs.Tariff tariff, Change prices, Effect effect) {}

  /** What is assumed of the customers. */
  private record Market(String name, double value, double outside) {}

  public WhichPrices() {
    super(
        "prices",
        "Which prices keep the promises and earn most?",
        "Jobs move down a class, or leave, as prices and waits rise. It needs a contract with priced classes.",
        VALUE,
        OUTSIDE,
        ClauseSettings.OUTSIDE_WAIT);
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
    Scenario site = inquiry.scenario();
    List<String> classes = Enforcement.classPaths(site);
    double[] prices =
        classes.stream().mapToDouble(path -> Enforcement.number(site, path + "price")).toArray();
    if (prices.length < 2 || prices[prices.length - 1] == 0) {
      return Optional.empty();
    }
    BiFunction<Setting<Double>, Double, String> stated =
        (setting, otherwise) ->
            site.value(Enforcement.contract(classes.get(0)) + setting.key())
                .filter(value -> !value.equals("0"))
                .orElse(setting.spell(otherwise));
    return Optional.of(
        Map.of(
            VALUE.key(),
            stated.apply(VALUE, prices[prices.length - 1] / 3),
            OUTSIDE.key(),
            stated.apply(OUTSIDE, 2 * StatUtils.max(prices))));
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "It needs a contract with at least two classes, the last of which has a price. The example “contracts” has one.";
  }

  /** Each class's customers choose under this change. */
  private static Change choosing(Inquiry inquiry, Change policy, Market market, Settings inputs) {
    String contract = Enforcement.contract(Enforcement.classPaths(inquiry.scenario()).get(0));
    return policy.setting(
        Map.of(
            contract + VALUE.key(),
            VALUE.spell(market.value),
            contract + OUTSIDE.key(),
            OUTSIDE.spell(market.outside),
            contract + ClauseSettings.OUTSIDE_WAIT.key(),
            Durations.exact(inputs.get(ClauseSettings.OUTSIDE_WAIT))));
  }

  /**
   * The fewest violations first, and of those the highest earnings. A promise that nobody buys does
   * not count as kept.
   */
  private static List<Tried> ranked(
      Inquiry inquiry, List<Tariffs.Tariff> tariffs, Change choosing, double outside) {
    List<Change> prices =
        tariffs.stream()
            .map(tariff -> tariff.change(Enforcement.classPaths(inquiry.scenario()), outside))
            .toList();
    List<Effect> effects =
        inquiry.compare(prices.stream().map(list -> list.then(choosing).setting(EARLIER)).toList());
    return IntStream.range(0, effects.size())
        .mapToObj(i -> new Tried(tariffs.get(i), prices.get(i), effects.get(i)))
        .sorted(
            Comparator.comparing((Tried one) -> Double.isNaN(one.effect.after(Audit.ATTAINMENT)))
                .thenComparingDouble(one -> one.effect.after(Audit.VIOLATIONS))
                .thenComparingDouble(one -> -one.effect.after(Audit.NET)))
        .toList();
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    Change policy = Enforcement.of(inquiry);
    var market = new Market("as assumed", inputs.get(VALUE), inputs.get(OUTSIDE));
    Change choosing = choosing(inquiry, policy, market, inputs);
    List<Tried> ranked = ranked(inquiry, Tariffs.all(), choosing, market.outside);
    Tried best = ranked.get(0);
    Change today = choosing.named("today's prices");
    List<Effect> judged =
        inquiry.compare(
            List.of(
                today.setting(EARLIER),
                today.setting(LATER),
                best.prices.then(choosing).setting(LATER)));
    List<Effect> rows =
        Stream.concat(Stream.of(judged.get(0)), ranked.stream().map(Tried::effect)).toList();
    TableOf<Effect> lists =
        new TableOf<>(rows)
            .text(
                new Field(
                    "prices", "Prices", Unit.TEXT, "Of a core-hour, from the best class down."),
                effect -> effect.change().name());
    Stream.of(Audit.NET, Audit.VIOLATIONS, Audit.ATTAINMENT, Audit.LEFT)
        .forEach(metric -> lists.number(metric.field(), effect -> effect.after(metric)));
    DataTable table = lists.build("Net earnings by prices", LogClock.UNDATED);
    Answer answer =
        advise(inquiry, best, inquiry.confirm(judged.get(1), judged.get(2)), choosing)
            .chart(
                "What today's prices and the best lists earn, less penalties, on the earlier half of the jobs.",
                () -> Figures.bars(table.head(9), "On the earlier half", 1))
            .table(table);
    inquiry.preview(answer);
    DataTable others = sensitivity(inquiry, policy, market, ranked, inputs);
    DoubleSummaryStatistics range = Style.range(others.columns().subList(1, 2));
    return answer
        .and(
            "If time is worth a third or three times as much, or the price elsewhere is half or double, the best class should cost "
                + Money.format(range.getMin())
                + " to "
                + Money.format(range.getMax())
                + ".")
        .chart(
            "How the best class's price depends on what was assumed.",
            () -> Figures.bars(others, "", 0))
        .table(others)
        .caveat(
            "We assume that an hour sooner is worth "
                + Money.format(market.value)
                + " a core to the median job of the last class, and that a core-hour elsewhere costs "
                + Money.format(market.outside)
                + " after a wait of "
                + Durations.format(inputs.get(ClauseSettings.OUTSIDE_WAIT))
                + ". No log can tell that.");
  }

  private static DataTable sensitivity(
      Inquiry inquiry, Change policy, Market market, List<Tried> ranked, Settings inputs) {
    List<Tariffs.Tariff> likely = ranked.stream().limit(RETRIED).map(Tried::tariff).toList();
    List<Market> markets =
        List.of(
            market,
            new Market("time worth a third", market.value / 3, market.outside),
            new Market("time worth three times", market.value * 3, market.outside),
            new Market("half the price elsewhere", market.value, market.outside / 2),
            new Market("double the price elsewhere", market.value, market.outside * 2));
    List<Tried> best =
        markets.stream()
            .map(
                one ->
                    ranked(inquiry, likely, choosing(inquiry, policy, one, inputs), one.outside)
                        .get(0))
            .toList();
    return TableOf.range(markets.size())
        .text(
            new Field("assumption", "Assumption", Unit.TEXT, "About the customers."),
            i -> markets.get(i).name)
        .number(
            new Field("price", "Price of the best class", Unit.MONEY, "For a core-hour."),
            i -> best.get(i).tariff.price(0, 2, markets.get(i).outside))
        .number(Audit.NET.field(), i -> best.get(i).effect.after(Audit.NET))
        .build("The best price by assumption", LogClock.UNDATED);
  }

  /** The effect is that of the best list on the later jobs. */
  private static Answer advise(Inquiry inquiry, Tried best, Effect sure, Change choosing) {
    Answer.Lead lead = Answer.Lead.to("SLA", best.prices.then(choosing));
    Ruling ruling = sure.ruling(Audit.NET);
    String classes =
        Words.list(
            Enforcement.classPaths(inquiry.scenario()).stream()
                .map(Enforcement::className)
                .toList());
    return new Advice(
            "Charge",
            best.prices.name() + " for " + classes,
            best.prices.name(),
            "Keep today's prices: of "
                + Tariffs.all().size()
                + " price lists, none clearly earns more.")
        .on(lead.change(), ruling, lead)
        .inModelOnly()
        .figure(ruling.figure())
        .figure(sure.figure(Audit.VIOLATIONS))
        .figure(sure.figure(Audit.ATTAINMENT))
        .figure(sure.figure(Audit.LEFT))
        .and(
            "Under "
                + choosing.name()
                + ", that list "
                + (best.effect.after(Audit.VIOLATIONS) == 0
                    ? "earns most of those that keep the promises."
                    : "breaks the promises least, and none keeps them."),
            lead)
        .and(
            best.tariff.isAtAnEnd()
                ? "The best class's price is at an end of those that we tried."
                : "")
        .because(
            "The prices were chosen on the earlier half of the jobs. The figures are from the later half, which the search did not see.")
        .because(inquiry.grounds(sure, ruling));
  }
}
