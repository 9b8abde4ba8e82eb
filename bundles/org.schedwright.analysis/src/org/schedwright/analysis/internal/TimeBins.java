package org.schedwright.analysis.internal;

import java.util.Arrays;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;

/** Equal stretches of a round length that cover a span. They begin at round local times. */
public record TimeBins(long from, long width, int count) {
  private static final long[] SECONDS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400,
    172_800, 259_200, 604_800
  };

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
}
