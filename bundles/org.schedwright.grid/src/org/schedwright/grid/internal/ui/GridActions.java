package org.schedwright.grid.internal.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.schedwright.analysis.SweepTable;
import org.schedwright.grid.internal.Brokers;
import org.schedwright.grid.internal.analysis.StageFit;
import org.schedwright.grid.internal.platform.GridPart;
import org.schedwright.grid.internal.simulation.GridLayout;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.Change;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingPaths;
import org.schedwright.ui.Workbench;

/** The commands that begin work on a grid. */
public final class GridActions {

  /** None, each alone, all alike, and each twice or six times another's. */
  private static final String BALANCES =
      "0:0:0:0, 1:0:0:0, 0:1:0:0, 0:0:1:0, 0:0:0:1, 1:1:1:1, 1:1:0:0, 4:2:1:1, 2:4:1:1, 1:1:4:2, 6:1:0:3, 6:1:1:1";

  private final Workbench window;

  @Inject
  public GridActions(Workbench window) {
    this.window = window;
    window.command("compareBrokers", () -> window.log().isPresent(), this::compareBrokers);
    window.command(
        "asGrid",
        () ->
            window.log().filter(Brokers::namesSites).isPresent()
                && window.scenario().filter(site -> site.parts().isEmpty()).isPresent(),
        this::compareBrokers);
    window.command("sweepWeights", () -> window.scenario().isPresent(), this::sweepWeights);
    window.command("fitWms", () -> window.log().isPresent(), this::fit);
  }

  /**
   * Unticks the simulated scenarios, and adds one for each way to choose a site, all behind one WMS
   * and on sites from the log if it names any.
   */
  private void compareBrokers() {
    JobTable log = window.log().orElseThrow();
    window.add(
        "Compare brokers",
        study -> {
          study
              .scenarios()
              .forEach(
                  other ->
                      other.tick(
                          other
                              .value(SettingPaths.POLICY)
                              .equals(Optional.of(SettingPaths.RECORDED))));
          List<Scenario> added =
              Brokers.USUAL.stream()
                  .limit(4)
                  .map(
                      name ->
                          name.equals("glite")
                              ? study.addScenario(name)
                              : study
                                  .addScenario("glite")
                                  .rename(name)
                                  .apply(Brokers.choosingAs(window.plugins(), name)))
                  .toList();
          if (!GridPart.hasSites(added.get(0).parts()) && GridLayout.siteColumn(log).isPresent()) {
            study.addPart(GridPart.CONTENDED);
          }
          study.setBaseline(added.get(0));
          return added.get(0);
        });
    window.reveal("Grid");
  }

  private void fit() {
    JobTable log = window.log().orElseThrow();
    Consumer<Map<String, String>> add =
        fitted ->
            window.add(
                "Fit the WMS",
                study ->
                    study.addScenario("glite").rename("fitted WMS").apply(Change.of("", fitted)));
    window.run("Fitting the WMS", "Cannot Fit the WMS", progress -> StageFit.of(log), add);
  }

  /** In the selected scenario if its policy has weights, or else in a new one. */
  private void sweepWeights() {
    List<String> paths =
        Stream.of(ResourceItem.values()).map(item -> "policy.capability." + item.id()).toList();
    if (window.scenario().flatMap(selected -> selected.value(paths.get(0))).isEmpty()) {
      window.add("Add a scenario", study -> study.addScenario("capability"));
    }
    window.sweep("Weights", String.join(SweepTable.TIE, paths), BALANCES);
  }
}
