package org.schedwright.study.internal;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.PlatformPart;
import org.schedwright.model.internal.study.StudyFactory;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.platform.GridSpec;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.platform.PartKind;

/** Reads and extends a study's platforms. */
public final class Platforms {
  static final String GUESS = " (a guess)";

  private Platforms() {}

  public static List<PartConfig> parts(Platform platform) {
    return platform.getParts().stream().map(Platforms::config).toList();
  }

  static List<PartConfig> enabledParts(Platform platform) {
    return platform.getParts().stream()
        .filter(PlatformPart::isEnabled)
        .map(Platforms::config)
        .toList();
  }

  /** With no override. */
  static MachineSpec machine(Platform platform) {
    List<PartConfig> parts = enabledParts(platform);
    return new MachineSpec(MachineSpec.size(parts, platform.getCores()), parts);
  }

  public static boolean hasSites(Platform platform) {
    return platform.getParts().stream()
        .anyMatch(part -> part.isEnabled() && GridSpec.isSite(part.getPlugin()));
  }

  /** Such as "128 cores (a guess)" or "24 cores in 18 nodes". */
  public static String describe(Platform platform) {
    if (hasSites(platform)) {
      List<String> kinds =
          platform.getParts().stream()
              .filter(PlatformPart::isEnabled)
              .map(PlatformPart::getPlugin)
              .toList();
      return kinds.contains(PartKind.SITES.id())
          ? "the log's sites"
          : Unit.count(Collections.frequency(kinds, PartKind.SITE.id()), "site");
    }
    try {
      MachineSpec machine = machine(platform);
      int nodes = machine.groups().stream().mapToInt(NodeGroup::nodes).sum();
      String guess = platform.isGuessed() ? GUESS : "";
      return Unit.count(machine.cores(), "core")
          + (nodes > 0 ? " in " + Unit.count(nodes, "node") : guess);
    } catch (InputException invalid) {
      return "invalid";
    }
  }

  /** One part, but the first background load comes for all four items. */
  public static List<PlatformPart> newParts(PartKind kind, Platform platform) {
    if (kind != PartKind.BACKGROUND
        || platform.getParts().stream().anyMatch(part -> part.getPlugin().equals(kind.id()))) {
      return List.of(newPart(kind, platform));
    }
    List<String> needs = List.of("50", "25", "15", "10");
    return Stream.of(ResourceItem.values())
        .map(
            item ->
                part(
                    new PartConfig(
                        item.id(),
                        new PluginConfig(
                            kind.id(),
                            Map.of("item", item.id(), "need", needs.get(item.ordinal()))))))
        .toList();
  }

  /** With a free name. The first node group takes over the pool's cores. */
  private static PlatformPart newPart(PartKind kind, Platform platform) {
    Set<String> taken =
        platform.getParts().stream()
            .filter(part -> part.getPlugin().equals(kind.id()))
            .map(PlatformPart::getName)
            .collect(Collectors.toSet());
    String name =
        IntStream.iterate(1, number -> number + 1)
            .mapToObj(number -> kind.id().charAt(0) + Integer.toString(number))
            .filter(candidate -> !taken.contains(candidate))
            .findFirst()
            .orElseThrow();
    PluginConfig config = PluginConfig.of(kind.id());
    if (kind == PartKind.NODES && taken.isEmpty()) {
      int cores =
          IntStream.of(8, 4, 2, 1)
              .filter(size -> platform.getCores() % size == 0)
              .findFirst()
              .orElseThrow();
      config =
          config
              .with("cores", Integer.toString(cores))
              .with(
                  "count",
                  Integer.toString(
                      Math.max(1, Math.min(MachineSpec.MAX_NODES, platform.getCores() / cores))));
    } else if (kind == PartKind.OUTAGE) {
      config = config.with("until", "8 d");
    }
    return part(new PartConfig(name, config));
  }

  public static PartConfig config(PlatformPart part) {
    return new PartConfig(part.getName(), Entries.config(part));
  }

  public static PlatformPart part(PartConfig config) {
    PlatformPart part = StudyFactory.eINSTANCE.createPlatformPart();
    part.setName(config.name());
    part.setPlugin(config.kind());
    config.config().settings().forEach((key, value) -> Entries.put(part.getSettings(), key, value));
    return part;
  }
}
