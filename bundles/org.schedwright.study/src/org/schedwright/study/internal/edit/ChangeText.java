package org.schedwright.study.internal.edit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.traces.SiteFormat;

/** A site's changes as a file that is ready to use, with what undoes them in its comments. */
public record ChangeText(SiteFormat.Changes changes) {
  private static final String SCRIPT = ".sh";
  private static final String NOTHING =
      "# The scenario changes nothing that the batch system has a setting for.";

  public boolean hasCommands() {
    return changes.commands().stream().anyMatch(line -> !line.startsWith("#"));
  }

  public boolean hasLines() {
    return changes.lines().stream().anyMatch(line -> !line.startsWith("#"));
  }

  /** For a shell. The lines for the configuration follow as comments. */
  public List<String> commands() {
    return withLines(changes.commands(), changes.lines());
  }

  public List<String> undo() {
    return withLines(changes.undo(), changes.linesBefore());
  }

  private static List<String> withLines(List<String> commands, List<String> lines) {
    return Stream.concat(
            commands.stream(),
            lines.stream().map(line -> line.startsWith("#") ? line : "# In slurm.conf: " + line))
        .toList();
  }

  private static Stream<String> inert(String heading, List<String> lines) {
    return lines.isEmpty()
        ? Stream.empty()
        : Stream.concat(
            Stream.of("", "# " + heading),
            lines.stream().map(line -> line.startsWith("#") ? line : "#   " + line));
  }

  private String text(Stream<Stream<String>> sections) {
    Stream<String> nothing =
        Stream.of(NOTHING)
            .filter(line -> changes.commands().isEmpty() && changes.lines().isEmpty());
    return Stream.concat(sections.flatMap(lines -> lines), nothing)
        .collect(Collectors.joining("\n", "", "\n"))
        .stripLeading();
  }

  /** The commands, ready to run. The lines for the configuration are comments. */
  public String script() {
    return text(
        Stream.of(
            Stream.of("#!/bin/sh", "set -e"),
            changes.commands().stream(),
            inert("To undo:", changes.undo()),
            inert("In slurm.conf, each in place of the line for the same thing:", changes.lines()),
            inert("To undo that:", changes.linesBefore())));
  }

  /** The lines for the configuration. The commands are comments. */
  public String configuration() {
    return text(
        Stream.of(
            changes.lines().stream(),
            inert("To undo:", changes.linesBefore()),
            inert("Commands:", changes.commands()),
            inert("To undo those:", changes.undo())));
  }

  /**
   * The files for a name. One that ends in .sh is the script. Any other has the configuration, and
   * the script beside it if there is a command.
   */
  public Map<Path, String> files(Path file) {
    Map<Path, String> files = new LinkedHashMap<>();
    boolean isScript = file.toString().endsWith(SCRIPT);
    files.put(file, isScript ? script() : configuration());
    if (!isScript && hasCommands() && (Files.notExists(file) || Files.isRegularFile(file))) {
      files.put(file.resolveSibling(file.getFileName() + SCRIPT), script());
    }
    return files;
  }
}
