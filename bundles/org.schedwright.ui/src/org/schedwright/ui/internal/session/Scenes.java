package org.schedwright.ui.internal.session;

import java.util.List;
import java.util.Optional;
import org.schedwright.analysis.internal.Population;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.Span;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.Failures;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.study.internal.Studies;

/** Keeps the scene that the views draw in step with the results and the user's attention. */
public final class Scenes {
  /** How long finished scenarios wait for slower ones before they are shown without them. */
  private static final int PATIENCE_MILLIS = 700;

  public final Signal changed = new Signal();

  private record Inputs(
      List<ScenarioResult> results, String filter, Span window, int baseline, int lead) {}

  private record Made(Inputs inputs, Population population, Scene scene, String filterError) {}

  private final Session session;
  private final LatestTask task;
  private Optional<Made> made = Optional.empty();
  private Optional<Inputs> requested = Optional.empty();
  private Optional<Object> wait = Optional.empty();

  private String failure = "";

  Scenes(Session session) {
    this.session = session;
    task = new LatestTask(session.tasks);
  }

  /** The latest scene. Views must mark it as out of date while {@link #isStale} holds. */
  public Optional<Scene> scene() {
    return made.map(Made::scene);
  }

  /** The scene, unless an edit has overtaken it. */
  public Optional<Scene> current() {
    return scene().filter(scene -> !isStale());
  }

  /** True if the scene holds a result, or a filter, that an edit has overtaken. */
  public boolean isStale() {
    return made.filter(
            last ->
                !last.inputs.results.equals(results())
                    || !last.inputs.filter.equals(session.attention.filter()))
        .isPresent();
  }

  /** Why the filter is not in force, or nothing if it is. */
  public String filterError() {
    return made.map(Made::filterError).orElse("");
  }

  /** Why there is no scene. */
  public String whyEmpty() {
    List<Scenario> shown = Studies.shown(session.document.study());
    if (shown.isEmpty()) {
      return "No scenario is ticked. Tick one in the Study view.";
    }
    return !session.simulations.running().isEmpty()
        ? "Simulating…"
        : shown.stream()
            .flatMap(scenario -> session.simulations.problem(scenario).stream())
            .findFirst()
            .orElse(failure.isEmpty() ? "Simulating…" : failure);
  }

  private List<ScenarioResult> results() {
    return Studies.shown(session.document.study()).stream()
        .flatMap(scenario -> session.simulations.result(scenario).stream())
        .toList();
  }

  void clear() {
    task.cancel();
    made = Optional.empty();
    requested = Optional.empty();
  }

  void resultsChanged() {
    if (session.simulations.running().isEmpty()) {
      wait = Optional.empty();
    } else if (!requested.map(Inputs::results).orElse(List.of()).equals(results())) {
      Object own = new Object();
      wait = Optional.of(own);
      session.tasks.later(
          PATIENCE_MILLIS,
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

  void refresh() {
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
            session.attention.filter(),
            session.attention.window(),
            place(Studies.baseline(session.document.study()), results),
            place(session.attention.scenario(), results));
    if (requested.filter(inputs::equals).isEmpty()) {
      requested = Optional.of(inputs);
      Optional<Made> last = made;
      task.run(
          "",
          progress -> make(inputs, last),
          done -> publish(Optional.of(done), ""),
          error -> publish(Optional.empty(), Failures.explain(error)));
    }
  }

  private int place(Optional<Scenario> scenario, List<ScenarioResult> results) {
    return scenario.flatMap(session.simulations::result).map(results::indexOf).orElse(0);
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
          same.map(Made::population)
              .orElseGet(() -> new Population(inputs.results, inputs.filter, inputs.baseline)),
          same.map(Made::filterError).orElse(""));
    } catch (InputException e) {
      return make(inputs, new Population(inputs.results, "", inputs.baseline), Failures.explain(e));
    }
  }

  private static Made make(Inputs inputs, Population population, String filterError) {
    var scene = new Scene(population, inputs.window, inputs.lead);
    scene.comparison();
    return new Made(inputs, population, scene, filterError);
  }
}
