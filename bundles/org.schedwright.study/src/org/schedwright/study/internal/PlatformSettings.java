package org.schedwright.study.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.PlatformPart;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.study.internal.platform.PartKind;

/** A scenario's platform, seen as settings by path. */
final class PlatformSettings {
  final MachineSpec machine;

  /** True if the scenario runs on the site's own machine, as it is. */
  final boolean unchanged;

  final int siteCores;

  private final Slots slots;
  private final boolean simulated;

  /** The record needs only the machine's size and its accounts, and cannot change them. */
  PlatformSettings(
      Scenario scenario, Slots given, boolean simulated, Consumer<String> assumptions) {
    Platform own = scenario.getPlatform();
    this.simulated = simulated;
    slots = simulated ? given : new Slots(Map.of());
    List<Platform> platforms = ((Study) own.eContainer()).getPlatforms();
    Platform platform =
        slots.choose(
            ScenarioSettings.PLATFORM, "Platform", "The machine to replay on.", platforms, own);
    List<PartConfig> parts =
        platform.getParts().stream().flatMap(part -> part(part).stream()).toList();
    int size = MachineSpec.size(parts, platform.getCores());
    boolean hasSites = new MachineSpec(size, parts).hasSites();
    int cores =
        simulated && !hasSites
            ? slots.add(
                ScenarioSettings.CORES,
                "Platform",
                ScenarioSettings.coresSetting(size),
                Integer.toString(size))
            : size;
    var whole = new MachineSpec(cores, parts);
    machine =
        simulated
            ? whole.withGrace(
                slots.add(
                    ScenarioSettings.GRACE,
                    "Platform",
                    MachineSpec.GRACE,
                    MachineSpec.GRACE.spell(whole.grace())))
            : new MachineSpec(
                cores, parts.stream().filter(PlatformSettings::isAssociation).toList());
    machine.faults().forEach(slots::fault);
    Platform site = siteOf(scenario);
    siteCores = size(site);
    unchanged =
        !hasSites
            && (site == own
                || Platforms.enabledParts(site).equals(Platforms.enabledParts(own))
                    && siteCores == size)
            && slots.byPath().values().stream()
                .filter(
                    slot ->
                        slot.path().startsWith(ScenarioSettings.PLATFORM)
                            && !slot.path().equals(ScenarioSettings.GRACE))
                .allMatch(Slot::isAtBase);
    describe(platform, assumptions);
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
    if (parts.stream().anyMatch(part -> part.kind().equals(PartKind.SITES.id()))) {
      assumptions.accept("The sites' sizes are a guess, in proportion to their work.");
    }
    if (!machine.hasSites()
        && platform.isGuessed()
        && cores == platform.getCores()
        && MachineSpec.size(parts, 0) == 0) {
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

  private static boolean isAssociation(PartConfig part) {
    return part.kind().equals(PartKind.ACCOUNT.id()) || part.kind().equals(PartKind.USER.id());
  }

  /** Empty if it is switched off or has a fault. */
  private Optional<PartConfig> part(PlatformPart part) {
    try {
      PartKind kind =
          PartKind.find(part.getPlugin())
              .orElseThrow(
                  () ->
                      new InputException(
                          "This version has no part of the kind \"" + part.getPlugin() + "\"."));
      PluginConfig config = Entries.config(part);
      boolean enabled = part.isEnabled();
      if (simulated && kind.hasPaths()) {
        String prefix = ScenarioSettings.PLATFORM + "." + kind.id() + "." + part.getName();
        String owner = kind.label() + (kind == PartKind.SITES ? "" : " " + part.getName());
        int faults = slots.faults().size();
        config = slots.addAll(prefix, owner, kind.settings(), config);
        enabled = slots.isOn(prefix, owner, enabled) && faults == slots.faults().size();
      }
      if (enabled) {
        Settings.check(kind, config.settings());
      }
      return enabled ? Optional.of(new PartConfig(part.getName(), config)) : Optional.empty();
    } catch (InputException e) {
      if (part.isEnabled()) {
        slots.fault("\"" + part.getName() + "\": " + e.getMessage());
      }
      return Optional.empty();
    }
  }
}
