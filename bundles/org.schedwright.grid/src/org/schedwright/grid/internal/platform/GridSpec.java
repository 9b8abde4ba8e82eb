package org.schedwright.grid.internal.platform;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.schedwright.grid.internal.simulation.GridBroker;
import org.schedwright.grid.internal.simulation.GridLayout;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Step;
import org.schedwright.study.Extension;
import org.schedwright.study.ScenarioForm;

/**
 * A scenario's grid: its platform's parts, and what its sites take from the rest of the study by
 * name.
 */
public record GridSpec(
    List<PartConfig> parts,
    Map<String, ScenarioForm.PlatformValue> platforms,
    Map<String, List<PluginConfig>> policies)
    implements Extension.Setup {
  /** Bytes per millisecond in a megabyte per second. */
  private static final double MB_PER_SECOND = 1000;

  /** A scenario with no broker and no sites stays a plain cluster. */
  @Override
  public void prepare(Simulation run, JobTable log) {
    if (GridPart.makeGrid(parts)
        || run.policy().steps().stream()
            .anyMatch(step -> run.plugins().get(Step.class, step.id()) instanceof BrokerStep)) {
      GridLayout layout = on(run.machine(), log);
      run.across(
          new Simulation.Sites(
              layout.sites().stream().mapToInt(site -> site.machine().cores()).max().orElse(0),
              federation -> new GridBroker(federation, layout, run)));
    }
  }

  @Override
  public Schedule annotate(Schedule record, Plugins plugins, long seed) {
    return RecordedHistory.of(record.jobs()).map(record::with).orElse(record);
  }

  /**
   * Without any site, the machine is the only one. A site that is listed replaces the log's of that
   * name.
   */
  public GridLayout on(Machine shared, JobTable log) {
    Map<String, GridLayout.Member> sites = new LinkedHashMap<>();
    GridPart.SITES
        .among(parts)
        .forEach(
            part ->
                SiteSizes.of(log, part)
                    .forEach(
                        (name, cores) ->
                            sites.put(name, member(name, part, shared.withCores(cores)))));
    GridPart.SITE
        .among(parts)
        .forEach(
            part -> {
              ScenarioForm.PlatformValue own = platforms.get(part.read(GridSettings.PLATFORM));
              sites.put(
                  part.name(),
                  member(
                      part.name(),
                      part,
                      own == null ? shared.withCores(part.read(GridSettings.CORES)) : own.on(log)));
            });
    if (sites.isEmpty()) {
      sites.put("cluster", member("cluster", new PartConfig("", PluginConfig.of("")), shared));
    }
    if (sites.size() > GridLayout.MAX_SITES) {
      throw new InputException(
          "A grid has at most " + Unit.count(GridLayout.MAX_SITES, "site") + ".");
    }
    return new GridLayout(
        List.copyOf(sites.values()),
        GridPart.BACKGROUND.among(parts).map(part -> load(part, sites.keySet())).toList(),
        GridPart.DATA.among(parts).findFirst().map(part -> data(part, log)));
  }

  private GridLayout.Member member(String name, PartConfig part, Machine machine) {
    return new GridLayout.Member(
        name,
        machine,
        Optional.ofNullable(policies.get(part.read(GridSettings.POLICY))),
        part.read(GridSettings.SPEED),
        part.read(GridSettings.BANDWIDTH) * MB_PER_SECOND,
        part.read(GridSettings.LOCAL) / 100,
        part.read(GridSettings.SWALLOWS),
        part.names(GridSettings.DATASETS));
  }

  private static GridLayout.Load load(PartConfig part, Set<String> known) {
    Set<String> sites = part.names(GridSettings.SITES);
    if (!known.containsAll(sites)) {
      throw new InputException(
          "The background load \"" + part.name() + "\" names a site that the platform lacks.");
    }
    NavigableMap<Long, Double> table = new TreeMap<>();
    for (String entry : part.names(GridSettings.TABLE)) {
      String[] pair = entry.split("=", 2);
      if (pair.length < 2) {
        throw new InputException(
            "In the table of \""
                + part.name()
                + "\", write \""
                + entry
                + "\" as a time, = and a load, such as 8h=60.");
      }
      table.put(Durations.parse(pair[0]), GridSettings.LEVEL.parse(pair[1].replace("%", "")) / 100);
    }
    return new GridLayout.Load(
        ResourceItem.valueOf(part.read(GridSettings.ITEM).toUpperCase(Locale.ROOT)),
        sites,
        GridLayout.Pattern.valueOf(part.read(GridSettings.PATTERN).toUpperCase(Locale.ROOT)),
        part.read(GridSettings.LEVEL) / 100,
        part.read(GridSettings.SPREAD) / 100,
        table,
        part.read(GridSettings.REPEAT),
        part.read(GridSettings.NEED) / 100);
  }

  private static GridLayout.Data data(PartConfig part, JobTable log) {
    String name = part.read(GridSettings.COLUMN);
    Field column =
        log.columns().stream()
            .map(Column::field)
            .filter(field -> field.unit() == Unit.TEXT && field.id().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "The log has no column of names \"" + name + "\" to take data sets from."));
    return new GridLayout.Data(
        column, part.read(GridSettings.SIZE) * 1e9, part.read(GridSettings.REPLICAS));
  }
}
