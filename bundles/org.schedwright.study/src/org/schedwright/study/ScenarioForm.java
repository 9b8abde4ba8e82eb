package org.schedwright.study;

import java.util.List;
import java.util.Optional;
import org.schedwright.model.Entries;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.study.Contract;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.PolicyConfig;

/**
 * A scenario while it is being read, as an {@link Extension} sees it. Plug-ins do not implement it.
 */
public interface ScenarioForm {
  /** Something stored in the study, with what lies within it. */
  record Stored(String name, PluginConfig config, boolean enabled, List<Stored> children) {
    public static Stored of(Contract contract, boolean inForce) {
      List<Stored> classes =
          contract.getClasses().stream()
              .map(one -> of(one.getName(), one, one.getObjectives()))
              .toList();
      return new Stored(contract.getName(), Entries.config(contract.getTerms()), inForce, classes);
    }

    private static Stored of(String name, PluginUse use, List<PluginUse> children) {
      return new Stored(
          name,
          Entries.config(use),
          use.isEnabled(),
          children.stream().map(child -> of("", child, List.of())).toList());
    }
  }

  /** A platform as a value. */
  interface PlatformValue {
    List<PartConfig> parts();

    /** The log places its times. */
    Machine on(JobTable log);
  }

  /** Those so far, to which the extension adds its own. */
  SettingsByPath settings();

  /** The scenario's own, with its overrides. */
  PlatformValue platform();

  /** Another of the study's. Empty if it is missing or invalid. */
  Optional<PlatformValue> platform(String name);

  /** A policy of the study, or a preset. */
  Optional<PolicyConfig> policy(String name);

  /**
   * The study's contracts, with their classes and those with their objectives. One is enabled if
   * the scenario has it in force.
   */
  List<Stored> contracts();

  /** Says what a reader must know before trusting the result. */
  void assume(String sentence);

  /** Has the window offer a setting without being asked. */
  void offer(String path);

  /** Gives the record a seed too. */
  void needSeed();
}
