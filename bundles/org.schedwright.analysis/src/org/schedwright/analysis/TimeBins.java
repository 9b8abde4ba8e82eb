package org.schedwright.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;

/** Equal stretches of a round length that cover a span. They begin at round local times. */
public record TimeBins(long from, long width, int count) {
  private static final long[] SECONDS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400,
    172_800, 259_200, 604_800
  };

  private static final Field TIME =
      new Field("time", "From", Unit.INSTANT, "The start of the bin.");

  public static TimeBins of(Span span, LogClock clock, int most) {
    long width = roundLength((double) span.length() / Math.max(1, most));
    long offset = clock.local(span.from()).getOffset().getTotalSeconds() * Durations.SECOND;
    long from = span.from() - Math.floorMod(span.from() + offset, Math.min(width, Durations.DAY));
    return new TimeBins(from, width, (int) Math.max(1, (span.to() - from + width - 1) / width));
  }

  /** The shortest round duration that is at least this long. */
  public static long roundLength(double millis) {
    return Arrays.stream(SECONDS)
        .map(seconds -> seconds * Durations.SECOND)
        .filter(length -> length >= millis)
        .findFirst()
        .orElse((long) Math.ceil(millis / Durations.WEEK) * Durations.WEEK);
  }

  public Span get(int bin) {
    return new Span(from + bin * width, from + (bin + 1) * width);
  }

  /** The bin that holds the instant, or -1. */
  public int indexOf(long instant) {
    return instant < from || instant >= from + count * width
        ? -1
        : (int) ((instant - from) / width);
  }

  /** The start of each bin, then the values. */
  public DataTable table(String title, LogClock clock, List<Column> values) {
    Column times = LongColumn.of(TIME, count, bin -> get(bin).from());
    return new DataTable(title, clock, Stream.concat(Stream.of(times), values.stream()).toList());
  }
}
