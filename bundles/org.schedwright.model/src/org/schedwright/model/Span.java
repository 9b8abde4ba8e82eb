package org.schedwright.model;

/** A half-open stretch of time, in milliseconds since 1970. */
public record Span(long from, long to) {
  public static final Span ALWAYS = new Span(Long.MIN_VALUE / 4, Long.MAX_VALUE / 4);

  public long length() {
    return Math.max(0, to - from);
  }

  public boolean contains(long instant) {
    return instant >= from && instant < to;
  }

  public Span intersect(Span other) {
    return new Span(Math.max(from, other.from), Math.min(to, other.to));
  }

  public Span union(Span other) {
    return new Span(Math.min(from, other.from), Math.max(to, other.to));
  }

  public String format(LogClock clock) {
    return clock.format(from) + " to " + clock.format(to);
  }
}
