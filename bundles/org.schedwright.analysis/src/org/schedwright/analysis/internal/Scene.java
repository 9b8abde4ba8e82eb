package org.schedwright.analysis.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.internal.grid.GridFigures;
import org.schedwright.analysis.internal.sla.Audit;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;

/**
 * The scenarios on show, under one filter and time window: what every table and chart is made from.
 */
public final class Scene {
  /** Which of a scenario's rows are meant. */
  public enum Scope {
    /** All attempts that pass the filter, at any time. */
    FILTERED,
    /** Of those, the ones submitted in the window. */
    SUBMITTED,
    /** Of those, the measured jobs that the baseline ran too. */
    COMPARED
  }

  private final Population population;
  private final Span window;
  private final int baseline;
  private final int lead;
  private final Lazy<List<int[]>> compared = new Lazy<>(this::comparedInWindow);
  private final Lazy<Comparison> comparison = new Lazy<>(() -> new Comparison(this));

  private final Map<Integer, Audit> audits = new ConcurrentHashMap<>();
  private final Map<Integer, GridFigures> grids = new ConcurrentHashMap<>();

  /**
   * Scenarios are given by their index.
   *
   * @param lead the scenario for views that show only one
   */
  public Scene(Population population, Span window, int lead) {
    this.population = population;
    this.window = window;
    baseline = population.baseline();
    this.lead = lead;
  }

  /** Everything, led by the last scenario that is not the baseline. */
  public static Scene of(List<ScenarioResult> results, int baseline) {
    int last = results.size() - 1;
    return new Scene(
        new Population(results, "", baseline),
        Span.ALWAYS,
        last == baseline ? Math.max(0, last - 1) : last);
  }

  public Scene ledBy(int scenario) {
    return new Scene(population, window, scenario);
  }

  /**
   * The same, with the baseline's compared rows those of the same jobs as one scenario's, in the
   * same order.
   */
  public Scene against(int scenario) {
    return scenario == baseline || !paired(scenario)
        ? this
        : new Scene(population.against(scenario), window, lead);
  }

  /** True if the baseline ran compared jobs that the scenario did not. */
  boolean lacksJobs(int scenario) {
    return paired(scenario)
        && population.members().get(scenario).base().length
            < population.members().get(baseline).common().length;
  }

  /** The measured jobs in view that the scenario turned down or cut short. */
  public int[] dropped(int scenario) {
    ScenarioResult result = get(scenario);
    Schedule schedule = result.schedule();
    Span span = result.measured().intersect(window);
    int jobs = result.jobs().size();
    int[] all =
        Rows.where(rows(scenario, Scope.FILTERED), row -> row < jobs && schedule.wasDropped(row));
    LongColumn submits = result.jobs().longs(JobFields.SUBMIT);
    return Rows.where(all, row -> span.contains(submits.get(row)));
  }

  public int size() {
    return population.members().size();
  }

  public ScenarioResult get(int scenario) {
    return population.members().get(scenario).result();
  }

  public List<ScenarioResult> results() {
    return population.members().stream().map(Population.Member::result).toList();
  }

  public int indexOf(String name) {
    return results().stream().map(ScenarioResult::name).toList().indexOf(name);
  }

  public int baseline() {
    return baseline;
  }

  public int lead() {
    return lead;
  }

  /** The scenario to set against the baseline: the lead, or another if the lead is the baseline. */
  public int challenger() {
    return lead == baseline ? (baseline + 1) % size() : lead;
  }

  public LogClock clock() {
    return get(baseline).jobs().clock();
  }

  public String filter() {
    return population.filter();
  }

  /** {@link Span#ALWAYS} if none was chosen. */
  public Span window() {
    return window;
  }

  /** True if the scenario and the baseline ran any job in common. */
  public boolean paired(int scenario) {
    return population.members().get(scenario).paired();
  }

  /** From the first arrival to the last end in any scenario. */
  public Span extent() {
    Span all =
        results().stream().map(result -> result.index().span()).reduce(Span::union).orElseThrow();
    return new Span(all.from(), Math.max(all.to(), all.from() + Durations.SECOND));
  }

  /** What a time axis covers. */
  public Span visible() {
    return window.equals(Span.ALWAYS) ? extent() : window;
  }

  /** Nobody may change the array. */
  public int[] rows(int scenario, Scope scope) {
    int[] filtered = population.members().get(scenario).filtered();
    long[] arrival = get(scenario).attempts().arrival();
    return switch (scope) {
      case FILTERED -> filtered;
      case SUBMITTED ->
          window.equals(Span.ALWAYS)
              ? filtered
              : Rows.where(filtered, row -> window.contains(arrival[row]));
      case COMPARED -> compared.get().get(scenario);
    };
  }

  /** Paired jobs go by their arrival in the baseline, so that they stay paired. */
  private List<int[]> comparedInWindow() {
    List<Population.Member> members = population.members();
    if (window.equals(Span.ALWAYS)) {
      return members.stream().map(Population.Member::common).toList();
    }
    return members.stream()
        .map(
            member -> {
              long[] arrival =
                  (member.paired() ? get(baseline) : member.result()).attempts().arrival();
              int[] judged = member.paired() ? member.base() : member.common();
              int[] places =
                  Rows.where(
                      Rows.all(judged.length), place -> window.contains(arrival[judged[place]]));
              return Arrays.stream(places).map(place -> member.common()[place]).toArray();
            })
        .toList();
  }

  int leftOut(int scenario) {
    return population.members().get(scenario).leftOut();
  }

  /** Of the jobs that pass the filter. */
  public Timelines timelines(int scenario) {
    return population.members().get(scenario).timelines().get();
  }

  /** Fails if the scenario has no contract. */
  public Audit audit(int scenario) {
    return audits.computeIfAbsent(scenario, unseen -> new Audit(this, scenario));
  }

  /** Fails if the scenario is not on a grid. */
  public GridFigures grid(int scenario) {
    return grids.computeIfAbsent(scenario, unseen -> new GridFigures(this, scenario));
  }

  public Comparison comparison() {
    return comparison.get();
  }

  /** The filter and window in words, or nothing if there are none. */
  public String describeFocus() {
    return Stream.of(
            filter().isEmpty() ? "" : "filter: " + filter(),
            window.equals(Span.ALWAYS) ? "" : window.format(clock()))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("; "));
  }
}
