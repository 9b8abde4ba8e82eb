package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.study.Scenario;
import org.schedwright.study.Wording;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;

/** Keeps what the views draw in step with the simulations and the user's selection. */
public final class ShownResults {
  /** How long an overtaken result stays, faded, before the others are shown without it. */
  private static final int PATIENCE_MILLIS = 700;

  /** How long a new result waits for others that are about to end too. */
  private static final int GATHER_MILLIS = 60;

  public final Signal changed = new Signal();

  private record Inputs(
      List<ScenarioResult> results, String filter, Span window, int baseline, int lead) {}

  private record Made(Inputs inputs, FilteredResults filtered, String filterError) {}

  private final Tasks tasks;
  private final StudyDocument document;
  private final Selection selection;
  private final Simulations simulations;
  private final LatestTask task;
  private Optional<Made> made = Optional.empty();
  private Optional<Inputs> requested = Optional.empty();
  private Optional<Object> wait = Optional.empty();

  private String failure = "";

  @Inject
  public ShownResults(
      Tasks tasks, StudyDocument document, Selection selection, Simulations simulations) {
    this.tasks = tasks;
    this.document = document;
    this.selection = selection;
    this.simulations = simulations;
    task = new LatestTask(tasks);
    document.closing.listen(this::clear);
    simulations.changed.listen(this::resultsChanged);
    selection.focusChanged.listen(this::refresh);
  }

  /** Views must mark them as out of date while {@link #isStale} holds. */
  public Optional<FilteredResults> latest() {
    return made.map(Made::filtered);
  }

  /** The same, unless an edit has overtaken them. */
  public Optional<FilteredResults> current() {
    return latest().filter(results -> !isStale());
  }

  /** True if they hold a result, or a filter, that an edit has overtaken. */
  public boolean isStale() {
    return made.filter(
            last ->
                !last.inputs.results.equals(results())
                    || !last.inputs.filter.equals(selection.filter()))
        .isPresent();
  }

  /** Why the filter is not in force, or nothing if it is. */
  public String filterError() {
    return made.map(Made::filterError).orElse("");
  }

  /** Why there are none. */
  public String whyEmpty() {
    List<Scenario> shown = Studies.shown(document.study());
    if (shown.isEmpty()) {
      return "No scenario is ticked. Tick one in the Study view.";
    }
    return !simulations.running().isEmpty()
        ? "Simulating…"
        : shown.stream()
            .flatMap(scenario -> simulations.problem(scenario).stream())
            .findFirst()
            .orElse(failure.isEmpty() ? "Simulating…" : failure);
  }

  private List<ScenarioResult> results() {
    return Studies.shown(document.study()).stream()
        .flatMap(scenario -> simulations.result(scenario).stream())
        .toList();
  }

  private void clear() {
    task.cancel();
    made = Optional.empty();
    requested = Optional.empty();
  }

  private void resultsChanged() {
    if (simulations.running().isEmpty()) {
      wait = Optional.empty();
    } else if (!requested.map(Inputs::results).orElse(List.of()).equals(results())) {
      Object own = new Object();
      wait = Optional.of(own);
      tasks.later(
          requested.map(Inputs::results).orElse(List.of()).containsAll(results())
              ? PATIENCE_MILLIS
              : GATHER_MILLIS,
          () -> {
            if (wait.filter(own::equals).isPresent()) {
              wait = Optional.empty();
              refresh();
            }
          });
    }
    refresh();
    changed.fire();
  }

  private void refresh() {
    List<ScenarioResult> results = results();
    if (wait.isPresent()) {
      return;
    }
    if (results.isEmpty()) {
      clear();
      changed.fire();
      return;
    }
    var inputs =
        new Inputs(
            results,
            selection.filter(),
            selection.window(),
            place(Studies.baseline(document.study()), results),
            place(selection.scenario(), results));
    if (requested.filter(inputs::equals).isEmpty()) {
      requested = Optional.of(inputs);
      Optional<Made> last = made;
      task.run(
          "",
          progress -> make(inputs, last),
          done -> publish(Optional.of(done), ""),
          error -> publish(Optional.empty(), InputException.explain(error)));
    }
  }

  private int place(Optional<Scenario> scenario, List<ScenarioResult> results) {
    return scenario.flatMap(simulations::result).map(results::indexOf).orElse(0);
  }

  private void publish(Optional<Made> result, String error) {
    made = result;
    failure = error;
    changed.fire();
  }

  private static Made make(Inputs inputs, Optional<Made> last) {
    Optional<Made> same =
        last.filter(
            old ->
                old.inputs.results.equals(inputs.results)
                    && old.inputs.filter.equals(inputs.filter)
                    && old.inputs.baseline == inputs.baseline);
    try {
      return make(
          inputs,
          same.map(Made::filtered)
              .orElseGet(() -> FilteredResults.of(inputs.results, inputs.baseline, inputs.filter)),
          same.map(Made::filterError).orElse(""));
    } catch (InputException e) {
      return make(
          inputs, FilteredResults.of(inputs.results, inputs.baseline), InputException.explain(e));
    }
  }

  private static Made make(Inputs inputs, FilteredResults filtered, String filterError) {
    FilteredResults results = filtered.within(inputs.window).ledBy(inputs.lead);
    Wording.headline(results, inputs.lead);
    // Here, so that the UI thread finds the comparison done.
    ComparisonBasis.of(results);
    return new Made(inputs, results, filterError);
  }
}
