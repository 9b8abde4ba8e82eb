package org.schedwright.study.internal.edit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.PlatformPart;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.table.Unit;
import org.schedwright.study.PartKind;
import org.schedwright.study.internal.platform.MachineSpec;

/** Reads and extends a study's platforms. */
public final class Platforms {
  static final String GUESS = " (a guess)";

  private Platforms() {}

  public static List<PartConfig> parts(Platform platform) {
    return platform.getParts().stream().map(Platforms::config).toList();
  }

  public static List<PartConfig> enabledParts(Platform platform) {
    return platform.getParts().stream()
        .filter(PlatformPart::isEnabled)
        .map(Platforms::config)
        .toList();
  }

  /** With no override. */
  public static MachineSpec machine(Platform platform) {
    List<PartConfig> parts = enabledParts(platform);
    return new MachineSpec(MachineSpec.size(parts, platform.getCores()), parts);
  }

  /** What takes the place of the platform's own size, in words, if any of its parts does. */
  public static Optional<String> replacedSize(Plugins plugins, List<PartConfig> parts) {
    return parts.stream()
        .map(PartConfig::kind)
        .distinct()
        .flatMap(kind -> plugins.find(PartKind.class, kind).stream())
        .flatMap(kind -> kind.replacesSize(parts).stream())
        .findFirst();
  }

  /** Such as "128 cores (a guess)" or "24 cores in 18 nodes". */
  public static String describe(Plugins plugins, Platform platform) {
    return replacedSize(plugins, enabledParts(platform)).orElseGet(() -> size(platform));
  }

  private static String size(Platform platform) {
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

  /** With a free name. */
  public static List<PlatformPart> newParts(PartKind kind, Platform platform) {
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
    return kind.create(name, parts(platform), platform.getCores()).stream()
        .map(Platforms::part)
        .toList();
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
