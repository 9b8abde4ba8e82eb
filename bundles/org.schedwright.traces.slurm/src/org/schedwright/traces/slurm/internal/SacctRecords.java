package org.schedwright.traces.slurm.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.TableRows;
import org.schedwright.traces.Values;

/**
 * Puts sacct's records together again. It escapes nothing, so free text can hold the delimiter and
 * line breaks.
 */
final class SacctRecords {
  private static final ProblemKind AMBIGUOUS =
      new ProblemKind(
          "ambiguous-fields",
          "The line has too many fields, and it is unclear which text holds the delimiter. It was"
              + " skipped. Export with another --delimiter.");
  private static final ProblemKind AMBIGUOUS_TEXT =
      new ProblemKind(
          "ambiguous-text",
          "It is unclear which of two texts holds the delimiter. The job is kept, but its name may"
              + " be incomplete.");
  private static final Pattern ID = Pattern.compile("\\d[\\d_+\\[\\],:%.-]*+[^\\s|]*");

  /** As squeue prints a text that a job lacks. It is never a part of one. */
  private static final String UNSET = "(null)";

  private static final int MAX_SPAN = 1000;
  private static final int MAX_TRIES = 5000;

  private final LogFile file;
  private final TableRows rows;
  private final String delimiter;
  private final List<String> keys;
  private final boolean[] free;
  private final int firstFree;
  private final List<Predicate<String>> checks;
  private String[] ahead = {};
  private long line;
  private int tries;

  SacctRecords(LogFile file, TableLayout layout, TableRows rows) {
    this.file = file;
    this.rows = rows;
    delimiter = layout.delimiter();
    keys = layout.keys();
    free = new boolean[keys.size()];
    for (int column = 0; column < free.length; column++) {
      String key = keys.get(column);
      free[column] =
          !delimiter.isEmpty()
              && (SacctColumn.FREE_TEXT.contains(key)
                  || delimiter.equals(",") && SacctColumn.LISTS.matcher(key).matches());
    }
    firstFree = ArrayUtils.indexOf(free, true);
    checks = keys.stream().map(SacctRecords::check).toList();
  }

  /** What a column's text must look like. It only has to tell the columns apart. */
  private static Predicate<String> check(String key) {
    return switch (key) {
      case "jobid", "jobidraw" ->
          text -> ID.matcher(text).matches() && text.contains("[") == text.contains("]");
      case "submit", "eligible", "start", "end" ->
          text ->
              Values.isNothing(text)
                  || text.length() > 8 && StringUtils.getDigits(text).length() > 6;
      case "elapsed", "timelimit", "totalcpu", "cputime", "suspended" ->
          text -> Values.clock(text) != Values.UNREADABLE;
      case "alloccpus",
          "ncpus",
          "reqcpus",
          "nnodes",
          "allocnodes",
          "elapsedraw",
          "uid",
          "gid",
          "ntasks",
          "priority" ->
          text -> Tres.count(text) != Values.UNREADABLE;
      case "exitcode" -> text -> text.matches("(\\d+:\\d+)?");
      case "state" -> text -> !SlurmJobs.state(text).isEmpty();
      case "reqtres", "alloctres", "tresusageintot", "tresusageinave" -> Tres::isWellFormed;
      case "nodelist", "partition" -> text -> !text.contains("=") && !text.equals(UNSET);
      case "constraints", "comment" -> text -> text.equals(UNSET) || !text.contains(UNSET);
      default -> text -> true;
    };
  }

  /** The line on which the last record began. */
  long line() {
    return line;
  }

  /** The next record, with a cell per column, or none after the last. */
  String[] next() throws IOException {
    while (true) {
      String[] cells = ahead.length > 0 ? ahead : rows.next();
      ahead = ArrayUtils.EMPTY_STRING_ARRAY;
      line = rows.line();
      if (cells.length == 0 || cells.length == keys.size()) {
        return cells;
      }
      Optional<String[]> whole = cells.length < keys.size() ? joined(cells) : aligned(cells);
      if (whole.isPresent()) {
        return whole.get();
      }
    }
  }

  /** Takes further lines until the record is complete, but never one that is a record by itself. */
  private Optional<String[]> joined(String[] first) throws IOException {
    String[] cells = first;
    List<Long> taken = new ArrayList<>(List.of(line));
    while (firstFree >= 0 && cells.length > firstFree && taken.size() < MAX_SPAN) {
      String[] more = rows.next();
      if (more.length == 0 || more.length >= keys.size() && !alignments(more).isEmpty()) {
        ahead = more;
        break;
      }
      taken.add(rows.line());
      cells[cells.length - 1] += "\n" + more[0];
      cells = ArrayUtils.addAll(cells, Arrays.copyOfRange(more, 1, more.length));
      if (cells.length >= keys.size() && !alignments(cells).isEmpty()) {
        return aligned(cells);
      }
    }
    taken.forEach(number -> file.report(ProblemKind.DAMAGED, number));
    return Optional.empty();
  }

  private Optional<String[]> aligned(String[] cells) {
    List<String[]> ways = alignments(cells);
    if (ways.isEmpty() || tries > MAX_TRIES) {
      file.report(ways.isEmpty() ? ProblemKind.DAMAGED : AMBIGUOUS, line);
      return Optional.empty();
    }
    int[] unclear =
        IntStream.range(0, keys.size())
            .filter(
                column ->
                    SacctColumn.of(keys.get(column))
                            .filter(known -> known != SacctColumn.SUBMIT_LINE)
                            .isPresent()
                        && ways.stream().anyMatch(way -> !way[column].equals(ways.get(0)[column])))
            .toArray();
    boolean usable =
        Arrays.stream(unclear).allMatch(column -> SacctColumn.FREE_TEXT.contains(keys.get(column)));
    if (unclear.length > 0) {
      file.report(usable ? AMBIGUOUS_TEXT : AMBIGUOUS, line);
    }
    return usable ? Optional.of(ways.get(0)) : Optional.empty();
  }

  /** Every way to give the surplus cells to free text that leaves the other columns in order. */
  private List<String[]> alignments(String[] cells) {
    List<String[]> ways = new ArrayList<>();
    tries = 0;
    align(cells, 0, 0, new String[keys.size()], ways);
    return ways;
  }

  private void align(String[] cells, int cell, int column, String[] way, List<String[]> ways) {
    if (column == way.length) {
      if (cell == cells.length) {
        ways.add(way.clone());
      }
      return;
    }
    int surplus = free[column] ? cells.length - cell - (way.length - column) : 0;
    for (int extra = surplus; extra >= 0 && (!free[column] || ++tries <= MAX_TRIES); extra--) {
      way[column] = String.join(delimiter, Arrays.asList(cells).subList(cell, cell + extra + 1));
      if (checks.get(column).test(way[column])) {
        align(cells, cell + extra + 1, column + 1, way, ways);
      }
    }
  }
}
