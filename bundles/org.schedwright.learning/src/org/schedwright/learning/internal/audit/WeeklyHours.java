package org.schedwright.learning.internal.audit;

import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;

/** The hours of the week, on the site's calendar, in which jobs may start. */
public final class WeeklyHours {
  public static final int HOURS = 24;

  private final LogClock clock;

  /** Weekdays, then weekends. */
  private final BitSet open = new BitSet();

  private Span known = new Span(0, 0);
  private int knownCell;

  /** Each text is such as "18-7", "0-24" or "none". */
  public WeeklyHours(LogClock clock, String weekdays, String weekends) {
    this.clock = clock;
    read(weekdays, 0);
    read(weekends, HOURS);
  }

  private void read(String text, int offset) {
    if (text.equalsIgnoreCase("none")) {
      return;
    }
    if (!text.matches("([01]?\\d|2[0-4]) *- *([01]?\\d|2[0-4])")) {
      throw new InputException("Write \"" + text + "\" as hours such as 18-7 or 0-24, or as none.");
    }
    int from = Integer.parseInt(text.split("-")[0].strip());
    int length = Math.floorMod(Integer.parseInt(text.split("-")[1].strip()) - from - 1, HOURS) + 1;
    IntStream.range(from, from + length).forEach(hour -> open.set(offset + hour % HOURS));
  }

  /** From 0 to 23 on weekdays, and from 24 at weekends. */
  public int cell(long time) {
    if (!known.contains(time)) {
      ZonedDateTime local = clock.local(time);
      long from = local.truncatedTo(ChronoUnit.HOURS).toInstant().toEpochMilli();
      known = new Span(from, from + Durations.HOUR);
      knownCell = (local.getDayOfWeek().getValue() > 5 ? HOURS : 0) + local.getHour();
    }
    return knownCell;
  }

  public boolean isOpen(long time) {
    return open.get(cell(time));
  }

  public long nextHour(long time) {
    isOpen(time);
    return known.to();
  }
}
