package org.schedwright.cli.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** Settings given on the command line. */
final class Overrides {
  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Change a setting in every scenario that has it. See: schedwright list")
  final Map<String, String> byPath = new LinkedHashMap<>();
}
