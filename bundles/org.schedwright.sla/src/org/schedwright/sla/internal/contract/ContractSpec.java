package org.schedwright.sla.internal.contract;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.stream.LongStream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;

/** A contract as a value. */
public record ContractSpec(String name, PluginConfig terms, List<ClassSpec> classes) {
  /** A class as a value. */
  public record ClassSpec(String name, PluginConfig config, List<Objective> objectives) {
    <T> T get(Setting<T> setting) {
      return setting.read(config.settings());
    }
  }

  <T> T get(Setting<T> setting) {
    return setting.read(terms.settings());
  }

  /** The log places the term and its periods. */
  Terms on(JobTable jobs) {
    LongColumn arrivals = jobs.arrivals();
    long last = jobs.firstSubmit();
    long first = last;
    for (int job = 0; job < jobs.size(); job++) {
      last = Math.max(last, arrivals.get(job));
    }
    long from = jobs.instant(get(ClauseSettings.FROM), first);
    long until = jobs.instant(get(ClauseSettings.UNTIL), Long.MAX_VALUE);
    if (until <= from) {
      throw new InputException("Its term ends before it begins.");
    }
    LongStream.Builder boundaries = LongStream.builder();
    long next = from - Math.floorMod(from, Durations.SECOND);
    boundaries.add(next);
    do {
      next = Math.min(until, periodEnd(jobs.clock().local(next), last));
      boundaries.add(next);
    } while (next < until && next <= last);
    return new Terms(
        name,
        ClauseSettings.CUSTOMER_COLUMNS.get(
            ClauseSettings.BY.choices().indexOf(get(ClauseSettings.BY))),
        boundaries.build().toArray(),
        get(ClauseSettings.RENEWS),
        get(ClauseSettings.WATCHED),
        get(ClauseSettings.VALUE) > 0 && get(ClauseSettings.OUTSIDE_PRICE) > 0);
  }

  private long periodEnd(ZonedDateTime time, long lastArrival) {
    LocalDate day = time.toLocalDate();
    LocalDate next =
        switch (get(ClauseSettings.PERIOD)) {
          case "day" -> day.plusDays(1);
          case "week" -> day.with(TemporalAdjusters.next(DayOfWeek.MONDAY));
          case "month" -> day.with(TemporalAdjusters.firstDayOfNextMonth());
          case "quarter" -> day.with(IsoFields.DAY_OF_QUARTER, 1).plusMonths(3);
          case "year" -> day.with(TemporalAdjusters.firstDayOfNextYear());
          default ->
              LocalDate.ofInstant(
                      Instant.ofEpochMilli(Math.max(lastArrival, time.toInstant().toEpochMilli())),
                      time.getZone())
                  .plusDays(1);
        };
    return next.atStartOfDay(time.getZone()).toInstant().toEpochMilli();
  }
}
