package org.schedwright.analysis;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.table.DataTable;

/**
 * A table that an analysis offers, and where it goes besides the window.
 *
 * @param file its name in an exported folder; empty if it is not written there
 * @param heading of its section in the report; empty if neither the report nor the command line
 *     shows it
 */
public record ResultTable(Place place, Maker maker, String file, String heading, String remark) {
  /**
   * Works on any thread. Where the results have nothing for it, it fails with an {@code
   * InputException} that says why.
   */
  @FunctionalInterface
  public interface Maker {
    Content make(FilteredResults results, Progress progress);
  }

  /**
   * A table, with a line above it.
   *
   * @param jobs the key of the lead scenario's job that a row stands for, if any
   */
  public record Content(String caption, DataTable table, IntFunction<OptionalLong> jobs) {
    public Content(String caption, DataTable table) {
      this(caption, table, row -> OptionalLong.empty());
    }
  }

  /** For the window only. */
  public static ResultTable of(Place place, Maker maker) {
    return new ResultTable(place, maker, "", "", "");
  }

  public ResultTable exportedAs(String name) {
    return new ResultTable(place, maker, name, heading, remark);
  }

  public ResultTable reportedAs(String title, String sentence) {
    return new ResultTable(place, maker, file, title, sentence);
  }

  /** Empty if the results have nothing for it. */
  public Optional<DataTable> of(FilteredResults results, Progress progress) {
    try {
      return Optional.of(maker.make(results, progress).table());
    } catch (InputException nothingToShow) {
      return Optional.empty();
    }
  }
}
