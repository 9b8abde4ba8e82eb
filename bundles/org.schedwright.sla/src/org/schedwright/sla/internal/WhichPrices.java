package org.schedwright.sla.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.analysis.Ruling;
import org.schedwright.charts.Figures;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.audit.Audit;
import org.schedwright.study.Advice;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.SettingValue;

/**
 * The prices that keep the promises and earn most, when customers choose. They are sought on the
 * earlier half of the jobs, and judged on the later.
 */
public final class WhichPrices extends AbstractPlugin implements Question {
  private static final Setting<Double> VALUE =
      Setting.number("valueOfTime", "Customers' value of time", 0.01, 1e-9, 1e15)
          .usually(0.001, 0.2)
          .help("What the median job would pay, for each of its cores, to start an hour sooner.");

  /** Times the last class's price, which stays, since nobody can leave for another site. */
  private static final double[] FACTORS = {1.2, 1.6, 2.5, 4, 7, 12, 20, 40};

  public WhichPrices() {
    super(
        "prices",
        "Which prices keep the promises and earn most?",
        "Customers choose by price and by the waits that they have seen. It needs a contract with priced classes.",
        VALUE);
  }

  @Override
  public int listPosition() {
    return 9;
  }

  @Override
  public Topic topic() {
    return Topic.SERVICE;
  }

  /** Of the first contract's classes, in their order. */
  private static List<SettingValue> prices(Inquiry inquiry) {
    List<SettingValue> all =
        inquiry.scenario().settings().stream()
            .filter(setting -> setting.path().matches("contract\\..+\\..+\\.price"))
            .toList();
    return all.stream().filter(price -> contract(price).equals(contract(all.get(0)))).toList();
  }

  private static String contract(SettingValue price) {
    return price.path().replaceFirst("[^.]+\\.price$", "");
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    List<SettingValue> prices = prices(inquiry);
    return prices.size() < 2 || prices.get(prices.size() - 1).value().equals("0")
        ? Optional.empty()
        : Optional.of(
            Map.of(
                VALUE.key(),
                inquiry.scenario().settings().stream()
                    .filter(
                        setting ->
                            setting.path().equals(contract(prices.get(0)) + VALUE.key())
                                && !setting.value().equals("0"))
                    .map(SettingValue::value)
                    .findFirst()
                    .orElse(prices.get(prices.size() - 1).value())));
  }

  /** For the first two classes, the first never cheaper. */
  private static List<Change> candidates(List<SettingValue> prices) {
    double base = Double.parseDouble(prices.get(prices.size() - 1).value());
    List<SettingValue> varied = prices.subList(0, Math.min(2, prices.size() - 1));
    List<Change> all = new ArrayList<>();
    for (double first : FACTORS) {
      Arrays.stream(FACTORS)
          .filter(second -> varied.size() == 1 ? second == first : second <= first)
          .forEach(second -> all.add(priced(varied, base * first, base * second)));
    }
    return all;
  }

  private static Change priced(List<SettingValue> classes, double... prices) {
    Map<String, String> settings = new LinkedHashMap<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < classes.size(); i++) {
      String price =
          BigDecimal.valueOf(prices[i])
              .round(new MathContext(3))
              .stripTrailingZeros()
              .toPlainString();
      settings.put(classes.get(i).path(), price);
      names.add(classes.get(i).path().replaceAll(".*\\.([^.]+)\\.price", "$1") + " at " + price);
    }
    return Change.of(String.join(" and ", names), settings);
  }

  /** The fewest violations first, and of those the highest earnings. */
  private static List<Effect> ranked(Inquiry inquiry) {
    return inquiry.compare(candidates(prices(inquiry))).stream()
        .sorted(
            Comparator.comparingDouble((Effect effect) -> effect.after(Audit.VIOLATIONS))
                .thenComparingDouble(effect -> -effect.after(Audit.NET)))
        .toList();
  }

  private static String outcome(Effect effect) {
    return Unit.count(Math.round(effect.after(Audit.NET)))
        + " with "
        + Unit.count((long) effect.after(Audit.VIOLATIONS), "violation");
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    Change choosing =
        Enforcement.best(inquiry)
            .map(Effect::change)
            .orElse(Enforcement.under("class-first"))
            .then(
                Change.of(
                    "",
                    Map.of(
                        contract(prices(inquiry).get(0)) + VALUE.key(),
                        VALUE.spell(inputs.get(VALUE)))));
    inquiry.scenario().apply(choosing.setting(Map.of("workload.part.to", "50")));
    List<Effect> ranked = ranked(inquiry);
    Effect best = ranked.get(0);
    Change later =
        Change.of("today's prices", Map.of("workload.part.from", "50", "workload.part.to", "100"));
    List<Effect> judged = inquiry.compare(List.of(later, best.change().then(later)));
    return advise(inquiry, ranked, inquiry.confirm(judged.get(0), judged.get(1)), choosing);
  }

  /** The effect is that of the best list on the later jobs. */
  private static Answer advise(Inquiry inquiry, List<Effect> ranked, Effect sure, Change choosing) {
    Effect best = ranked.get(0);
    DataTable table =
        Effect.table(
            "Net earnings by prices",
            "Prices",
            ranked,
            Audit.NET,
            Audit.VIOLATIONS,
            Audit.ATTAINMENT);
    Answer.Lead lead = Answer.Lead.to("SLA", best.change().then(choosing));
    Ruling ruling = sure.ruling(Audit.NET);
    return new Advice(
            "Charge",
            best.change().name(),
            "these prices",
            "Keep today's prices: of " + ranked.size() + " price lists, none clearly earns more.")
        .on(lead.change(), ruling, lead)
        .figure(ruling.figure())
        .figure(sure.figure(Audit.VIOLATIONS))
        .figure(sure.figure(Audit.ATTAINMENT))
        .and(
            "Under "
                + choosing.name()
                + ", "
                + best.change().name()
                + (best.after(Audit.VIOLATIONS) == 0
                    ? " earns most of the lists that keep the promises"
                    : " breaks the promises least, and no list keeps them")
                + ".",
            lead)
        .and(
            "On the earlier half of the jobs it earns "
                + outcome(best)
                + ". The figures are from the later half, which the search did not see.",
            lead)
        .because(inquiry.grounds(sure, ruling))
        .chart(
            "What today's prices and the best lists earn, less penalties, on the earlier half.",
            () -> Figures.bars(table.head(9), "", 1))
        .table(table)
        .caveat(
            "The customers' value of time is an assumption, and nobody leaves for another site.");
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "It needs a contract with at least two classes, the last of which has a price. The example “contracts” has one.";
  }
}
