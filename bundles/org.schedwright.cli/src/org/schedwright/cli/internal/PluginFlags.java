package org.schedwright.cli.internal;

import java.util.List;
import java.util.stream.Stream;
import org.schedwright.cli.SimulateFlag;
import picocli.CommandLine;

/** The flags that plug-ins add to a command. */
final class PluginFlags {
  private List<SimulateFlag> flags = List.of();

  /** Before the arguments are parsed. */
  void offer(List<SimulateFlag> installed, CommandLine.Model.CommandSpec spec) {
    flags = installed;
    flags.forEach(
        flag ->
            spec.addOption(
                CommandLine.Model.OptionSpec.builder("--" + flag.id())
                    .description(flag.help().replace("%", "%%"))
                    .type(boolean.class)
                    .initialValue(false)
                    .build()));
  }

  Stream<SimulateFlag> given(CommandLine.Model.CommandSpec spec) {
    return flags.stream().filter(flag -> spec.findOption("--" + flag.id()).<Boolean>getValue());
  }
}
