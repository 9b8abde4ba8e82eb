package org.schedwright.grid.ui.internal;

import jakarta.annotation.PostConstruct;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.analysis.SweepTable;
import org.schedwright.grid.internal.analysis.StageFit;
import org.schedwright.grid.internal.platform.GridPart;
import org.schedwright.grid.internal.simulation.GridLayout;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.study.internal.sweep.SweepTemplates;
import org.schedwright.traces.Log;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.session.Handlers;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.tasks.Tasks;

/** The commands that begin work on a grid. */
public final class GridActions {
  private static final List<String> BROKERS =
      List.of("glite", "least-loaded", "earliest-start", "fastest-finish");
  private static final String WEIGHT = "policy.capability.";

  /** None, each alone, all alike, and each twice or six times another's. */
  private static final String BALANCES =
      "0:0:0:0, 1:0:0:0, 0:1:0:0, 0:0:1:0, 0:0:0:1, 1:1:1:1, 1:1:0:0, 4:2:1:1, 2:4:1:1, 1:1:4:2, 6:1:0:3, 6:1:1:1";

  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final Logs logs;
  private final StudyActions edits;
  private final Views views;

  @Inject
  public GridActions(
      Tasks tasks,
      Prompts prompts,
      StudyDocument document,
      Selection selection,
      Logs logs,
      StudyActions edits,
      Views views) {
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    this.logs = logs;
    this.edits = edits;
    this.views = views;
  }

  @PostConstruct
  void bind(Handlers handlers) {
    handlers.with("compareBrokers", this::log, this::compareBrokers);
    handlers.with("sweepWeights", selection::scenario, this::sweepWeights);
    handlers.with("fitWms", this::log, this::fit);
  }

  /** The selected scenario's log, once it has been read. */
  private Optional<JobTable> log() {
    return selection
        .scenario()
        .flatMap(scenario -> logs.log(scenario.getWorkload()))
        .map(Log::jobs);
  }

  /**
   * Unticks the simulated scenarios, and adds one for each broker, on sites from the log if it
   * names any.
   */
  private void compareBrokers(JobTable log) {
    Platform platform = selection.scenario().orElseThrow().getPlatform();
    Study study = document.study();
    edits.add(
        "Compare brokers",
        () -> {
          if (!GridPart.hasSites(Platforms.enabledParts(platform))
              && GridLayout.siteColumn(log).isPresent()) {
            platform.getParts().add(Platforms.part(GridPart.FROM_LOG));
          }
          study
              .getScenarios()
              .forEach(other -> other.setShown(other.isShown() && other.getPolicy() == null));
          List<Scenario> added =
              BROKERS.stream()
                  .map(preset -> Studies.addScenario(document.plugins(), study, preset))
                  .toList();
          added.forEach(scenario -> scenario.setPlatform(platform));
          study.setBaseline(added.get(0));
          return added.get(0);
        });
    views.reveal("Grid");
  }

  private void fit(JobTable log) {
    tasks.<Map<String, String>>run(
        "Fitting the WMS",
        progress -> StageFit.of(log),
        overrides ->
            edits.add(
                "Fit the WMS",
                () -> {
                  Scenario scenario =
                      Studies.addScenario(document.plugins(), document.study(), "glite");
                  scenario.setName(Studies.freeName("fitted WMS", document.study().getScenarios()));
                  overrides.forEach(
                      (path, value) -> Entries.put(scenario.getOverrides(), path, value));
                  return scenario;
                }),
        failure -> prompts.fail("Cannot Fit the WMS", failure));
  }

  /** In the selected scenario if its policy has weights, or else in a new one. */
  private void sweepWeights(Scenario selected) {
    List<String> paths = Stream.of(ResourceItem.values()).map(item -> WEIGHT + item.id()).toList();
    if (new ScenarioSettings(document.plugins(), selected).find(paths.get(0)).isEmpty()) {
      edits.add(
          "Add a scenario",
          () -> {
            Scenario scenario =
                Studies.addScenario(document.plugins(), document.study(), "capability");
            scenario.setPlatform(selected.getPlatform());
            return scenario;
          });
    }
    edits.ask(
        scenario ->
            new SweepTemplates.Template(
                "Weights", Map.of(String.join(SweepTable.TIE, paths), BALANCES), Map.of()));
  }
}
