package org.schedwright.grid.internal;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.grid.internal.platform.GridPart;
import org.schedwright.grid.internal.simulation.GridLayout;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Preset;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingPaths;

/**
 * Makes brokers comparable: they share the grid, the broker's own times and its information, and
 * differ only in how they choose a site.
 */
public final class Brokers {
  /** The steps that choose among sites. */
  private static final List<String> CHOICES =
      List.of("rank", "random", "least-loaded", "earliest-start", "fastest-finish", "capability");

  public static final List<String> USUAL =
      List.of("glite", "least-loaded", "earliest-start", "fastest-finish", "random");

  private Brokers() {}

  public static boolean namesSites(JobTable log) {
    return GridLayout.siteColumn(log)
        .filter(column -> log.texts(column).names().size() > 1)
        .isPresent();
  }

  /**
   * True for a grid, and for a pool whose log names sites. Partitions with nodes of their own are
   * one cluster.
   */
  static boolean arePossible(Inquiry inquiry) {
    Scenario site = inquiry.scenario();
    return GridPart.hasSites(site.parts())
        || site.machine(inquiry.progress()).groups().isEmpty()
            && namesSites(site.workload(inquiry.progress()));
  }

  static boolean has(Scenario scenario, String step) {
    return scenario.policy().stream()
        .flatMap(policy -> policy.steps().stream())
        .anyMatch(one -> one.id().equals(step));
  }

  /** What the scenario lacks of being a grid behind a broker. */
  static Change asGrid(Scenario site) {
    boolean brokered = has(site, "wms") || has(site, "queue");
    return new Change(
        "today's broker",
        Map.of(),
        GridPart.hasSites(site.parts()) ? List.of() : List.of(GridPart.CONTENDED),
        brokered
            ? List.of()
            : Stream.of("wms", "information", "rank").map(PluginConfig::of).toList(),
        List.of());
  }

  /** A preset gives its choice of sites and its predictor, and none of its times. */
  public static Change choosingAs(Plugins plugins, String name) {
    PolicyConfig preset =
        CHOICES.contains(name) && plugins.find(Preset.class, name).isEmpty()
            ? new PolicyConfig(List.of(PluginConfig.of(name)), PolicyConfig.REQUEST)
            : plugins.get(Preset.class, name).policy();
    return new Change(
        name,
        Map.of(SettingPaths.PREDICTOR, preset.predictor().id()),
        List.of(),
        preset.steps().stream().filter(step -> CHOICES.contains(step.id())).toList(),
        CHOICES);
  }

  /** On the scenario as a grid. One of the study's own policies comes whole. */
  static Change candidate(Inquiry inquiry, String name) {
    Change grid = asGrid(inquiry.scenario());
    if (inquiry.study().policies().contains(name)
        && inquiry.plugins().find(Preset.class, name).isEmpty()) {
      return new Change(
          name, Map.of(SettingPaths.POLICY, name), grid.parts(), List.of(), List.of());
    }
    return new Change(
            name,
            Map.of(),
            grid.parts(),
            grid.steps().stream().filter(step -> !CHOICES.contains(step.id())).toList(),
            List.of())
        .then(choosingAs(inquiry.plugins(), name));
  }

  static String caveat(Scenario site) {
    boolean guessed =
        site.parts().stream()
            .anyMatch(
                part -> part.kind().equals(GridPart.SITES.id()) && part.get("table").isEmpty());
    return (guessed
            ? "The sites' sizes are a guess from the log. "
            : GridPart.hasSites(site.parts())
                ? ""
                : "The log does not state the sites' sizes. Each is sized so that its own jobs would fill 80% of it. ")
        + (asGrid(site).steps().isEmpty() ? "" : "The broker is a WMS with our default times.");
  }
}
