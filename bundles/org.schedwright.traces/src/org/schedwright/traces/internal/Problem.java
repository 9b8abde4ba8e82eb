package org.schedwright.traces.internal;

import java.util.List;
import java.util.stream.Collectors;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.ProblemKind;

/**
 * All cases of one kind in one file.
 *
 * @param lines where the first {@link #MAX_LINES} of them are
 */
public record Problem(ProblemKind kind, String file, long count, List<Long> lines) {
  public static final int MAX_LINES = 1000;

  /** The first few line numbers, such as "3, 17, 20 and 5 more". */
  public String where(int most) {
    List<Long> shown = lines.subList(0, Math.min(most, lines.size()));
    return shown.stream().map(String::valueOf).collect(Collectors.joining(", "))
        + (count > shown.size() ? " and " + Unit.count(count - shown.size()) + " more" : "");
  }
}
