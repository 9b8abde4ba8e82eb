package org.schedwright.analysis.internal.trust;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.Words;
import org.schedwright.model.table.Unit;

/**
 * Says which jobs a comparison rests on, which a scenario has lost, and what else a reader must
 * know.
 */
public final class ComparisonBasis {
  private final FilteredResults results;
  private final Comparison comparison;

  /** From the nearest to the record to the farthest. */
  private final List<RecordGap> gaps;

  private final List<String> findings;

  private ComparisonBasis(FilteredResults results) {
    this.results = results;
    comparison = Comparison.of(results);
    findings =
        results.plugins().all(Analysis.class).stream()
            .flatMap(analysis -> analysis.notes(results).stream())
            .toList();
    boolean judged = all().anyMatch(scenario -> Fidelity.trust(results, scenario).isPresent());
    gaps =
        results.all().stream()
            .filter(result -> !judged)
            .flatMap(result -> RecordGap.of(result).stream())
            .sorted(Comparator.comparing(RecordGap::isFar).thenComparingDouble(RecordGap::factor))
            .toList();
  }

  public static ComparisonBasis of(FilteredResults results) {
    return results.cached(ComparisonBasis.class, "", () -> new ComparisonBasis(results));
  }

  /** Present if no replay of the log comes near the recorded waits. The notes repeat it. */
  public Optional<String> warning() {
    return gaps.stream().findFirst().filter(RecordGap::isFar).map(RecordGap::warning);
  }

  private Optional<String> gapNote() {
    return warning()
        .or(
            () ->
                gaps.stream()
                    .filter(RecordGap::isFar)
                    .map(RecordGap::scenario)
                    .reduce((a, b) -> a + ", " + b)
                    .map(
                        far ->
                            "The waits in "
                                + far
                                + " are far from the record. Those in "
                                + gaps.get(0).scenario()
                                + " are nearer, on the same jobs and machine, so the likely cause is the policy."));
  }

  /**
   * Which jobs were compared and which were not, then each assumption with the scenarios that make
   * it.
   */
  public List<String> notes() {
    return notes(Set.of());
  }

  /** The same, without those that the reader has been told. */
  public List<String> notes(Set<String> told) {
    List<String> notes =
        new ArrayList<>(
            all()
                .filter(scenario -> Judge.dropsMore(results, scenario))
                .mapToObj(this::loss)
                .toList());
    notes.addAll(findings);
    notes.add(basis());
    all().filter(results::lacksJobs).mapToObj(this::pair).forEach(notes::add);
    gapNote().ifPresent(notes::add);
    Map<String, List<String>> makers = new LinkedHashMap<>();
    all()
        .forEach(
            scenario ->
                results
                    .get(scenario)
                    .assumptions()
                    .forEach(
                        text ->
                            makers
                                .computeIfAbsent(text, unseen -> new ArrayList<>())
                                .add(name(scenario))));
    notes.removeAll(told);
    makers.keySet().removeAll(told);
    makers.forEach(
        (text, names) ->
            notes.add(
                names.size() == results.size()
                    ? text
                    : "In "
                        + String.join(", ", names)
                        + ", "
                        + Character.toLowerCase(text.charAt(0))
                        + text.substring(1)));
    return notes;
  }

  private IntStream all() {
    return IntStream.range(0, results.size());
  }

  /** In a sentence, a name of several words needs quotes. */
  private String name(int scenario) {
    String name = results.get(scenario).name();
    return name.contains(" ") ? "“" + name + "”" : name;
  }

  private String jobs(int scenario) {
    return Unit.count(results.rows(scenario, FilteredResults.Scope.COMPARED).length, "job");
  }

  private String loss(int scenario) {
    return "In "
        + name(scenario)
        + ", "
        + Unit.count((long) comparison.value(scenario, Metrics.DROPPED), "job")
        + " with "
        + comparison.format(scenario, Metrics.DROPPED_WORK)
        + " core-hours "
        + Words.agreeing((long) comparison.value(scenario, Metrics.DROPPED), "is", "are")
        + " rejected or stopped early, so it counts as better in nothing.";
  }

  private String basis() {
    String focus = results.describeFocus().isEmpty() ? "" : " (" + results.describeFocus() + ")";
    if (!results.paired(results.baseline())) {
      return "No job ran" + (results.size() == 1 ? "." : " in the baseline.");
    }
    String apart =
        all()
            .filter(scenario -> !results.paired(scenario))
            .mapToObj(this::name)
            .collect(Collectors.joining(", "));
    String leftOut =
        all()
            .filter(scenario -> results.leftOut(scenario) > 0)
            .mapToObj(scenario -> Unit.count(results.leftOut(scenario)) + " in " + name(scenario))
            .collect(Collectors.joining(", "));
    return (results.size() == 1
            ? "Measured on " + jobs(0)
            : "Compared on the " + jobs(results.baseline()) + " that the baseline ran")
        + focus
        + "."
        + (leftOut.isEmpty() ? "" : " That leaves out " + leftOut + ".")
        + (apart.isEmpty()
            ? ""
            : " With no job in common with it, these are measured on their own: " + apart + ".");
  }

  private String pair(int scenario) {
    return "In "
        + name(scenario)
        + ", only "
        + jobs(scenario)
        + " of them ran. Its differences are from the baseline on those, whose mean wait is "
        + Metrics.MEAN_WAIT
            .field()
            .unit()
            .format(
                comparison.figures(scenario).base().getOrDefault(Metrics.MEAN_WAIT, Double.NaN),
                results.clock())
        + ".";
  }
}
