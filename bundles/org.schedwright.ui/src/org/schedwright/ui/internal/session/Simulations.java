package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.study.Scenario;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;

/**
 * Keeps a result for each ticked scenario. An edit restarts only the scenarios whose spec it
 * changes.
 */
public final class Simulations {
  private static final int FIRST_PAINT_MILLIS = 100;

  public final Signal changed = new Signal();

  /** While a scenario runs, it has neither a result nor a problem. */
  private final class State {
    private final LatestTask task = new LatestTask(tasks);
    private Optional<ScenarioSpec> spec = Optional.empty();
    private Optional<ScenarioResult> result = Optional.empty();
    private String problem = "";
  }

  private final Tasks tasks;
  private final StudyDocument document;
  private final Map<Scenario, State> states = new HashMap<>();

  /** Runs would take the cores from the views of a study that opens, so they begin after those. */
  private boolean opening;

  @Inject
  public Simulations(Tasks tasks, StudyDocument document) {
    this.tasks = tasks;
    this.document = document;
    document.closing.listen(() -> opening = true);
    document.changed.listen(this::follow);
    document.opened.listen(
        () ->
            tasks.later(
                FIRST_PAINT_MILLIS,
                () -> {
                  opening = false;
                  follow();
                }));
    document.reloaded.listen(this::restart);
  }

  private void follow() {
    List<Scenario> shown = Studies.shown(document.study());
    List.copyOf(states.keySet()).stream()
        .filter(scenario -> !shown.contains(scenario))
        .forEach(scenario -> states.remove(scenario).task.cancel());
    for (Scenario scenario : opening ? List.<Scenario>of() : shown) {
      State state = states.computeIfAbsent(scenario, unseen -> new State());
      try {
        start(state, new ScenarioSettings(document.plugins(), scenario).spec());
      } catch (InputException e) {
        state.task.cancel();
        state.spec = Optional.empty();
        state.result = Optional.empty();
        state.problem = InputException.explain(e);
      }
    }
    changed.fire();
  }

  private void start(State state, ScenarioSpec spec) {
    if (state.spec.filter(spec::equals).isPresent()) {
      return;
    }
    Optional<IndexedSchedule> known =
        state
            .spec
            .filter(old -> old.run().equals(spec.run()))
            .flatMap(old -> state.result)
            .map(ScenarioResult::index);
    state.spec = Optional.of(spec);
    state.result = Optional.empty();
    state.problem = "";
    Engine engine = document.engine();

    state.task.run(
        "Simulating " + spec.name(),
        progress -> {
          IndexedSchedule schedule = known.orElseGet(() -> engine.schedule(spec.run(), progress));
          schedule.timelines().used();
          schedule.timelines().waiting();
          return engine.result(spec, schedule);
        },
        result -> {
          state.result = Optional.of(result);
          changed.fire();
        },
        failure -> {
          state.problem =
              failure instanceof CancellationException
                  ? "Cancelled. Untick and tick it to run it again."
                  : InputException.explain(failure);
          changed.fire();
        });
  }

  private void restart() {
    states.values().forEach(state -> state.spec = Optional.empty());
    follow();
  }

  /** Never one from before the latest edit. */
  public Optional<ScenarioResult> result(Scenario scenario) {
    return state(scenario).flatMap(state -> state.result);
  }

  public Optional<String> problem(Scenario scenario) {
    return state(scenario).map(state -> state.problem).filter(problem -> !problem.isEmpty());
  }

  private Optional<State> state(Scenario scenario) {
    return Optional.ofNullable(states.get(scenario));
  }

  public List<Scenario> running() {
    return Studies.shown(document.study()).stream()
        .filter(scenario -> result(scenario).isEmpty() && problem(scenario).isEmpty())
        .toList();
  }
}
