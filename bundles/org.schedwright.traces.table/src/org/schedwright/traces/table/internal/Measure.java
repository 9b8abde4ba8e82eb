package org.schedwright.traces.table.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.schedwright.traces.Values;

/**
 * What a column counts, with the units that its numbers may come in. The first is the usual one.
 */
enum Measure {
  DURATION(
      new Scale("seconds", 1e3, "s sec secs second"),
      new Scale("minutes", 6e4, "min mins minute"),
      new Scale("hours", 3.6e6, "h hr hrs hour"),
      new Scale("days", 8.64e7, "d day"),
      new Scale("milliseconds", 1, "ms millis"),
      new Scale("microseconds", 1e-3, "us micros"),
      new Scale("nanoseconds", 1e-6, "ns nanos")),
  SIZE(
      new Scale("MiB", 0x1p20, "mb"),
      new Scale("GiB", 0x1p30, "gb"),
      new Scale("TiB", 0x1p40, "tb"),
      new Scale("KiB", 0x1p10, "kb"),
      new Scale("bytes", 1, "b")),
  PARTS(
      new Scale("whole", 1, ""),
      new Scale("thousandths", 1e-3, "milli millis millicores millicpu")),
  /** Texts, and counts that have no parts. */
  NONE(new Scale("whole", 1, ""));

  /**
   * A unit.
   *
   * @param factor in milliseconds, bytes or whole cores
   * @param spellings besides its name, as they may end a column's name
   */
  record Scale(String name, double factor, String spellings) {
    /** Reads a number in this unit, with a reader that multiplies by a whole number. */
    long apply(LongUnaryOperator reader) {
      long value = reader.applyAsLong(Math.max(1, Math.round(factor)));
      return factor < 1 && Values.isKnown(value) ? Math.round(value * factor) : value;
    }

    boolean isSpelt(String word) {
      return name.equalsIgnoreCase(word)
          || !word.isEmpty() && List.of(spellings.split(" ")).contains(word);
    }
  }

  final List<Scale> scales;

  Measure(Scale... scales) {
    this.scales = List.of(scales);
  }

  Scale usual() {
    return scales.get(0);
  }

  Optional<Scale> find(String word) {
    return scales.stream().filter(scale -> scale.isSpelt(word)).findFirst();
  }

  Scale get(String name) {
    return find(name).orElseThrow();
  }
}
