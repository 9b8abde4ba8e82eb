package org.schedwright.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The time over which a rate is measured: a span, less the gaps of its log. */
public record Period(Span span, List<Span> gaps) {
  /** The stretches that count, in their order. */
  public List<Span> parts() {
    List<Span> parts = new ArrayList<>();
    long from = span.from();
    for (Span gap : gaps) {
      parts.add(span.intersect(new Span(from, gap.from())));
      from = gap.to();
    }
    parts.add(span.intersect(new Span(from, span.to())));
    parts.removeIf(part -> part.length() == 0);
    return parts.isEmpty() ? List.of(new Span(span.from(), span.from())) : parts;
  }

  public long length() {
    return parts().stream().mapToLong(Span::length).sum();
  }

  /** The instant at which so much of it has passed. */
  public long after(long time) {
    long left = time;
    for (Span part : parts()) {
      if (left < part.length()) {
        return part.from() + left;
      }
      left -= part.length();
    }
    return span.to();
  }

  public boolean contains(long instant) {
    return span.contains(instant) && gaps.stream().noneMatch(gap -> gap.contains(instant));
  }

  public Period intersect(Span other) {
    return new Period(span.intersect(other), gaps);
  }

  /** Of an amount that adds up over time. */
  public double sum(ToDoubleFunction<Span> amount) {
    return gaps.isEmpty() ? amount.applyAsDouble(span) : parts().stream().mapToDouble(amount).sum();
  }

  /** Of a level, from its mean over each stretch. */
  public double mean(ToDoubleFunction<Span> level) {
    return gaps.isEmpty()
        ? level.applyAsDouble(span)
        : sum(part -> level.applyAsDouble(part) * part.length()) / length();
  }
}
