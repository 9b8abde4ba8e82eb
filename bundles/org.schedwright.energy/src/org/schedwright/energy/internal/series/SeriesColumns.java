package org.schedwright.energy.internal.series;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.Values;

/** What each column of a series' table is, by its heading and its first rows. */
final class SeriesColumns {
  private static final Pattern DATE =
      Pattern.compile(
          "(\\p{L}+,? )?(\\d{1,4}[-./ ]+(\\d\\d?|\\p{L}{3,}\\.?)[-./ ]+\\d{1,4}|\\p{L}{3,}\\.? +\\d\\d?\\D+(.* )?\\d{2,4}|(19|20)\\d{6}T?\\d{6}).*");
  private static final Pattern NUMBER =
      Pattern.compile(
          "[-−(]?\\s*\\p{Sc}?\\s*[-−]?[\\d.,'’\\h]*\\d([eE][-+]?\\d+)?\\s*\\p{Sc}?\\s*[-)]?");
  private static final Pattern TIME_OF_DAY =
      Pattern.compile("\\d\\d?(:\\d\\d.*|\\s*[-–]\\s*\\d\\d?)");
  private static final String TIMES =
      "(?i).*(time|date|mtu|start|from|period|hour|datum|zeit|aika).*";
  private static final String HOURS =
      "he|.*(hour|stunde|heure|uur|tunti|period|interval).*|hora|ora|h|hr";
  private static final String ENDS =
      "(?iu).*((?<!\\p{L})(end|ending|to|until|bis|ende|he)(?!\\p{L})|(?-i:End(ing)?(?!\\p{Ll}))|^end(time|date)).*";
  private static final int SAMPLE = 200;

  final TableLayout layout;
  private final List<String[]> sample;

  /** -1 where there is none. The hour has a column only if the date has no time of day. */
  final int date;

  final int hour;

  private SeriesColumns(TableLayout layout, List<String> head) {
    this.layout = layout;
    sample =
        head.stream()
            .skip(layout.headerLine())
            .limit(SAMPLE)
            .map(layout::cells)
            .filter(
                cells ->
                    cells.length >= Math.min(2, layout.names().size())
                        && Stream.of(cells).anyMatch(cell -> !cell.isEmpty()))
            // A row may end before the header does.
            .map(
                cells ->
                    Stream.concat(Stream.of(cells), Stream.generate(() -> ""))
                        .limit(layout.names().size())
                        .toArray(String[]::new))
            .toList();
    // A start comes before an end, and UTC before a local time, which is ambiguous in autumn.
    date =
        all()
            .filter(this::holdsDates)
            .boxed()
            .min(
                Comparator.comparing(this::isEnd)
                    .thenComparing(column -> !name(column).matches("(?i).*(utc|gmt).*")))
            .orElse(-1);
    boolean daysOnly =
        date >= 0
                && mostly(
                    date,
                    cell ->
                        !cell.replaceFirst("[ T]0?0:00(:00)?$", "").contains(":")
                            && !cell.matches("[\\dTZ.]{10,}"))
            || date >= 0 && mostly(date, cell -> cell.matches("\\d\\d?\\.\\d\\d?\\.\\d{4}"));
    hour =
        all()
            .filter(column -> daysOnly && column != date && holdsHours(column))
            .boxed()
            .min(Comparator.comparing(this::isEnd))
            .orElse(-1);
  }

  /** The header is the line that has dates and numbers right below it. */
  static SeriesColumns of(LogFile file, Quantity quantity) {
    List<String> head = file.head();
    return TableLayout.find(head, layout -> new SeriesColumns(layout, head).score())
        .map(layout -> new SeriesColumns(layout, head))
        .orElseThrow(
            () ->
                new InputException(
                    file.name()
                        + " has no header with a column of dates and one of numbers below it. Begin it with a line such as: time, "
                        + quantity.noun
                        + " ("
                        + quantity.example
                        + ")"));
  }

  private double score() {
    if (date < 0 || numbers().findAny().isEmpty()) {
      return 0;
    }
    return (isDate(date, sample.get(0)[date]) ? 2 : 1) + all().count() / 1000.0;
  }

  /** Those with a heading, which is no value itself. */
  private IntStream all() {
    return IntStream.range(0, layout.names().size())
        .filter(
            column ->
                name(column).matches("(?s).*\\p{L}.*") && !DATE.matcher(name(column)).matches());
  }

  String name(int column) {
    return layout.names().get(column);
  }

  /** True if its times are those at which the periods end. */
  boolean isEnd(int column) {
    return name(column).matches(ENDS);
  }

  static boolean isBlank(String cell) {
    return Values.isNothing(cell) || cell.equalsIgnoreCase("n/e");
  }

  private boolean mostly(int column, Predicate<String> test) {
    List<String> cells =
        sample.stream().map(row -> row[column]).filter(cell -> !isBlank(cell)).toList();
    return cells.stream().filter(test).count() * 2 > cells.size();
  }

  private boolean isDate(int column, String cell) {
    return DATE.matcher(cell).matches() && !cell.matches("\\d{1,3}([. ]\\d{3})+(,\\d+)?")
        || name(column).matches(TIMES) && cell.matches("\\d{9,}(\\.\\d+)?");
  }

  private boolean holdsDates(int column) {
    return mostly(column, cell -> isDate(column, cell));
  }

  private boolean holdsHours(int column) {
    return mostly(column, TIME_OF_DAY.asMatchPredicate())
        || TableLayout.key(name(column)).matches(HOURS)
            && Quantity.PRICE.factor(name(column)).isEmpty()
            && mostly(column, cell -> cell.matches("\\d{1,3}([.,]0+)?"));
  }

  /** The columns of numbers that are no part of the time. */
  IntStream numbers() {
    return all()
        .filter(
            column ->
                column != hour
                    && !holdsDates(column)
                    && !isSequence(column)
                    && mostly(column, NUMBER.asMatchPredicate()));
  }

  /** Those that may hold the quantity: with its unit, or else with a telling name, or else any. */
  int[] candidates(Quantity quantity) {
    return Stream.<Predicate<String>>of(
            name ->
                quantity.factor(name).isPresent()
                    && (quantity == Quantity.CARBON)
                        == name.matches("(?i).*(" + Quantity.CARBON.names + "|co₂|g/|g per).*"),
            name -> quantity.factor(name).isPresent(),
            name -> name.matches("(?i).*(" + quantity.names + "|value).*"),
            name -> true)
        .map(test -> numbers().filter(column -> test.test(name(column))).toArray())
        .filter(found -> found.length > 0)
        .findFirst()
        .orElseThrow();
  }

  /** As in ENTSO-E's exports, which list each auction of a zone. */
  boolean isSequence(int column) {
    return TableLayout.key(name(column)).equals("sequence");
  }

  /** The columns of text, such as an area, by which a file may hold several series. */
  IntStream labels() {
    return all()
        .filter(
            column ->
                isSequence(column)
                    || column != hour
                        && !holdsDates(column)
                        && mostly(
                            column,
                            cell -> cell.matches(".*\\p{L}.*") && !NUMBER.matcher(cell).matches()));
  }
}
