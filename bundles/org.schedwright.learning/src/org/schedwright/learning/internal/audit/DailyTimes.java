package org.schedwright.learning.internal.audit;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobTable;

/** Some times of day, on weekdays or on every day. One instance serves one thread. */
public final class DailyTimes {
  public static final String ID = "daily-drain";
  public static final Setting<String> TIMES =
      Setting.text("times", "At", "07:00")
          .naming(Naming.NONE)
          .help("Times of day with commas between them, such as 07:00, 16:00.");
  public static final Setting<Boolean> UTC =
      Setting.flag("utc", "In UTC", false).help("Otherwise they are on the site's clock.");
  public static final Setting<Boolean> WEEKENDS =
      Setting.flag("weekends", "At weekends too", false)
          .help("Otherwise only from Monday to Friday.");

  public static final Setting<Integer> SPARE =
      Setting.integer("cores", "But for", 0, 0, 1_000_000_000)
          .usually(0, 256)
          .unit("cores")
          .help("So many may stay in use through a drain.");
  public static final Setting<String> FROM =
      Setting.text("from", "From", "")
          .naming(Naming.NONE)
          .help("A date, or a time after the first submission. Empty is from the start.");
  public static final Setting<String> UNTIL =
      Setting.text("until", "Until", "").naming(Naming.NONE).help("Empty is for good.");

  /** The cores that may stay in use. */
  public final int spare;

  private final Span time;

  private final ZoneId zone;
  private final List<LocalTime> times;
  private final boolean weekends;
  private final long longest;

  public static List<DailyTimes> of(Premises premises, JobTable jobs) {
    return premises.of(ID).stream()
        .map(config -> new DailyTimes(jobs.clock(), config.settings(), jobs::instant))
        .toList();
  }

  /** From some instant to the first of the times after it. */
  private Span known = new Span(0, 0);

  /** The last argument reads a date, and gives its second for an empty one. */
  public DailyTimes(
      LogClock clock, Map<String, String> settings, ToLongBiFunction<String, Long> instant) {
    spare = SPARE.read(settings);
    time =
        new Span(
            instant.applyAsLong(FROM.read(settings), Span.ALWAYS.from()),
            instant.applyAsLong(UNTIL.read(settings), Span.ALWAYS.to()));
    zone = UTC.read(settings) ? ZoneOffset.UTC : clock.zone();
    weekends = WEEKENDS.read(settings);
    List<String> texts = Setting.names(TIMES.read(settings));
    if (texts.isEmpty()
        || !texts.stream().allMatch(text -> text.matches("([01]\\d|2[0-3]):[0-5]\\d"))) {
      throw new InputException(
          "Write \"" + TIMES.read(settings) + "\" as times of day, such as 07:00, 16:00.");
    }
    times = texts.stream().map(LocalTime::parse).sorted().toList();
    longest = longestGap();
  }

  private LongStream from(LocalDate first) {
    return Stream.iterate(first, day -> day.plusDays(1))
        .filter(day -> weekends || day.getDayOfWeek().getValue() <= 5)
        .limit(7)
        .flatMapToLong(
            day ->
                times.stream()
                    .mapToLong(hour -> day.atTime(hour).atZone(zone).toInstant().toEpochMilli()));
  }

  /** From the last of them at or before an instant, to the first after it. */
  public Span around(long instant) {
    if (!known.contains(instant)) {
      long[] near =
          from(Instant.ofEpochMilli(instant).atZone(zone).toLocalDate().minusDays(3)).toArray();
      int after = Math.abs(Arrays.binarySearch(near, instant) + 1);
      known = new Span(near[after - 1], near[after]);
    }
    return known;
  }

  /** The longest time between two of them in any week. A job that is longer could never start. */
  private long longestGap() {
    long overnight =
        Durations.DAY
            - (times.get(times.size() - 1).toSecondOfDay() - times.get(0).toSecondOfDay())
                * Durations.SECOND;
    long inDay =
        IntStream.range(1, times.size())
                .map(i -> times.get(i).toSecondOfDay() - times.get(i - 1).toSecondOfDay())
                .max()
                .orElse(0)
            * Durations.SECOND;
    return Math.max(inDay, overnight + (weekends ? 0 : 2 * Durations.DAY));
  }

  /** True if a job that started then would be due after the next of them, and need not be. */
  public boolean bars(long now, long limit) {
    return time.contains(now) && limit <= longest && now + limit > around(now).to();
  }
}
