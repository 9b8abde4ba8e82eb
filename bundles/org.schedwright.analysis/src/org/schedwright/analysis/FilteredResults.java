package org.schedwright.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.internal.filter.ComparedJobs;
import org.schedwright.analysis.internal.filter.Memo;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.LogClock;
import org.schedwright.model.Period;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;

/**
 * The scenarios on show, under one filter and time window: what every table and chart is made from.
 */
public final class FilteredResults {
  /** Which of a scenario's rows are meant. */
  public enum Scope {
    /**
     * What rates count: a bound on a time in the filter narrows their period, and takes no attempt
     * out of it.
     */
    PRESENT,
    /** All attempts that pass the filter, at any time. */
    FILTERED,
    /** Of those, the ones submitted in the window. */
    SUBMITTED,
    /** Of those, the measured jobs that the baseline ran too. */
    COMPARED
  }

  private final ComparedJobs comparedJobs;
  private final Span window;
  private final int baseline;
  private final int lead;

  /** For each scenario, the one whose earlier end also ends its period. */
  private final IntUnaryOperator partners;

  private final Lazy<List<int[]>> compared = new Lazy<>(this::comparedInWindow);
  private final Memo memo = new Memo();

  private FilteredResults(
      ComparedJobs comparedJobs, Span window, int lead, IntUnaryOperator partners) {
    this.partners = partners;
    this.comparedJobs = comparedJobs;
    this.window = window;
    baseline = comparedJobs.baseline();
    this.lead = lead;
  }

  /**
   * Everything, led by the last scenario that is not the baseline. Scenarios are given by their
   * index.
   */
  public static FilteredResults of(List<ScenarioResult> scenarios, int baseline) {
    return of(scenarios, baseline, "");
  }

  /** The same, of the jobs that pass a filter such as "user=ann wait>1h". */
  public static FilteredResults of(List<ScenarioResult> scenarios, int baseline, String filter) {
    int last = scenarios.size() - 1;
    return new FilteredResults(
        new ComparedJobs(scenarios, filter, baseline),
        Span.ALWAYS,
        last == baseline ? Math.max(0, last - 1) : last,
        scenario -> baseline);
  }

  public FilteredResults within(Span time) {
    return new FilteredResults(comparedJobs, time, lead, partners);
  }

  /** With each scenario's rates over its own whole span, as other simulators give them. */
  public FilteredResults overOwnSpans() {
    return new FilteredResults(comparedJobs, window, lead, scenario -> scenario);
  }

  /** The lead is the scenario for views that show only one. */
  public FilteredResults ledBy(int scenario) {
    return new FilteredResults(comparedJobs, window, scenario, partners);
  }

  /**
   * The same, with the baseline measured over one scenario's period, and on the same jobs in the
   * same order.
   */
  public FilteredResults against(int scenario) {
    IntUnaryOperator mutual =
        one ->
            one == baseline && partners.applyAsInt(scenario) == baseline
                ? scenario
                : partners.applyAsInt(one);
    return scenario == baseline || !paired(scenario)
        ? this
        : new FilteredResults(comparedJobs.against(scenario), window, lead, mutual);
  }

  /**
   * The time over which a scenario's rates are measured. Beside the baseline it goes on after the
   * last submission only as long as both are at work, so that a few late jobs cannot stretch it.
   */
  public Period period(int scenario) {
    ScenarioResult own = get(scenario);
    long surplus =
        paired(scenario)
            ? own.index().drain() - get(partners.applyAsInt(scenario)).index().drain()
            : 0;
    var shared = new Span(Span.ALWAYS.from(), own.index().span().to() - Math.max(0, surplus));
    return own.period().intersect(shared).intersect(window).intersect(comparedJobs.time());
  }

  /** The same for the jobs of each class. */
  public List<FilteredResults> split(Grouping grouping) {
    return comparedJobs
        .split(grouping.labels().size(), scenario -> grouping.classifier().on(this, scenario))
        .stream()
        .map(part -> new FilteredResults(part, window, lead, partners))
        .toList();
  }

  /** True if the baseline ran compared jobs that the scenario did not. */
  public boolean lacksJobs(int scenario) {
    return paired(scenario)
        && comparedJobs.members().get(scenario).base().length
            < comparedJobs.members().get(baseline).common().length;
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
    return comparedJobs.members().size();
  }

  public ScenarioResult get(int scenario) {
    return comparedJobs.members().get(scenario).result();
  }

  public List<ScenarioResult> all() {
    return comparedJobs.members().stream().map(ComparedJobs.Member::result).toList();
  }

  public int indexOf(String name) {
    return all().stream().map(ScenarioResult::name).toList().indexOf(name);
  }

  public Plugins plugins() {
    return get(baseline).index().plugins();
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
    return comparedJobs.filter();
  }

  /** {@link Span#ALWAYS} if none was chosen. */
  public Span window() {
    return window;
  }

  /** True if the scenario and the baseline ran any job in common. */
  public boolean paired(int scenario) {
    return comparedJobs.members().get(scenario).paired();
  }

  /** From the first arrival to the last end in any scenario. */
  public Span extent() {
    Span whole =
        all().stream().map(result -> result.index().span()).reduce(Span::union).orElseThrow();
    return new Span(whole.from(), Math.max(whole.to(), whole.from() + Durations.SECOND));
  }

  /** What a time axis covers. */
  public Span visible() {
    return window.equals(Span.ALWAYS) ? extent() : window;
  }

  /** Nobody may change the array. */
  public int[] rows(int scenario, Scope scope) {
    int[] filtered = comparedJobs.members().get(scenario).filtered().rows();
    long[] arrival = get(scenario).attempts().arrival();
    return switch (scope) {
      case PRESENT -> comparedJobs.members().get(scenario).present().rows();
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
    List<ComparedJobs.Member> members = comparedJobs.members();
    if (window.equals(Span.ALWAYS)) {
      return members.stream().map(ComparedJobs.Member::common).toList();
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

  public int leftOut(int scenario) {
    return comparedJobs.members().get(scenario).leftOut();
  }

  /** Of the jobs that pass the filter. */
  public Timelines timelines(int scenario) {
    return comparedJobs.members().get(scenario).filtered().timelines().get();
  }

  /** Of the attempts that rates count. */
  Timelines timelinesOfPresent(int scenario) {
    return comparedJobs.members().get(scenario).present().timelines().get();
  }

  /** Works something out once for these results. Its kind and the key tell it from others. */
  public <T> T cached(Class<T> kind, Object key, Supplier<T> maker) {
    return memo.get(kind, key, maker);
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
