package org.schedwright.energy.internal.accounts;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.energy.internal.model.Draw;
import org.schedwright.energy.internal.model.PowerModel;
import org.schedwright.energy.internal.series.HourlySeries;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Period;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * One scenario's energy, for the jobs in view, over the same period as its utilisation. The idle
 * machine counts only while every job is in view.
 */
public final class Bill {
  public static final Metric ENERGY =
      lower(
          "energy",
          "Energy (kWh)",
          Unit.NUMBER,
          "What the site drew over the same period as utilisation, PUE included. Under a filter, only its jobs count.");
  public static final Metric CARBON =
      lower(
          "carbon",
          "Carbon (kg)",
          Unit.NUMBER,
          "Each kWh times the grid's intensity at that time.");
  public static final Metric COST =
      lower("energyCost", "Energy cost", Unit.MONEY, "Each kWh times its price at that time.");
  public static final Metric PEAK =
      lower("peakPower", "Peak power (kW)", Unit.NUMBER, "The most that was drawn at once. ");
  public static final Metric IDLE =
      lower(
          "idleShare", "Idle share", Unit.FRACTION, "The part of the energy that went to no job.");
  public static final Metric PER_CORE =
      lower(
          "costPerCoreHour",
          "Cost per core-hour",
          Unit.MONEY,
          "Hardware and electricity of the nodes without GPUs, over the core-hours used on them.");
  public static final Metric PER_GPU =
      lower(
          "costPerGpuHour",
          "Cost per GPU-hour",
          Unit.MONEY,
          "Hardware and electricity of the nodes with GPUs, over the GPU-hours used.");

  public final EnergyLedger ledger;
  public final Period period;
  private final FilteredResults results;
  private final ScenarioResult result;
  private final int scenario;
  private final int[] rows;
  private final boolean whole;

  private Bill(FilteredResults results, int scenario, EnergyLedger ledger) {
    this.results = results;
    this.scenario = scenario;
    this.ledger = ledger;
    result = results.get(scenario);
    period = results.period(scenario);
    rows =
        Rows.where(
            results.rows(scenario, FilteredResults.Scope.PRESENT), result.attempts()::started);
    whole = rows.length == result.index().started().length;
  }

  private static Metric lower(String id, String label, Unit unit, String help) {
    return new Metric(id, label, unit, Metric.Better.LOWER, help);
  }

  /** Empty for a scenario with no power model. */
  public static Optional<Bill> of(FilteredResults results, int scenario) {
    return EnergyLedger.of(results.get(scenario).index())
        .map(ledger -> new Bill(results, scenario, ledger));
  }

  /** Of the lead scenario or, if that has no power model, of the first that has. */
  public static Bill ofLead(FilteredResults results) {
    return IntStream.concat(IntStream.of(results.lead()), IntStream.range(0, results.size()))
        .boxed()
        .flatMap(scenario -> of(results, scenario).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "No scenario has a power model. Ask what the machine costs and emits, or find the setting “Power”."));
  }

  public String name() {
    return result.name();
  }

  /** How a kWh counts for one metric. */
  public record Weight(Metric metric, HourlySeries series, double factor) {}

  /** For each metric that the model has a series for. */
  public static List<Weight> weights(PowerModel model) {
    return Stream.of(
            Optional.of(new Weight(ENERGY, EnergyLedger.ENERGY, 1)),
            model.carbon.map(carbon -> new Weight(CARBON, carbon.series(), 1e-3)),
            model.price.map(price -> new Weight(COST, price.series(), 1)))
        .flatMap(Optional::stream)
        .toList();
  }

  public EnergyLedger.States states(HourlySeries weight) {
    return whole
        ? states(weight, draw -> true)
        : new EnergyLedger.States(of(rows, weight), 0, 0, 0);
  }

  private double of(int[] some, HourlySeries weight) {
    return period.sum(span -> ledger.of(some, weight, span));
  }

  private EnergyLedger.States states(HourlySeries weight, Predicate<Draw> among) {
    return period.parts().stream()
        .map(span -> ledger.states(weight, span, among))
        .reduce(EnergyLedger.States::plus)
        .orElseThrow();
  }

  public EnergyLedger.Curve curve() {
    return ledger.curve(rows, whole, result.index().span());
  }

  public Map<Metric, Double> metrics() {
    Map<Metric, Double> values = new LinkedHashMap<>();
    EnergyLedger.States energy = states(EnergyLedger.ENERGY);
    weights(ledger.model)
        .forEach(
            weight ->
                values.put(
                    weight.metric,
                    weight.factor
                        * (weight.series.size() == 1
                            ? energy.total() * weight.series.at(0)
                            : states(weight.series).total())));
    values.put(PEAK, curve().peak(period.span()));
    if (whole) {
      values.put(IDLE, 1 - energy.jobs() / energy.total());
      wholeCost(false).ifPresent(cost -> values.put(PER_CORE, cost));
      wholeCost(true).ifPresent(cost -> values.put(PER_GPU, cost));
    }
    return values;
  }

  /** Empty unless such nodes have a price. */
  private OptionalDouble wholeCost(boolean gpus) {
    Predicate<Draw> among = draw -> draw.gpus() > 0 == gpus;
    double hardware =
        ledger.model.draws.stream()
                .filter(among)
                .mapToDouble(draw -> draw.nodes() * draw.hourly())
                .sum()
            * period.length()
            / Durations.HOUR;
    if (hardware == 0) {
      return OptionalDouble.empty();
    }
    var holdings = new Holdings(result.schedule());
    double used =
        Arrays.stream(rows)
            .filter(row -> ledger.isOnGpuNodes(row) == gpus)
            .mapToDouble(
                row ->
                    (gpus ? holdings.gpus(row) : result.attempts().cores()[row])
                        * period.sum(span -> holdings.hours(row, span)))
            .sum();
    return OptionalDouble.of(
        (hardware
                + ledger
                    .model
                    .price
                    .map(price -> states(price.series(), among).total())
                    .orElse(0.0))
            / (used == 0 ? Double.NaN : used));
  }

  /**
   * A row for each name, the largest first, then one for what no job drew. They add up to the
   * metrics.
   */
  public DataTable by(Field kind) {
    if (!result.jobs().has(kind)) {
      throw new InputException("This log does not record each job's " + kind.id() + ".");
    }
    TextColumn names = result.jobs().texts(kind);
    Map<String, int[]> own =
        Arrays.stream(rows)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    row -> names.get(result.attempts().job(row)),
                    TreeMap::new,
                    Collectors.collectingAndThen(
                        Collectors.toList(),
                        some -> some.stream().mapToInt(row -> row).toArray())));
    Map<String, Double> energy =
        own.entrySet().stream()
            .collect(
                Collectors.toMap(
                    Map.Entry::getKey, one -> of(one.getValue(), EnergyLedger.ENERGY)));
    List<String> ranked =
        own.keySet().stream()
            .sorted(Comparator.comparingDouble(name -> -energy.getOrDefault(name, 0.0)))
            .toList();
    TableOf<Integer> table =
        TableOf.range(ranked.size() + (whole ? 1 : 0))
            .text(
                kind,
                row ->
                    row == ranked.size()
                        ? "(no job)"
                        : ranked.get(row).isEmpty() ? "(not recorded)" : ranked.get(row));
    for (var weight : weights(ledger.model)) {
      DoubleSupplier idle = () -> states(weight.series).total() - states(weight.series).jobs();
      ToDoubleFunction<String> owed = name -> of(own.getOrDefault(name, new int[0]), weight.series);
      table.number(
          weight.metric.field(),
          row ->
              weight.factor
                  * (row == ranked.size()
                      ? idle.getAsDouble()
                      : owed.applyAsDouble(ranked.get(row))));
    }
    return table.build("Energy by " + kind.id(), results.clock());
  }

  /** A row for each scenario that has a power model. */
  public static DataTable byState(FilteredResults results) {
    ofLead(results);
    List<Bill> bills =
        IntStream.range(0, results.size())
            .boxed()
            .flatMap(scenario -> of(results, scenario).stream())
            .toList();
    Map<Integer, EnergyLedger.States> states =
        bills.stream()
            .collect(
                Collectors.toMap(bill -> bill.scenario, bill -> bill.states(EnergyLedger.ENERGY)));
    TableOf<Bill> table = new TableOf<>(bills).text(Comparison.SCENARIO, Bill::name);
    BiConsumer<String, ToDoubleFunction<EnergyLedger.States>> state =
        (label, part) ->
            table.number(
                new Field(label.toLowerCase(Locale.ROOT), label, Unit.NUMBER, "In kWh."),
                bill -> part.applyAsDouble(Objects.requireNonNull(states.get(bill.scenario))));
    state.accept("Jobs", EnergyLedger.States::jobs);
    state.accept("Idle", EnergyLedger.States::idle);
    state.accept("Booting", EnergyLedger.States::booting);
    state.accept("Off", EnergyLedger.States::off);
    return table.build("Energy by state", results.clock());
  }
}
