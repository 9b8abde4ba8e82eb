package org.schedwright.energy.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.JobAnalysis;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ResultTable;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.cli.SimulateFlag;
import org.schedwright.cli.Terminal;
import org.schedwright.energy.internal.accounts.Bill;
import org.schedwright.energy.internal.accounts.EnergyLedger;
import org.schedwright.energy.internal.model.NodePowerPart;
import org.schedwright.energy.internal.model.PowerModel;
import org.schedwright.energy.internal.model.PowerPart;
import org.schedwright.energy.internal.steps.Naps;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Example;
import org.schedwright.study.Scenario;
import org.schedwright.study.Study;

/** Energy, carbon and cost, for the scenarios that have a power model. */
public final class EnergyAnalysis extends AbstractPlugin implements Analysis {
  static final String VIEW = "Energy";
  static final List<Field> PAYERS = List.of(JobFields.ACCOUNT, JobFields.USER);

  public EnergyAnalysis() {
    super("energy", "Energy", "What the site draws, emits and pays, and for whom.");
  }

  @Override
  public int listPosition() {
    return 15;
  }

  static boolean concerns(FilteredResults results) {
    return results.all().stream()
        .anyMatch(
            result ->
                PowerModel.isGiven(result.schedule().use().machine())
                    || result.schedule().attachment(Naps.class).isPresent());
  }

  @Override
  public Map<Metric, Double> measure(FilteredResults results, int scenario) {
    return Bill.of(results, scenario).map(Bill::metrics).orElse(Map.of());
  }

  @Override
  public List<String> views(FilteredResults results) {
    return concerns(results) ? List.of(VIEW) : List.of();
  }

  @Override
  public List<Metric> headlines() {
    return List.of(Bill.ENERGY, Metrics.MEAN_WAIT);
  }

  @Override
  public List<ResultTable> tables() {
    ResultTable.Maker byState =
        (results, progress) -> new ResultTable.Content("In kWh.", Bill.byState(results));
    ResultTable states =
        ResultTable.of(new Place(VIEW, "By State"), byState).exportedAs("energy by state");
    return Stream.concat(Stream.of(states), PAYERS.stream().map(EnergyAnalysis::byPayer)).toList();
  }

  private static ResultTable byPayer(Field kind) {
    ResultTable.Maker maker =
        (results, progress) -> {
          Bill bill = Bill.ofLead(results);
          return new ResultTable.Content("In " + bill.name() + ".", bill.by(kind));
        };
    return ResultTable.of(new Place(VIEW, "By " + kind.label()), maker)
        .exportedAs("energy by " + kind.id());
  }

  /** Each job's own, over all its attempts. */
  public static final class OfJobs extends AbstractPlugin implements JobAnalysis {
    public OfJobs() {
      super("energy", "Energy of jobs", "What each job drew, emitted and cost.");
    }

    @Override
    public List<Column> columns(IndexedSchedule index) {
      return EnergyLedger.of(index).map(ledger -> columns(index, ledger)).orElse(List.of());
    }

    private static List<Column> columns(IndexedSchedule index, EnergyLedger ledger) {
      List<Column> columns = new ArrayList<>();
      for (var weight : Bill.weights(ledger.model)) {
        double[] sums = new double[index.schedule().jobs().size()];
        for (int row : index.started()) {
          sums[index.schedule().attempts().job(row)] +=
              weight.factor() * ledger.of(row, weight.series(), Span.ALWAYS);
        }
        Field field = weight.metric().field();
        String help = "Of the cores and GPUs that the job held.";
        columns.add(
            DoubleColumn.of(new Field(field.id(), field.label(), field.unit(), help), sums));
      }
      return columns;
    }

    @Override
    public List<String> notes(Schedule schedule) {
      Optional<Naps> naps = schedule.attachment(Naps.class);
      if (!PowerModel.isGiven(schedule.use().machine()) && naps.isEmpty()) {
        return List.of();
      }
      PowerModel model = PowerModel.of(schedule.use().machine(), schedule.jobs().clock());
      long end = Arrays.stream(schedule.attempts().end()).max().orElse(0);
      Stream<String> beyond =
          Stream.concat(model.price.stream(), model.carbon.stream())
              .filter(tariff -> tariff.covered().to() < end)
              .map(
                  tariff ->
                      "A series ends "
                          + Durations.format(end - tariff.covered().to())
                          + " before the last job does, and its last value holds.");
      Stream<String> early =
          naps.stream()
              .filter(found -> found.unbooted() > 0)
              .map(
                  found ->
                      Unit.count(found.unbooted(), "job")
                          + " started on a powered-down node without waiting for its boot, as a job that preempts others does.");
      return Stream.of(model.remarks(schedule.jobs()).stream(), beyond, early)
          .flatMap(some -> some)
          .distinct()
          .toList();
    }
  }

  /** Gives {@code simulate} a power model. */
  public static final class Flag extends AbstractPlugin implements SimulateFlag {
    public Flag() {
      super(
          "energy",
          "Energy",
          "Account for energy, with the paths platform.nodepower.GROUP.KEY for each node group.");
    }

    @Override
    public Map<String, String> apply(Study study, Terminal terminal) {
      Scenario probe = study.addScenario("easy");
      List<NodeGroup> groups = probe.machine(Progress.NONE).groups();
      probe.remove();
      study.addPart(new PartConfig(PowerPart.ID, PluginConfig.of(PowerPart.ID)));
      groups.forEach(
          group -> study.addPart(new PartConfig(group.name(), PluginConfig.of(NodePowerPart.ID))));
      return Map.of();
    }
  }

  /** A site with a generated price and intensity. */
  public static final class Sample extends Example {
    public Sample() {
      super(
          "energy",
          "Power down, or wait for cheap hours?",
          "What saving energy, carbon and money costs in waiting.");
    }
  }

  @Override
  public List<Metric> costs() {
    return List.of(Bill.PER_CORE, Bill.PER_GPU);
  }

  @Override
  public OptionalDouble hourlyCost(ScenarioResult site) {
    return Bill.of(FilteredResults.of(List.of(site), 0), 0).stream()
        .mapToDouble(
            bill ->
                bill.metrics().getOrDefault(Bill.COST, Double.NaN)
                    * Durations.HOUR
                    / bill.period.length())
        .filter(Double::isFinite)
        .findFirst();
  }
}
