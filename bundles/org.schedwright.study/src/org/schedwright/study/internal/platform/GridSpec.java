package org.schedwright.study.internal.platform;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.internal.GridLayout;

/** What a grid's sites take from the rest of the study, by name. */
public record GridSpec(
    Map<String, MachineSpec> platforms, Map<String, List<PluginConfig>> policies) {
  public static final GridSpec NONE = new GridSpec(Map.of(), Map.of());

  /** Bytes per millisecond in a megabyte per second. */
  private static final double MB_PER_SECOND = 1000;

  public static boolean isSite(String kind) {
    return kind.equals(PartKind.SITE.id()) || kind.equals(PartKind.SITES.id());
  }

  /** The resolvers fail on a name that the study lacks. */
  public static GridSpec of(
      MachineSpec machine,
      Function<String, MachineSpec> platform,
      Function<String, List<PluginConfig>> policy) {
    Function<Setting<String>, Stream<String>> named =
        setting ->
            machine.parts().stream()
                .filter(part -> isSite(part.kind()))
                .map(part -> MachineSpec.read(part, setting))
                .filter(name -> !name.isEmpty())
                .distinct();
    return new GridSpec(
        named.apply(GridSettings.PLATFORM).collect(Collectors.toMap(name -> name, platform)),
        named.apply(GridSettings.POLICY).collect(Collectors.toMap(name -> name, policy)));
  }

  /**
   * Without any site, the machine is the only one. A site that is listed replaces the log's of that
   * name.
   */
  public GridLayout on(MachineSpec machine, JobTable log) {
    Machine shared = machine.on(log);
    Map<String, GridLayout.Member> sites = new LinkedHashMap<>();
    machine
        .all(PartKind.SITES)
        .forEach(
            part ->
                sizes(log, MachineSpec.read(part, GridSettings.UTILISATION) / 100)
                    .forEach(
                        (name, cores) ->
                            sites.put(name, member(name, part, shared.withCores(cores)))));
    machine
        .all(PartKind.SITE)
        .forEach(
            part -> {
              MachineSpec own = platforms.get(MachineSpec.read(part, GridSettings.PLATFORM));
              sites.put(
                  part.name(),
                  member(
                      part.name(),
                      part,
                      own == null
                          ? shared.withCores(MachineSpec.read(part, GridSettings.CORES))
                          : own.on(log)));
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
        machine.all(PartKind.BACKGROUND).map(part -> load(part, sites.keySet())).toList(),
        machine.all(PartKind.DATA).findFirst().map(part -> data(part, log)));
  }

  private GridLayout.Member member(String name, PartConfig part, Machine machine) {
    return new GridLayout.Member(
        name,
        machine,
        Optional.ofNullable(policies.get(MachineSpec.read(part, GridSettings.POLICY))),
        MachineSpec.read(part, GridSettings.SPEED),
        MachineSpec.read(part, GridSettings.BANDWIDTH) * MB_PER_SECOND,
        MachineSpec.read(part, GridSettings.LOCAL) / 100,
        MachineSpec.read(part, GridSettings.SWALLOWS),
        MachineSpec.names(part, GridSettings.DATASETS));
  }

  /** In proportion to each site's work, over the time in which jobs were submitted. */
  private static Map<String, Integer> sizes(JobTable log, double utilisation) {
    TextColumn sites =
        log.texts(
            GridLayout.siteColumn(log)
                .orElseThrow(
                    () ->
                        new InputException(
                            "The log names no site, cluster or partition to derive sites from. Add them one by one.")));
    LongColumn cores = log.longs(JobFields.CORES);
    LongColumn runs = log.longs(JobFields.RUN);
    LongColumn submits = log.longs(JobFields.SUBMIT);
    double[] work = new double[sites.names().size()];
    long[] widest = new long[work.length];
    long first = log.firstSubmit();
    long span = Durations.SECOND;
    for (int job = 0; job < log.size(); job++) {
      if (!sites.isMissing(job) && cores.get(job) > 0 && runs.get(job) > 0) {
        work[sites.code(job)] += cores.number(job) * runs.number(job);
        widest[sites.code(job)] = Math.max(widest[sites.code(job)], cores.get(job));
        span =
            Math.max(
                span,
                Math.max(runs.get(job), submits.isMissing(job) ? 0 : submits.get(job) - first));
      }
    }
    Map<String, Integer> sizes = new LinkedHashMap<>();
    for (int site = 0; site < work.length; site++) {
      sizes.put(
          sites.names().get(site),
          (int)
              Math.min(
                  1e9,
                  Math.max(
                      Math.max(1, widest[site]), Math.round(work[site] / span / utilisation))));
    }
    return sizes;
  }

  private static GridLayout.Load load(PartConfig part, Set<String> known) {
    Set<String> sites = MachineSpec.names(part, GridSettings.SITES);
    if (!known.containsAll(sites)) {
      throw new InputException(
          "The background load \"" + part.name() + "\" names a site that the platform lacks.");
    }
    NavigableMap<Long, Double> table = new TreeMap<>();
    for (String entry : MachineSpec.names(part, GridSettings.TABLE)) {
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
        ResourceItem.valueOf(MachineSpec.read(part, GridSettings.ITEM).toUpperCase(Locale.ROOT)),
        sites,
        GridLayout.Pattern.valueOf(
            MachineSpec.read(part, GridSettings.PATTERN).toUpperCase(Locale.ROOT)),
        MachineSpec.read(part, GridSettings.LEVEL) / 100,
        MachineSpec.read(part, GridSettings.SPREAD) / 100,
        table,
        MachineSpec.read(part, GridSettings.REPEAT),
        MachineSpec.read(part, GridSettings.NEED) / 100);
  }

  private static GridLayout.Data data(PartConfig part, JobTable log) {
    String name = MachineSpec.read(part, GridSettings.COLUMN);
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
        column,
        MachineSpec.read(part, GridSettings.SIZE) * 1e9,
        MachineSpec.read(part, GridSettings.REPLICAS));
  }
}
