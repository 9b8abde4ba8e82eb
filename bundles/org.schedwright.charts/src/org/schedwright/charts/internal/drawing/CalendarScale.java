package org.schedwright.charts.internal.drawing;

import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Scale;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.table.Unit;

/** Ticks at round times of the log's own calendar. */
public record CalendarScale(LogClock clock) implements Scale {
  private static final int[] MONTHS = {1, 2, 3, 6, 12, 24, 60, 120, 600};
  private static final long MONTH = 30 * Durations.DAY;

  @Override
  public List<Mark> marks(double from, double to, int most) {
    double least = (to - from) / most;
    if (!clock.dated() && least > Durations.DAY / 2) {
      return Scale.linear(Unit.COUNT).marks(from / Durations.DAY, to / Durations.DAY, most).stream()
          .map(day -> new Mark(day.position() * Durations.DAY, "day " + day.label()))
          .toList();
    }
    LocalDateTime midnight = clock.local((long) from).toLocalDate().atStartOfDay();
    if (least > 2 * Durations.WEEK) {
      int months =
          Arrays.stream(MONTHS).filter(count -> count * MONTH >= least).findFirst().orElse(1200);
      LocalDateTime first =
          midnight.withDayOfYear(1).minusYears(midnight.getYear() % Math.max(1, months / 12));
      return marks(
          first,
          time -> time.plusMonths(months),
          time -> format(time, months < 12 ? "MMM uuuu" : "uuuu"),
          from,
          to);
    }
    long step = TimeBins.roundLength(least);
    LocalDateTime first = step < Durations.WEEK ? midnight : midnight.with(DayOfWeek.MONDAY);
    return marks(
        first, time -> time.plus(step, ChronoUnit.MILLIS), time -> label(time, step), from, to);
  }

  private List<Mark> marks(
      LocalDateTime first,
      UnaryOperator<LocalDateTime> next,
      Function<LocalDateTime, String> label,
      double from,
      double to) {
    List<Mark> marks = new ArrayList<>();
    for (LocalDateTime time = first; instant(time) <= to; time = next.apply(time)) {
      if (instant(time) >= from
          && clock.zone().getRules().isValidOffset(time, time.atZone(clock.zone()).getOffset())) {
        marks.add(new Mark(instant(time), label.apply(time)));
      }
    }
    return marks;
  }

  private long instant(LocalDateTime time) {
    return time.atZone(clock.zone()).toInstant().toEpochMilli();
  }

  private String label(LocalDateTime time, long step) {
    if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      return format(time, step < Durations.MINUTE ? "HH:mm:ss" : "HH:mm");
    }
    return clock.dated()
        ? format(time, step < Durations.WEEK ? "EEE d MMM" : "d MMM")
        : "day " + time.toLocalDate().toEpochDay();
  }

  private static String format(LocalDateTime time, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time);
  }

  /** Gives the days and the zone, which the ticks leave out. */
  public String axisLabel(Span span) {
    if (!clock.dated()) {
      return "Time since the log began";
    }
    String from = format(clock.local(span.from()).toLocalDateTime(), "d MMM uuuu");
    String to = format(clock.local(span.to() - 1).toLocalDateTime(), "d MMM uuuu");
    return (from.equals(to) ? from : from + " to " + to) + " (" + clock.zone() + ")";
  }
}
