package org.schedwright.model.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;

/** The jobs of a workload: immutable, a row per job, in the order of the log. */
public final class JobTable {
  /** More rows than this are refused. */
  public static final int MAX_JOBS = 50_000_000;

  private final LogClock clock;
  private final int size;
  private final Map<String, Column> columns;

  JobTable(LogClock clock, int size, Collection<Column> columns) {
    this.clock = clock;
    this.size = size;
    this.columns = new LinkedHashMap<>();
    columns.forEach(column -> this.columns.put(column.field().id(), column));
  }

  public int size() {
    return size;
  }

  public LogClock clock() {
    return clock;
  }

  public List<Column> columns() {
    return List.copyOf(columns.values());
  }

  public boolean has(Field field) {
    return columns.containsKey(field.id());
  }

  /** A column that the table lacks reads as missing throughout. */
  public LongColumn longs(Field field) {
    return columns.get(field.id()) instanceof LongColumn column
        ? column
        : new LongColumn(field, new long[0], size);
  }

  /** A column that the table lacks reads as missing throughout. */
  public TextColumn texts(Field field) {
    return columns.get(field.id()) instanceof TextColumn column
        ? column
        : new TextColumn(field, new int[0], List.of(), size);
  }

  /** The job's id as the log has it. */
  public String id(int row) {
    LongColumn numbers = longs(JobFields.NUMBER);
    return numbers.isMissing(row) ? texts(JobFields.ID).get(row) : Long.toString(numbers.get(row));
  }

  /** When each job joins the queue: when it became eligible, or else when it was submitted. */
  public LongColumn arrivals() {
    return either(JobFields.ELIGIBLE, JobFields.SUBMIT);
  }

  /** The cores that each job held by the log, or else those that it asked for. */
  public LongColumn recordedCores() {
    return either(JobFields.ALLOCATED, JobFields.CORES);
  }

  private LongColumn either(Field preferred, Field otherwise) {
    LongColumn first = longs(preferred);
    LongColumn second = longs(otherwise);
    return has(preferred)
        ? LongColumn.of(
            otherwise, size, row -> first.isMissing(row) ? second.get(row) : first.get(row))
        : second;
  }

  /** The earliest submission, or the clock's origin if there is none. */
  public long firstSubmit() {
    return submits().min().orElse(clock.origin());
  }

  /** The latest submission, or the clock's origin if there is none. */
  public long lastSubmit() {
    return submits().max().orElse(clock.origin());
  }

  private LongStream submits() {
    LongColumn submit = longs(JobFields.SUBMIT);
    return IntStream.range(0, size).filter(row -> !submit.isMissing(row)).mapToLong(submit::get);
  }

  /** When the time window opened, if jobs were carried into it. */
  public OptionalLong opening() {
    LongColumn carried = longs(JobFields.CARRIED);
    return IntStream.range(0, has(JobFields.CARRIED) ? size : 0)
        .filter(row -> !carried.isMissing(row))
        .mapToLong(carried::get)
        .min();
  }

  /**
   * From when the log has every job, if not from its first. Transforms move jobs, so the last to
   * come before that tells.
   */
  public OptionalLong coveredFrom() {
    LongColumn covered = longs(JobFields.COVERED);
    LongColumn submit = longs(JobFields.SUBMIT);
    return IntStream.range(0, has(JobFields.COVERED) ? size : 0)
        .filter(row -> !covered.isMissing(row))
        .reduce((a, b) -> submit.get(b) > submit.get(a) ? b : a)
        .stream()
        .mapToLong(covered::get)
        .findFirst();
  }

  /**
   * Reads a date, or a time after the first submission such as "30 d". An empty text gives {@code
   * open}.
   */
  public long instant(String text, long open) {
    if (text.isEmpty()) {
      return open;
    }
    return text.matches("(?i)day.*|.*[-/:].*") && !Durations.isClock(text)
        ? clock.parse(text)
        : firstSubmit() + Durations.parse(text);
  }

  public JobTable select(int[] rows) {
    return new JobTable(
        clock, rows.length, columns.values().stream().map(column -> column.select(rows)).toList());
  }

  /** With every instant of each job moved by that job's shift. */
  public JobTable shifted(IntToLongFunction shift) {
    List<Column> moved = new ArrayList<>();
    for (Column column : columns.values()) {
      LongColumn times = longs(column.field());
      IntToLongFunction later =
          row ->
              times.isMissing(row) ? LongColumn.MISSING : times.get(row) + shift.applyAsLong(row);
      moved.add(
          column.field().unit() == Unit.INSTANT
              ? LongColumn.of(column.field(), size, later)
              : column);
    }
    return new JobTable(clock, size, moved);
  }

  /** Adds the column, or replaces the one of the same id. The other columns are shared. */
  public JobTable with(Column column) {
    if (column.size() != size) {
      throw new IllegalArgumentException("The column has another length than the table");
    }
    return new JobTable(
        clock, size, Stream.concat(columns.values().stream(), Stream.of(column)).toList());
  }

  /** These jobs, then the other table's, on this table's clock. */
  public JobTable append(JobTable other) {
    var builder = new JobTableBuilder();
    builder.addAll(columns());
    builder.addAll(other.columns());
    return builder.build(clock);
  }

  /** With only some of its columns, which are shared. */
  public JobTable keeping(Collection<Field> fields) {
    return new JobTable(
        clock(),
        size(),
        columns().stream().filter(column -> fields.contains(column.field())).toList());
  }
}
