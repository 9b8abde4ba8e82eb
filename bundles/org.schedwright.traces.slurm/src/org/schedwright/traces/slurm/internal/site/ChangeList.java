package org.schedwright.traces.slurm.internal.site;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.schedwright.traces.SiteFormat;

/** Collects lines and commands, each with what undoes it. */
final class ChangeList {
  private final Set<String> lines = new LinkedHashSet<>();
  private final Set<String> linesBefore = new LinkedHashSet<>();
  private final List<String> commands = new ArrayList<>();
  private final Deque<String> undo = new ArrayDeque<>();
  private final Set<String> preamble = new LinkedHashSet<>();

  /** No text of a user's can end a comment, or continue it on the next line. */
  static String comment(String text) {
    return "# " + text.replaceAll("[\\p{Cc}\\\\]", " ");
  }

  void line(String after, String before) {
    lines.add(after);
    linesBefore.add(before);
  }

  /** For what must be done by hand. */
  void remark(String text) {
    lines.add(comment(text));
  }

  /** Commands are undone last to first. */
  void command(String command, String inverse) {
    commands.add(command);
    undo.push(inverse);
  }

  /** What must come before any command, and before any that undoes one. */
  void first(String command) {
    preamble.add(command);
  }

  SiteFormat.Changes finish() {
    return new SiteFormat.Changes(
        List.copyOf(lines),
        List.copyOf(linesBefore),
        Stream.concat(preamble.stream(), commands.stream()).toList(),
        Stream.concat(
                preamble.stream().filter(line -> !line.startsWith("#")),
                undo.stream().filter(line -> !line.isEmpty()))
            .toList());
  }
}
