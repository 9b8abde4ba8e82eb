package org.schedwright.cli;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.schedwright.model.InputException;
import picocli.CommandLine.Option;

/** Settings given on the command line. */
public final class Overrides {
  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description =
          "Change a setting of the importer, or of every scenario that has it. See: schedwright"
              + " list")
  private final Map<String, String> byPath = new LinkedHashMap<>();

  public static final String SOURCE = "workload.source.";

  public Map<String, String> byPath() {
    return Collections.unmodifiableMap(byPath);
  }

  /** The importer's settings among them, by key. */
  public Map<String, String> ofSource() {
    return byPath.keySet().stream()
        .filter(path -> path.startsWith(SOURCE))
        .collect(Collectors.toMap(path -> path.substring(SOURCE.length()), byPath::get));
  }

  /** For a command that has no scenario, and so no other setting. */
  public Map<String, String> onlyOfSource() {
    byPath.keySet().stream()
        .filter(path -> !path.startsWith(SOURCE))
        .findFirst()
        .ifPresent(
            path -> {
              throw new InputException(
                  "There is no setting \""
                      + path
                      + "\" here. This command takes only the importer's, as "
                      + SOURCE
                      + "KEY.");
            });
    return ofSource();
  }
}
