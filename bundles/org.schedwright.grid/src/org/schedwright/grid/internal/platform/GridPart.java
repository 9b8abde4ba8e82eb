package org.schedwright.grid.internal.platform;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.study.PartKind;

/** The parts that make a platform a grid. */
public enum GridPart implements PartKind {
  SITES(
      "Sites from the log",
      "A grid with a site for each that the log names. Their sizes are a guess, unless a table gives them.",
      GridSettings.SIZED,
      GridSettings.SITE_TABLE,
      GridSettings.UTILISATION,
      GridSettings.LOCAL,
      GridSettings.BANDWIDTH,
      GridSettings.POLICY),
  SITE(
      "Site",
      "A site of a grid, with its own queue. It replaces one of the same name from the log.",
      GridSettings.CORES,
      GridSettings.SPEED,
      GridSettings.LOCAL,
      GridSettings.BANDWIDTH,
      GridSettings.SWALLOWS,
      GridSettings.DATASETS,
      GridSettings.PLATFORM,
      GridSettings.POLICY),
  BACKGROUND(
      "Background load",
      "Local work on one resource item of the nodes, which stretches each job by how much it needs that item.",
      GridSettings.ITEM,
      GridSettings.PATTERN,
      GridSettings.LEVEL,
      GridSettings.NEED,
      GridSettings.SPREAD,
      GridSettings.SITES,
      GridSettings.TABLE,
      GridSettings.REPEAT),
  DATA(
      "Input data",
      "Each job reads a data set that only some sites hold.",
      GridSettings.COLUMN,
      GridSettings.SIZE,
      GridSettings.REPLICAS);

  /** The sites that the log names. */
  public static final PartConfig FROM_LOG = new PartConfig("log", PluginConfig.of(SITES.id()));

  /**
   * The same, so small that jobs contend for them. On an empty grid every broker is as good as any
   * other.
   */
  public static final PartConfig CONTENDED =
      new PartConfig("log", FROM_LOG.config().with("utilisation", "80"));

  private final String label;
  private final String help;
  private final List<Setting<?>> settings;

  GridPart(String label, String help, Setting<?>... settings) {
    this.label = label;
    this.help = help;
    this.settings = List.of(settings);
  }

  /** All four. */
  public static final class All extends PluginGroup {
    public All() {
      super(PartKind.class, 30);
    }

    @Override
    protected List<GridPart> create() {
      return List.of(values());
    }
  }

  Stream<PartConfig> among(List<PartConfig> parts) {
    return parts.stream().filter(part -> part.kind().equals(id()));
  }

  static Stream<PartConfig> sites(List<PartConfig> parts) {
    return Stream.concat(SITES.among(parts), SITE.among(parts));
  }

  public static boolean hasSites(List<PartConfig> parts) {
    return sites(parts).findAny().isPresent();
  }

  /** True if the parts need a grid's simulation, even with no broker. */
  static boolean makeGrid(List<PartConfig> parts) {
    return hasSites(parts) || BACKGROUND.among(parts).findAny().isPresent();
  }

  @Override
  public Optional<String> replacesSize(List<PartConfig> present) {
    if (this != SITES && this != SITE) {
      return Optional.empty();
    }
    return Optional.of(
        SITES.among(present).findAny().isPresent()
            ? "the log's sites"
            : Unit.count(SITE.among(present).count(), "site"));
  }

  @Override
  public Naming naming() {
    return this == SITE ? Naming.like(JobFields.SITE) : Naming.ANY_WORD;
  }

  /** The first background load comes for all four items. */
  @Override
  public List<PartConfig> create(String name, List<PartConfig> present, int cores) {
    if (this != BACKGROUND || among(present).findAny().isPresent()) {
      return PartKind.super.create(name, present, cores);
    }
    List<String> needs = List.of("50", "25", "15", "10");
    return Stream.of(ResourceItem.values())
        .map(
            item ->
                new PartConfig(
                    item.id(),
                    new PluginConfig(
                        id(), Map.of("item", item.id(), "need", needs.get(item.ordinal())))))
        .toList();
  }

  @Override
  public String label(String name) {
    return this == SITES ? label : PartKind.super.label(name);
  }

  @Override
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public String help() {
    return help;
  }

  @Override
  public List<Setting<?>> settings() {
    return settings;
  }
}
