package org.schedwright.forecast.internal.listing;

import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Field;
import org.schedwright.traces.Values;

/**
 * A job as squeue lists it. Times are milliseconds, and numbers may be missing.
 *
 * @param start of a running job; for a waiting one, Slurm's own estimate
 * @param texts those of the log's columns that it gives
 */
record Listed(
    String id,
    boolean running,
    long submit,
    long start,
    long used,
    long priority,
    String reason,
    Map<Field, Long> numbers,
    Map<Field, String> texts) {
  private static final Pattern TASKS = Pattern.compile("(\\d+)_\\[(.*?)(%\\d+)?]");
  private static final int MOST_TASKS = 1_000_000;

  /** The latest moment that it tells of. */
  long seen() {
    return running && Values.isKnown(start) ? start + Math.max(0, used) : submit;
  }

  /** Slurm holds a job by giving it priority 0. */
  String reasonOrHold() {
    return priority == 0 && reason.isEmpty() ? "JobHeld" : reason;
  }

  long eligible(long byLog) {
    return reason.equals("BeginTime") && Values.isKnown(start) ? start : byLog;
  }

  /** Waiting tasks of an array may share a row. */
  Stream<Listed> tasks() {
    Matcher array = TASKS.matcher(id);
    return !array.matches()
        ? Stream.of(this)
        : Stream.of(array.group(2).split(","))
            .flatMapToLong(this::range)
            .mapToObj(
                task ->
                    new Listed(
                        array.group(1) + "_" + task,
                        running,
                        submit,
                        start,
                        used,
                        priority,
                        reason,
                        numbers,
                        texts));
  }

  private LongStream range(String text) {
    long[] parts = Stream.of(text.split("[-:]")).mapToLong(Values::whole).toArray();
    long last = parts[Math.min(1, parts.length - 1)];
    if (Arrays.stream(parts).anyMatch(part -> part < 0) || last - parts[0] > MOST_TASKS) {
      throw new InputException("Cannot read the tasks of " + id + ". Run squeue with --array.");
    }
    return LongStream.iterate(
        parts[0],
        task -> task <= last,
        task -> task + (parts.length > 2 ? Math.max(1, parts[2]) : 1));
  }
}
