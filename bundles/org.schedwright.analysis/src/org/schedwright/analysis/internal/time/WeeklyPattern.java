package org.schedwright.analysis.internal.time;

import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** Utilisation by day of the week and hour of the day, in the log's time zone. */
public final class WeeklyPattern {
  public static final int HOURS = 24;
  private static final int CELLS = 7 * HOURS;
  private static final Field DAY = new Field("day", "Day", Unit.TEXT, "The day of the week.");
  private static final Field HOUR =
      new Field("hour", "Hour", Unit.IDENTIFIER, "The hour of the day, from 0.");

  private WeeklyPattern() {}

  /** A row per hour of the week, from Monday 0:00, for the lead scenario. */
  public static DataTable utilisation(FilteredResults results) {
    ScenarioResult lead = results.get(results.lead());
    StepFunction used = results.timelines(results.lead()).used();
    Span span = lead.index().span().intersect(lead.covered()).intersect(results.window());
    double[] busy = new double[CELLS];
    double[] time = new double[CELLS];
    for (long from = span.from(), to; from < span.to(); from = to) {
      to = Math.min(span.to(), nextHour(results.clock(), from));
      int cell = cell(results.clock(), from);
      busy[cell] += used.mean(from, to) * (to - from);
      time[cell] += to - from;
    }
    return new DataTable(
        "Utilisation by day and hour",
        results.clock(),
        List.of(
            TextColumn.of(
                DAY,
                CELLS,
                cell ->
                    DayOfWeek.of(cell / HOURS + 1).getDisplayName(TextStyle.SHORT, Locale.ENGLISH)),
            LongColumn.of(HOUR, CELLS, cell -> cell % HOURS),
            DoubleColumn.of(
                Metrics.UTILISATION.field(),
                CELLS,
                cell -> busy[cell] / time[cell] / lead.schedule().capacity())));
  }

  /** The jobs that ran in this hour of some week. */
  public static Pick.Rule runningIn(int cell) {
    return (results, scenario) -> {
      Attempts attempts = results.get(scenario).attempts();
      return row -> {
        Span ran = new Span(attempts.start()[row], attempts.end()[row]).intersect(results.window());
        if (!attempts.started(row) || ran.length() == 0) {
          return false;
        }
        int hoursAhead = Math.floorMod(cell - cell(results.clock(), ran.from()), CELLS);
        return nextHour(results.clock(), ran.from()) + (hoursAhead - 1) * Durations.HOUR < ran.to();
      };
    };
  }

  private static long nextHour(LogClock clock, long instant) {
    return clock
        .local(instant)
        .truncatedTo(ChronoUnit.HOURS)
        .plusHours(1)
        .toInstant()
        .toEpochMilli();
  }

  private static int cell(LogClock clock, long instant) {
    ZonedDateTime local = clock.local(instant);
    return (local.getDayOfWeek().getValue() - 1) * HOURS + local.getHour();
  }
}
