package org.schedwright.charts.internal;

import java.util.Locale;
import java.util.function.Function;
import org.schedwright.analysis.internal.Grouping;
import org.schedwright.model.table.JobFields;

/** The charts of a scene. */
public enum ChartKind {
  ARRIVALS("Arrivals", TimeCharts::arrivals),
  SIZES("Job sizes", view -> BarCharts.counts("Job sizes", view, Grouping.bySize(view.scene()))),
  RUN_TIMES("Run times", view -> BarCharts.counts("Run times", view, Grouping.byRunTime())),
  REQUEST_ACCURACY("Request accuracy", BarCharts::accuracy),
  TOP_USERS("Top users", BarCharts::topUsers),
  CORES_IN_USE("Cores in use", TimeCharts::coresInUse),
  QUEUE_LENGTH("Queue length", TimeCharts::queueLength),
  CORES_BY_USER("Cores by user", view -> TimeCharts.coresBy(view, JobFields.USER)),
  CORES_BY_QUEUE("Cores by queue", view -> TimeCharts.coresBy(view, JobFields.QUEUE)),
  WEEKLY_PATTERN("Day and hour", HeatMaps::weeklyPattern),
  WAIT_DISTRIBUTION("Wait distribution", WaitCharts::distribution),
  WAIT_OVER_TIME("Wait over time", TimeCharts::waits),
  WAIT_BY_SIZE(
      "Wait by size", view -> WaitCharts.byClass("size", view, Grouping.bySize(view.scene()))),
  WAIT_BY_RUN_TIME(
      "Wait by run time", view -> WaitCharts.byClass("run time", view, Grouping.byRunTime())),
  WAIT_BY_USER("Wait by user", view -> WaitCharts.byName(view, JobFields.USER)),
  WAIT_BY_QUEUE("Wait by queue", view -> WaitCharts.byName(view, JobFields.QUEUE)),
  WINNERS_AND_LOSERS("Winners and losers", BarCharts::winnersAndLosers),
  WAIT_CHANGES("Change in each job's wait", BarCharts::waitChanges),
  WAIT_CAUSES("Wait by cause", SiteCharts::causes),
  RESOURCES_IN_USE("Resources in use", SiteCharts::resources),
  USAGE_AND_SHARE("Usage against share", SiteCharts::shares),
  FIDELITY_OVER_TIME("Recorded and simulated use", FidelityCharts::use),
  FIDELITY_BY_JOB("Each job's wait", FidelityCharts::jobs),
  FIDELITY_BY_SIZE("Fidelity by size", FidelityCharts::bySize),
  FIDELITY_BY_QUEUE("Fidelity by queue", FidelityCharts::byQueue),
  PREDICTED_AGAINST_ACTUAL("Predicted against actual", PredictionCharts::againstActual),
  ERROR_DISTRIBUTION("Error distribution", PredictionCharts::distribution),
  ERROR_OVER_TIME("Prediction error over time", PredictionCharts::overTime),
  ERROR_BY_USER("Error by user", PredictionCharts::byUser),
  ERROR_BY_RUN_TIME("Error by run time", PredictionCharts::byRunTime),
  INTERVAL_COVERAGE("Interval coverage", PredictionCharts::coverage),
  ERROR_AGAINST_SLOWDOWN("Error against slowdown", PredictionCharts::againstSlowdown),
  WAIT_BOUND("Wait bound", PredictionCharts::waitBound),
  VIOLATIONS_OVER_TIME("Violations over time", ContractCharts::overTime),
  JOBS_BY_CLASS("Jobs by class", ContractCharts::fates),
  VIOLATIONS_BY_CUSTOMER("Violations by customer", ContractCharts::byCustomer),
  ATTAINMENT("Attainment per period", ContractCharts::attainment),
  LATENESS("How late", ContractCharts::lateness),
  BUDGETS("Budget burn-down", ContractCharts::burnDown),
  REVENUE("Revenue and penalties", ContractCharts::money),
  COST_OF_GUARANTEES("Cost of the guarantees", ContractCharts::cost),
  TIME_PER_STATE("Time in each state", GridCharts::states),
  LATENCY("Latency distribution", GridCharts::latencies),
  OVERHEAD("Overhead against run time", GridCharts::overheads),
  THROUGHPUT("Throughput against offered load", GridCharts::throughput),
  SITE_UTILISATION("Utilisation by site", view -> GridSiteCharts.heatMap(view, false)),
  SITE_QUEUES("Queues by site", view -> GridSiteCharts.heatMap(view, true)),
  IMBALANCE("Imbalance", GridSiteCharts::imbalance),
  CAPABILITY("Nominal and true capability", GridSiteCharts::capability),
  FAILURES("Success and failure", GridCharts::failures),
  LIFE_LINE("Life line", GridCharts::lifeLine),
  SCHEDULE("Schedule", GanttChart::of);

  private final String label;
  private final Function<Viewport, Figure> maker;

  ChartKind(String label, Function<Viewport, Figure> maker) {
    this.label = label;
    this.maker = maker;
  }

  public String label() {
    return label;
  }

  /** For file names. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * Fails with an {@link InputException} that says why, if the scene has nothing for this chart.
   */
  public Figure make(Viewport view) {
    return maker.apply(view);
  }
}
