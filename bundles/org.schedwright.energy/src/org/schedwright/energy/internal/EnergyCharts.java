package org.schedwright.energy.internal;

import java.awt.Color;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Figures;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.Style;
import org.schedwright.charts.SweepChart;
import org.schedwright.charts.TimePlots;
import org.schedwright.charts.Viewport;
import org.schedwright.energy.internal.accounts.Bill;
import org.schedwright.energy.internal.model.PowerModel;
import org.schedwright.energy.internal.series.Tariff;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/** Power over time, energy by state and by payer, and waiting against cost. */
public final class EnergyCharts extends PluginGroup {
  public EnergyCharts() {
    super(Chart.class, 20);
  }

  @Override
  protected List<Chart> create() {
    var time = new Place(EnergyAnalysis.VIEW, "Over Time", 1, true);
    var split = new Place(EnergyAnalysis.VIEW, "State and Account", 2);
    return Stream.of(
            Chart.of(
                "power",
                "Power",
                "What the site draws over time, in each scenario.",
                time,
                EnergyCharts::power),
            Chart.of(
                "energy-by-state",
                "Energy by state",
                "What went to jobs, and what to nodes that were idle, booting or off.",
                split,
                view -> Figures.stacked(Bill.byState(view.results()), "", "kWh")),
            Chart.of(
                "energy-by-account",
                "Energy by account",
                "Whose jobs drew most.",
                split,
                view ->
                    Figures.bars(
                        byPayer(view.results()).head(view.rows()),
                        "In " + Bill.ofLead(view.results()).name(),
                        -1)),
            Chart.of(
                "wait-against-cost",
                "Waiting against cost",
                "Each scenario's mean wait against its energy cost, or else its carbon or energy. Lower left is better.",
                new Place(EnergyAnalysis.VIEW, "Against Waiting", 3),
                view -> front(view.results())))
        .map(chart -> chart.when(EnergyAnalysis::concerns))
        .flatMap(
            chart ->
                chart.id().equals("power") ? Stream.of(chart, tariffChart(time)) : Stream.of(chart))
        .toList();
  }

  private static Chart tariffChart(Place place) {
    return Chart.of(
            "tariff",
            "Price or intensity",
            "The price of a kWh or, with none, the grid's carbon intensity.",
            place,
            EnergyCharts::tariff)
        .when(
            results ->
                EnergyAnalysis.concerns(results)
                    && Bill.weights(Bill.ofLead(results).ledger.model).size() > 1);
  }

  static DataTable byPayer(FilteredResults results) {
    JobTable jobs = results.get(results.lead()).jobs();
    return Bill.ofLead(results)
        .by(
            Stream.of(JobFields.ACCOUNT, JobFields.GROUP)
                .filter(kind -> jobs.texts(kind).names().size() > 1)
                .findFirst()
                .orElse(JobFields.USER));
  }

  static Figure power(Viewport view) {
    FilteredResults results = view.results();
    Bill.ofLead(results);
    TimeBins bins = view.bins(3);
    List<Column> columns = new ArrayList<>();
    List<Color> colours = new ArrayList<>();
    for (int scenario = 0; scenario < results.size(); scenario++) {
      ScenarioResult result = results.get(scenario);
      IntFunction<Span> part = bin -> bins.get(bin).intersect(result.index().span());
      for (var curve : Bill.of(results, scenario).map(Bill::curve).stream().toList()) {
        IntToDoubleFunction mean =
            bin -> part.apply(bin).length() > 0 ? curve.mean(part.apply(bin)) : Double.NaN;
        columns.add(DoubleColumn.of(result.field("mean kW", Unit.NUMBER), bins.count(), mean));
        colours.add(Palette.of(result));
      }
    }
    return TimePlots.steps(
        view,
        bins,
        bins.table("Power", results.clock(), columns),
        ScaleAxis.of("kW", Scale.linear(Unit.NUMBER), 0, 1.04 * Style.range(columns).getMax()),
        columns,
        colours,
        "Mean" + TimePlots.per(bins),
        results.lead());
  }

  private static Figure tariff(Viewport view) {
    PowerModel model = Bill.ofLead(view.results()).ledger.model;
    Tariff tariff =
        model
            .price
            .or(() -> model.carbon)
            .orElseThrow(
                () -> new InputException("There is neither a price nor a carbon intensity."));
    String label = model.price.isPresent() ? "Price of a kWh" : "Carbon intensity (g/kWh)";
    TimeBins bins = view.bins(3);
    List<Column> columns =
        List.of(
            DoubleColumn.of(
                new Field("tariff", label, Unit.NUMBER, "The mean."),
                bins.count(),
                bin -> tariff.series().mean(bins.get(bin))));
    DoubleSummaryStatistics range = Style.range(columns);
    return TimePlots.steps(
        view,
        bins,
        bins.table(label, view.results().clock(), columns),
        ScaleAxis.of(
            model.price.isPresent() ? "Per kWh" : "g/kWh",
            Scale.linear(Unit.NUMBER),
            Math.min(0, range.getMin()),
            1.04 * range.getMax()),
        columns,
        List.of(Palette.INK),
        "Mean" + TimePlots.per(bins),
        view.results().lead());
  }

  /** Money if there is a price, or else carbon, or else energy. */
  static Metric dearest(Collection<Metric> known) {
    return Stream.of(Bill.COST, Bill.CARBON)
        .filter(known::contains)
        .findFirst()
        .orElse(Bill.ENERGY);
  }

  private static Figure front(FilteredResults results) {
    Bill.ofLead(results);
    Comparison comparison = Comparison.of(results);
    Metric cost = dearest(comparison.metrics());
    List<Integer> scenarios =
        IntStream.range(0, results.size())
            .filter(scenario -> !Double.isNaN(comparison.value(scenario, cost)))
            .boxed()
            .toList();
    return Figures.scatter(
        new TableOf<>(scenarios)
            .number(cost.field(), scenario -> comparison.value(scenario, cost))
            .number(
                Metrics.MEAN_WAIT.field(),
                scenario -> comparison.value(scenario, Metrics.MEAN_WAIT))
            .text(Comparison.SCENARIO, scenario -> results.get(scenario).name())
            .build("Waiting against cost", results.clock()),
        "Lower left is better");
  }

  /** The front of a sweep over one of this feature's steps. */
  public static final class OfSweep extends AbstractPlugin implements SweepChart {
    public OfSweep() {
      super(
          "energy",
          "Waiting against cost and carbon",
          "The front of a sweep of a step that saves energy.");
    }

    @Override
    public List<Supplier<Figure>> of(SweepTable sweep) {
      boolean ours =
          sweep.paths().stream()
                  .anyMatch(
                      path ->
                          path.matches(
                              "policy\\.(power-down|power-cap|green-delay|slow-down)\\..*"))
              && sweep.metrics().contains(Bill.ENERGY)
              && sweep.finding().metrics().isEmpty();
      if (!ours) {
        return List.of();
      }
      Metric second =
          sweep.metrics().containsAll(List.of(Bill.COST, Bill.CARBON)) ? Bill.CARBON : Bill.PEAK;
      return List.of(() -> front(sweep, dearest(sweep.metrics())), () -> front(sweep, second));
    }

    private static Figure front(SweepTable sweep, Metric metric) {
      List<Integer> points =
          sweep.points().keySet().stream()
              .filter(point -> sweep.point(point).problem().isEmpty())
              .toList();
      var table = new TableOf<>(points);
      Stream.of(metric, Metrics.MEAN_WAIT)
          .forEach(one -> table.number(one.field(), point -> sweep.value(point, one)));
      table.text(
          new Field("point", "Point", Unit.TEXT, "Its settings."),
          point -> sweep.describe(point, 0).replace("idle time before ", ""));
      String title = "Waiting against " + Unit.inSentence(metric.field().label());
      return Figures.scatter(table.build(title, LogClock.UNDATED), "Lower left is better");
    }
  }
}
