package org.schedwright.export.internal;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.schedwright.analysis.internal.time.Trends;
import org.schedwright.analysis.internal.trust.SiteFacts;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.Question;

/** What the brief covers and the report holds, as the study remembers it. */
public record ReportChoices(Map<String, String> values) {
  public static final Setting<String> PERIOD =
      Setting.text("period", "Period of the brief", "")
          .help(
              "A month such as 2025-08, a quarter such as 2025-Q3, two dates such as 2025-08-01..2025-08-15, or the last so many days, such as 14 d. Empty is the log's last 30 days, or its last week if it is short.");

  /** Their keys come after this. */
  public static final String SECTION = "section.";

  /** The labels of the parts that are no answers, by id. */
  public static final List<Map.Entry<String, String>> SECTIONS =
      List.of(
          Map.entry("comparison", "The comparison of the scenarios"),
          Map.entry("sweeps", "Sweeps"),
          Map.entry("tables", "Further tables"),
          Map.entry("charts", "Appendix: all charts"),
          Map.entry("method", "Appendix: method and settings"));

  private static final Pattern CALENDAR =
      Pattern.compile("(\\d{4})-(?:([Qq])([1-4])|(0?[1-9]|1[0-2]))");

  public boolean has(String section) {
    return !"false".equals(values.get(SECTION + section));
  }

  /** A reply to one user is left out unless it is chosen. */
  public boolean has(Question question) {
    return question.topic() == Question.Topic.JOBS
        ? "true".equals(values.get(SECTION + question.id()))
        : has(question.id());
  }

  /** The period before the brief's, and then its own. Both end with the log at the latest. */
  public List<Span> periods(Span covered, LogClock clock) {
    String text = PERIOD.read(values);
    List<Span> both = named(text, covered, clock);
    Span own = both.get(1).intersect(covered);
    if (own.length() == 0 && !text.isEmpty()) {
      throw new InputException(
          "The period "
              + text
              + " is outside the log, which runs from "
              + SiteFacts.days(covered, clock)
              + ".");
    }
    // Counts of a part of a month are set against as long a time.
    return List.of(own.equals(both.get(1)) ? both.get(0) : before(own), own);
  }

  private static Span before(Span span) {
    return new Span(span.from() - span.length(), span.from());
  }

  private static List<Span> named(String text, Span covered, LogClock clock) {
    Matcher calendar = CALENDAR.matcher(text);
    if (calendar.matches()) {
      int months = calendar.group(2) == null ? 1 : 3;
      ZonedDateTime first =
          LocalDate.of(
                  Integer.parseInt(calendar.group(1)),
                  months == 1
                      ? Integer.parseInt(calendar.group(4))
                      : 3 * Integer.parseInt(calendar.group(3)) - 2,
                  1)
              .atStartOfDay(clock.zone());
      return IntStream.of(-months, 0)
          .mapToObj(
              shift ->
                  new Span(
                      first.plusMonths(shift).toInstant().toEpochMilli(),
                      first.plusMonths(shift + months).toInstant().toEpochMilli()))
          .toList();
    }
    String[] ends = text.split("\\.\\.| to ");
    Span own =
        ends.length == 2
            ? new Span(
                clock.parse(ends[0]),
                clock.parse(ends[1]) + (ends[1].contains(":") ? 0 : Durations.DAY))
            : new Span(covered.to() - length(text, covered), covered.to());
    return List.of(before(own), own);
  }

  private static long length(String text, Span covered) {
    if (!text.matches("(\\d+(\\.\\d+)? ?[a-z]+ ?)*")) {
      throw new InputException(
          "\""
              + text
              + "\" is not a period. Write it as 2025-08, 2025-Q3, 2025-08-01..2025-08-15 or 14 d.");
    }
    return text.isEmpty()
        ? Math.max(Durations.SECOND, Trends.usualPeriod(covered))
        : Durations.parse(text);
  }
}
