package org.schedwright.export.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;

/** What a log loses when it is written as SWF. */
public final class SwfLosses {
  private static final List<Field> NUMBERED =
      List.of(JobFields.USER, JobFields.GROUP, JobFields.EXECUTABLE);
  private static final List<Field> TIMES =
      List.of(
          JobFields.SUBMIT, JobFields.ELIGIBLE, JobFields.START, JobFields.RUN, JobFields.LIMIT);
  private static final Set<Field> CARRIED =
      Stream.of(
              NUMBERED,
              TIMES,
              List.of(
                  JobFields.NUMBER,
                  JobFields.ID,
                  JobFields.HELD,
                  JobFields.CORES,
                  JobFields.ALLOCATED,
                  JobFields.CPU_TIME,
                  JobFields.MEMORY,
                  JobFields.USED_MEMORY,
                  JobFields.STATE,
                  JobFields.QUEUE,
                  JobFields.PARTITION,
                  JobFields.PRECEDING,
                  JobFields.THINK_TIME,
                  JobFields.KEY,
                  JobFields.DUE,
                  JobFields.COVERED))
          .flatMap(List::stream)
          .collect(Collectors.toSet());

  private SwfLosses() {}

  /** A sentence per kind of loss. */
  public static List<String> of(JobTable jobs) {
    List<String> losses = new ArrayList<>();
    list(
            "SWF has no field for: ",
            jobs.columns().stream()
                .map(Column::field)
                .filter(field -> !CARRIED.contains(field))
                .map(Field::label))
        .ifPresent(losses::add);
    list(
            "SWF has numbers in place of names for: ",
            Stream.concat(Stream.of(JobFields.ID), NUMBERED.stream())
                .filter(field -> !SwfWriter.areNumbers(jobs.texts(field).names()))
                .map(Field::label))
        .ifPresent(losses::add);
    list(
            "SWF knows completed, failed and cancelled jobs only, and has \"failed\" or no state"
                + " for: ",
            jobs.texts(JobFields.STATE).names().stream()
                .filter(state -> !SwfWriter.STATUS.containsKey(state)))
        .ifPresent(losses::add);
    if (jobs.has(JobFields.ELIGIBLE)) {
      losses.add("SWF has no held time, so a held job is submitted when it became eligible.");
    }
    if (TIMES.stream()
        .map(jobs::longs)
        .anyMatch(
            times ->
                IntStream.range(0, times.size())
                    .anyMatch(
                        row -> !times.isMissing(row) && times.get(row) % Durations.SECOND != 0))) {
      losses.add("SWF has whole seconds only, so fractions are dropped.");
    }
    return losses;
  }

  private static Optional<String> list(String opening, Stream<String> items) {
    return items.reduce((a, b) -> a + ", " + b).map(text -> opening + text + ".");
  }
}
