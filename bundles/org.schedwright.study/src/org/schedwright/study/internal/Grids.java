package org.schedwright.study.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.analysis.internal.grid.StageFit;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.internal.GridLayout;
import org.schedwright.study.internal.platform.PartKind;

/** Sets a study up for a grid. */
public final class Grids {
  public static final String WMS = "policy.wms.";

  private static final List<String> BROKERS =
      List.of("glite", "least-loaded", "earliest-start", "fastest-finish");
  private static final String WEIGHT = "policy.capability.";

  private Grids() {}

  public static void deriveSites(Platform platform) {
    platform
        .getParts()
        .add(Platforms.part(new PartConfig("log", PluginConfig.of(PartKind.SITES.id()))));
  }

  /**
   * Unticks the simulated scenarios, and adds one for each broker, on sites from the log if it
   * names any. Returns the first.
   */
  public static Scenario compareBrokers(
      Plugins plugins, Study study, Platform platform, JobTable log) {
    if (!Platforms.hasSites(platform) && GridLayout.siteColumn(log).isPresent()) {
      deriveSites(platform);
    }
    study
        .getScenarios()
        .forEach(other -> other.setShown(other.isShown() && other.getPolicy() == null));
    List<Scenario> added =
        BROKERS.stream().map(preset -> Studies.addScenario(plugins, study, preset)).toList();
    added.forEach(scenario -> scenario.setPlatform(platform));
    study.setBaseline(added.get(0));
    return added.get(0);
  }

  /** The overrides that give a WMS the delays and failures of a recorded one. */
  public static Map<String, String> fit(JobTable log) {
    Map<String, String> overrides = new TreeMap<>();
    StageFit.of(RecordedSchedule.of(log, Machine.pool(1)))
        .forEach((key, value) -> overrides.put(WMS + key, value));
    return overrides;
  }

  /**
   * A sweep's axis over the four weights: none, each alone, all alike, and each twice or six times
   * another's.
   */
  public static Map<String, String> weightBalances() {
    return Map.of(
        Stream.of(ResourceItem.values())
            .map(item -> WEIGHT + item.id())
            .collect(Collectors.joining(SweepTable.TIE)),
        "0:0:0:0, 1:0:0:0, 0:1:0:0, 0:0:1:0, 0:0:0:1, 1:1:1:1, 1:1:0:0, 4:2:1:1, 2:4:1:1, 1:1:4:2, 6:1:0:3, 6:1:1:1");
  }
}
