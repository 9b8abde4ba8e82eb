package org.schedwright.ui.internal.session;

import java.util.Map;
import java.util.Optional;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.internal.Grids;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.Studies;
import org.schedwright.study.internal.sweep.Questions;
import org.schedwright.traces.internal.Log;

/** The edits that begin work on a grid. */
public final class GridActions {
  private final Session session;

  GridActions(Session session) {
    this.session = session;
  }

  /** The selected scenario's log, once it has been read. */
  public Optional<JobTable> log() {
    return session
        .attention
        .scenario()
        .flatMap(scenario -> session.logs.log(scenario.getWorkload()))
        .map(Log::jobs);
  }

  public void compareBrokers(JobTable log) {
    Platform platform = session.attention.scenario().orElseThrow().getPlatform();
    session.edits.add(
        "Compare brokers",
        () -> Grids.compareBrokers(session.plugins(), session.document.study(), platform, log));
    session.reveal(View.GRID);
  }

  public void fit(JobTable log) {
    session.tasks.<Map<String, String>>run(
        "Fitting the WMS",
        progress -> Grids.fit(log),
        overrides ->
            session.edits.add(
                "Fit the WMS",
                () -> {
                  Scenario scenario =
                      Studies.addScenario(session.plugins(), session.document.study(), "glite");
                  scenario.setName(
                      Studies.freeName("fitted WMS", session.document.study().getScenarios()));
                  overrides.forEach(
                      (path, value) -> Entries.put(scenario.getOverrides(), path, value));
                  return scenario;
                }),
        failure -> session.prompts.fail("Cannot Fit the WMS", failure));
  }

  /** In the selected scenario if its policy has weights, or else in a new one. */
  public void sweepWeights(Scenario selected) {
    Map<String, String> axis = Grids.weightBalances();
    if (new ScenarioSettings(session.plugins(), selected)
        .find(axis.keySet().iterator().next().split(SweepTable.TIE)[0])
        .isEmpty()) {
      session.edits.add(
          "Add a scenario",
          () -> {
            Scenario scenario =
                Studies.addScenario(session.plugins(), session.document.study(), "capability");
            scenario.setPlatform(selected.getPlatform());
            return scenario;
          });
    }
    session.edits.ask(scenario -> new Questions.Question("Weights", axis, Map.of()));
  }
}
