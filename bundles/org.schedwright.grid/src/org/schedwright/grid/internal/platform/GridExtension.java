package org.schedwright.grid.internal.platform;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.Extension;
import org.schedwright.study.ScenarioForm;
import org.schedwright.study.SettingsByPath;

/** Reads a scenario's grid. */
public final class GridExtension extends AbstractPlugin implements Extension {
  /** What only a site's own platform can have. */
  private static final Set<String> OF_ONE_MACHINE =
      Set.of("nodes", "partition", "maintenance", "reservation", "capacity", "outage", "failures");

  private static final Pattern OFFERED =
      Pattern.compile(
          "policy\\.information\\.refresh|policy\\.capability\\.(?!enabled).*|platform\\.sites\\..*\\.utilisation");

  public GridExtension() {
    super("grid", "Grids", "Several sites behind a broker.");
  }

  @Override
  public int listPosition() {
    return 30;
  }

  @Override
  public Setup read(ScenarioForm scenario) {
    List<PartConfig> parts = scenario.platform().parts();
    SettingsByPath settings = scenario.settings();
    if (GridPart.hasSites(parts)
        && parts.stream().anyMatch(part -> OF_ONE_MACHINE.contains(part.kind()))) {
      settings.fault(
          "A grid has no nodes, partitions or outages of its own. Put them in another platform, and name that in a site.");
    }
    if (GridPart.SITES.among(parts).findAny().isPresent()) {
      scenario.assume("The sites' sizes are a guess from the log.");
    }
    settings.byPath().keySet().stream().filter(OFFERED.asMatchPredicate()).forEach(scenario::offer);
    Map<String, ScenarioForm.PlatformValue> platforms = new TreeMap<>();
    Map<String, List<PluginConfig>> policies = new TreeMap<>();
    named(parts, GridSettings.PLATFORM)
        .forEach(
            name -> {
              Runnable fault =
                  () ->
                      settings.fault(
                          "A site names the platform \""
                              + name
                              + "\", which is missing, invalid or itself a grid.");
              scenario
                  .platform(name)
                  .filter(own -> !GridPart.makeGrid(own.parts()))
                  .ifPresentOrElse(own -> platforms.put(name, own), fault);
            });
    named(parts, GridSettings.POLICY)
        .forEach(
            name -> {
              Runnable fault =
                  () ->
                      settings.fault("A site names the policy \"" + name + "\", which is missing.");
              scenario.policy(name).ifPresentOrElse(own -> policies.put(name, own.steps()), fault);
            });
    return new GridSpec(
        Stream.of(GridPart.values()).flatMap(kind -> kind.among(parts)).toList(),
        platforms,
        policies);
  }

  private static Stream<String> named(List<PartConfig> parts, Setting<String> setting) {
    return GridPart.sites(parts)
        .map(part -> part.read(setting))
        .filter(name -> !name.isEmpty())
        .distinct();
  }
}
