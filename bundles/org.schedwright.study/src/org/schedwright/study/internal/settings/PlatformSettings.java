package org.schedwright.study.internal.settings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.PlatformPart;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.Unit;
import org.schedwright.study.PartKind;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingValue;
import org.schedwright.study.SettingsByPath;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.platform.StandardPart;

/** A scenario's platform, seen as settings by path. */
final class PlatformSettings {
  private static final Set<StandardPart> OF_RECORD =
      EnumSet.of(
          StandardPart.NODES,
          StandardPart.PARTITION,
          StandardPart.ACCOUNT,
          StandardPart.USER,
          StandardPart.QOS);

  final MachineSpec machine;

  /** True if the scenario runs on the site's own machine, as it is. */
  final boolean unchanged;

  final int siteCores;

  private final Plugins plugins;
  private final SettingsByPath given;
  private final boolean simulated;

  /**
   * The record has only the machine's hardware, its accounts and the parts that describe it, and
   * can change only those parts.
   */
  PlatformSettings(
      Plugins plugins,
      Scenario scenario,
      SettingsByPath given,
      boolean simulated,
      Consumer<String> assumptions) {
    this.plugins = plugins;
    this.given = given;
    this.simulated = simulated;
    Platform own = scenario.getPlatform();
    SettingsByPath slots = simulated ? given : new SettingsByPath(Map.of());
    Platform platform =
        StoredSettings.choose(
            slots,
            SettingPaths.PLATFORM,
            "Platform",
            "The machine to replay on.",
            ((Study) own.eContainer()).getPlatforms(),
            own);
    List<PartConfig> parts =
        withUsersLimits(
            Stream.concat(
                    platform.getParts().stream().flatMap(part -> part(part).stream()),
                    unstored(platform))
                .toList());
    int size = MachineSpec.size(parts, platform.getCores());
    boolean sized = Platforms.replacedSize(plugins, parts).isEmpty();
    int cores =
        simulated && sized
            ? slots.add(
                SettingPaths.CORES,
                "Platform",
                SettingPaths.coresSetting(size),
                Integer.toString(size))
            : size;
    var whole = new MachineSpec(cores, parts);
    machine =
        simulated
            ? whole.withGrace(
                slots.add(
                    SettingPaths.GRACE,
                    "Platform",
                    MachineSpec.GRACE,
                    MachineSpec.GRACE.spell(whole.grace())))
            : new MachineSpec(cores, parts.stream().filter(this::isOfRecord).toList());
    machine.faults(plugins).forEach(slots::fault);
    Platform site = siteOf(scenario);
    siteCores = size(site);
    unchanged =
        sized
            && (site == own
                || siteCores == size
                    && Platforms.enabledParts(site).containsAll(Platforms.enabledParts(own)))
            && slots.byPath().values().stream()
                .filter(this::changesMachine)
                .allMatch(SettingValue::isAtBase);
    if (sized) {
      describe(platform, assumptions);
    }
  }

  private boolean onlyDescribes(String kind) {
    return plugins.find(PartKind.class, kind).filter(PartKind::onlyDescribes).isPresent();
  }

  /**
   * Users have no paths of their own. Each kind of limit has one for the commonest value, which
   * stands for all who have that.
   */
  private List<PartConfig> withUsersLimits(List<PartConfig> parts) {
    List<PartConfig> changed = new ArrayList<>(parts);
    Set<String> keys =
        Stream.concat(Stream.of("maxJobs"), Cap.ofUser().stream().map(Cap::key))
            .collect(Collectors.toSet());
    Predicate<PartConfig> isUser = part -> simulated && part.kind().equals(StandardPart.USER.id());
    List<Map<String, String>> users =
        parts.stream().filter(isUser).map(part -> part.config().settings()).toList();
    for (Setting<?> limit :
        StandardPart.USER.settings().stream()
            .filter(setting -> keys.contains(setting.key()))
            .toList()) {
      users.stream()
          .flatMap(user -> Stream.ofNullable(user.get(limit.key())))
          .collect(Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()))
          .entrySet()
          .stream()
          .max(Map.Entry.comparingByValue())
          .map(Map.Entry::getKey)
          .ifPresent(
              usual -> {
                String value =
                    given
                        .addAll(
                            SettingPaths.PLATFORM + ".users",
                            "Users",
                            List.of(limit),
                            PluginConfig.of("").with(limit.key(), usual))
                        .settings()
                        .getOrDefault(limit.key(), limit.defaultText());
                changed.replaceAll(
                    part ->
                        isUser.test(part) && usual.equals(part.config().settings().get(limit.key()))
                            ? new PartConfig(part.name(), part.config().with(limit.key(), value))
                            : part);
              });
    }
    return changed;
  }

  private boolean changesMachine(SettingValue slot) {
    String[] path = slot.path().split("\\.");
    return path[0].equals(SettingPaths.PLATFORM)
        && !slot.path().equals(SettingPaths.GRACE)
        && !(path.length > 2 && !slot.isAtBase() && onlyDescribes(path[1]));
  }

  /** The single parts that the platform lacks, and to which an override gives a setting. */
  private Stream<PartConfig> unstored(Platform platform) {
    return plugins.all(PartKind.class).stream()
        .filter(
            kind ->
                kind.paths() == PartKind.Paths.SINGLE
                    && (simulated || kind.onlyDescribes())
                    && platform.getParts().stream()
                        .noneMatch(part -> part.getPlugin().equals(kind.id())))
        .flatMap(
            kind -> {
              int faults = given.faults().size();
              PluginConfig config =
                  given.addAll(
                      SettingPaths.PLATFORM + "." + kind.id(),
                      kind.label(),
                      kind.settings(),
                      PluginConfig.of(kind.id()));
              return config.settings().isEmpty() || faults < given.faults().size()
                  ? Stream.empty()
                  : Stream.of(new PartConfig(kind.id(), config));
            });
  }

  /** The platform of the workload's record, or else that of its first scenario. */
  private static Platform siteOf(Scenario scenario) {
    return ((Study) scenario.eContainer())
        .getScenarios().stream()
            .filter(other -> other.getWorkload() == scenario.getWorkload())
            .min(Comparator.comparing(other -> other.getPolicy() != null))
            .orElse(scenario)
            .getPlatform();
  }

  private static int size(Platform platform) {
    try {
      return Platforms.machine(platform).cores();
    } catch (InputException invalid) {
      return platform.getCores();
    }
  }

  private void describe(Platform platform, Consumer<String> assumptions) {
    int cores = machine.cores();
    List<PartConfig> parts = machine.parts();

    if (platform.isGuessed() && cores == platform.getCores() && MachineSpec.size(parts, 0) == 0) {
      assumptions.accept(
          "The machine's size, "
              + Unit.count(cores, "core")
              + ", is a guess: the peak recorded use.");
    }
    if (machine.actualCores() != cores) {
      assumptions.accept(
          "In whole nodes, the machine has " + Unit.count(machine.actualCores(), "core") + ".");
    }
  }

  private boolean isOfRecord(PartConfig part) {
    return onlyDescribes(part.kind())
        || StandardPart.find(part.kind()).filter(OF_RECORD::contains).isPresent();
  }

  /** Empty if it is switched off or has a fault. */
  private Optional<PartConfig> part(PlatformPart part) {
    Optional<PartKind> kind = plugins.find(PartKind.class, part.getPlugin());
    try {
      return read(
          part,
          kind.orElseThrow(
              () ->
                  new InputException(
                      "No platform part named \""
                          + part.getPlugin()
                          + "\" is installed. Install its plug-in, or switch it off.")));
    } catch (InputException e) {
      if (part.isEnabled() && (simulated || onlyDescribes(part.getPlugin()))) {
        given.fault("\"" + part.getName() + "\": " + e.getMessage());
      }
      return Optional.empty();
    }
  }

  private Optional<PartConfig> read(PlatformPart part, PartKind kind) {
    PluginConfig config = Entries.config(part);
    boolean enabled = part.isEnabled();
    if ((simulated || kind.onlyDescribes()) && kind.paths() != PartKind.Paths.NONE) {
      boolean single = kind.paths() == PartKind.Paths.SINGLE;
      String prefix =
          SettingPaths.PLATFORM + "." + kind.id() + (single ? "" : "." + part.getName());
      String owner = single ? kind.label() : kind.label(part.getName());
      int faults = given.faults().size();
      config = given.addAll(prefix, owner, kind.settings(), config);
      enabled = given.isOn(prefix, owner, enabled) && faults == given.faults().size();
    }
    if (enabled) {
      Settings.check(kind, config.settings());
    }
    return enabled ? Optional.of(new PartConfig(part.getName(), config)) : Optional.empty();
  }
}
