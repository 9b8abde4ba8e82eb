package org.schedwright.charts.internal.standard;

import java.util.List;
import java.util.stream.Stream;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Place;
import org.schedwright.charts.Chart;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.model.table.JobFields;

/** The charts that need no feature, in the order of the report. */
public final class StandardCharts extends PluginGroup {

  /** The ids of the two that the first page and the brief show. */
  public static final String WAITS = "wait-over-time";

  public static final String USE = "cores-in-use";

  private static final String UTILISATION = "Utilisation";
  private static final String WAITING = "Waiting";
  private static final String FIDELITY = "Fidelity";

  public StandardCharts() {
    super(Chart.class, 0);
  }

  @Override
  protected List<Chart> create() {
    return Stream.of(workload(), use(), waits(), site(), fidelity()).flatMap(List::stream).toList();
  }

  private static List<Chart> workload() {
    var shapes = new Place(Place.OVERVIEW, "Sizes and Run Times", 2);
    var requests = new Place(Place.OVERVIEW, "Requests and Users", 3);
    return List.of(
        Chart.of(
            "arrivals",
            "Arrivals",
            "How many jobs were submitted, over time.",
            new Place(Place.OVERVIEW, "Arrivals", 1),
            TimeCharts::arrivals),
        Chart.of(
            "sizes",
            "Job sizes",
            "How many jobs there are of each size.",
            shapes,
            view -> BarCharts.counts("Job sizes", view, Grouping.bySize(view.results()))),
        Chart.of(
            "run-times",
            "Run times",
            "How many jobs there are of each length.",
            shapes,
            view -> BarCharts.counts("Run times", view, Grouping.byRunTime())),
        Chart.of(
                "request-accuracy",
                "Request accuracy",
                "How much of their time limit jobs used. The less, the less a scheduler can plan.",
                requests,
                BarCharts::accuracy)
            .needing(JobFields.LIMIT),
        Chart.of(
                "top-users",
                "Top users",
                "Who used the most core time.",
                requests,
                BarCharts::topUsers)
            .needing(JobFields.USER));
  }

  private static List<Chart> use() {
    var levels = new Place(UTILISATION, "Cores and Queue", 1, true);
    return List.of(
        Chart.of(
            USE,
            "Cores in use",
            "How full the machine was over time, in each scenario.",
            levels,
            TimeCharts::coresInUse),
        Chart.of(
            "queue-length",
            "Queue length",
            "How many jobs waited at once, over time.",
            levels,
            TimeCharts::queueLength),
        Chart.of(
                "cores-by-user",
                "Cores by user",
                "Whose jobs held the cores, over time.",
                new Place(UTILISATION, "By User", 2),
                view -> TimeCharts.coresBy(view, JobFields.USER))
            .needing(JobFields.USER),
        Chart.of(
                "cores-by-queue",
                "Cores by queue",
                "Which queues held the cores, over time.",
                new Place(UTILISATION, "By Queue", 3),
                view -> TimeCharts.coresBy(view, JobFields.QUEUE))
            .needing(JobFields.QUEUE),
        Chart.of(
            "weekly-pattern",
            "Day and hour",
            "How full the machine is at each hour of the week.",
            new Place(UTILISATION, "Day and Hour", 6),
            SiteCharts::weeklyPattern));
  }

  private static List<Chart> waits() {
    var shapes = new Place(WAITING, "Size and Run Time", 3);
    var names = new Place(WAITING, "User and Queue", 4);
    var changes = new Place(WAITING, "Winners and Losers", 6);
    return List.of(
        Chart.of(
            "wait-distribution",
            "Wait distribution",
            "The share of jobs that started within each wait. A higher line is better.",
            new Place(WAITING, "Distribution", 1),
            WaitCharts::distribution),
        Chart.of(
            WAITS,
            "Wait over time",
            "How long jobs waited, by when they were submitted.",
            new Place(WAITING, "Over Time", 2),
            TimeCharts::waits),
        Chart.of(
            "wait-by-size",
            "Wait by size",
            "How long narrow and wide jobs waited.",
            shapes,
            view -> WaitCharts.byClass("size", view, Grouping.bySize(view.results()))),
        Chart.of(
            "wait-by-run-time",
            "Wait by run time",
            "How long short and long jobs waited.",
            shapes,
            view -> WaitCharts.byClass("run time", view, Grouping.byRunTime())),
        Chart.of(
                "wait-by-user",
                "Wait by user",
                "How long the largest users waited.",
                names,
                view -> WaitCharts.byName(view, JobFields.USER))
            .needing(JobFields.USER),
        Chart.of(
                "wait-by-queue",
                "Wait by queue",
                "How long the jobs of each queue waited.",
                names,
                view -> WaitCharts.byName(view, JobFields.QUEUE))
            .needing(JobFields.QUEUE),
        Chart.of(
                "winners-and-losers",
                "Winners and losers",
                "Who waits less than in the baseline, to the left, and who waits more or loses jobs, to the right.",
                changes,
                BarCharts::winnersAndLosers)
            .when(results -> results.size() > 1),
        Chart.of(
                "wait-changes",
                "Change in each job's wait",
                "How many jobs start sooner or later than in the baseline, and by how much.",
                changes,
                BarCharts::waitChanges)
            .when(results -> results.size() > 1));
  }

  private static List<Chart> site() {
    return List.of(
        Chart.of(
            "wait-causes",
            "Wait by cause",
            "What jobs were waiting for.",
            new Place(WAITING, "Causes", 5),
            SiteCharts::causes),
        Chart.of(
                "resources-in-use",
                "Resources in use",
                "How much of the cores, nodes, memory and GPUs jobs held, over time.",
                new Place(UTILISATION, "Resources", 4),
                SiteCharts::resources)
            .when(results -> !results.get(results.lead()).schedule().use().resources().isEmpty()),
        Chart.of(
                "usage-and-share",
                "Usage against share",
                "What each account used, beside what its shares entitle it to.",
                new Place(UTILISATION, "Shares", 5),
                SiteCharts::shares)
            .when(
                results ->
                    Stream.of(JobFields.ACCOUNT, JobFields.GROUP, JobFields.USER)
                        .anyMatch(results.get(results.lead()).jobs()::has)));
  }

  private static List<Chart> fidelity() {
    var classes = new Place(FIDELITY, "Size and Queue", 1);
    return List.of(
        Chart.of(
            "fidelity-over-time",
            "Recorded and simulated use",
            "Whether the replay fills the machine as the record does.",
            new Place(FIDELITY, "Use over Time", 3),
            FidelityCharts::use),
        Chart.of(
            "fidelity-by-job",
            "Each job's wait",
            "Each job's simulated wait against its recorded one. On the line, they agree.",
            new Place(FIDELITY, "Each Job", 2),
            FidelityCharts::jobs),
        Chart.of(
            "fidelity-by-size",
            "Fidelity by size",
            "Whether the replay gets the waits of narrow and wide jobs right.",
            classes,
            FidelityCharts::bySize),
        Chart.of(
            "fidelity-by-queue",
            "Fidelity by queue",
            "Whether the replay gets the waits of each queue right.",
            classes,
            FidelityCharts::byQueue));
  }
}
