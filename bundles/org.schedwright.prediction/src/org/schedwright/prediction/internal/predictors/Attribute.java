package org.schedwright.prediction.internal.predictors;

import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.JobFacts;

/**
 * A job attribute as a number that can be compared: the code of a name, or else the amount. -1 is
 * missing.
 */
public record Attribute(Field field, IntToDoubleFunction value) {
  public static final double MISSING = -1;

  public static Attribute of(JobFacts jobs, Field field) {
    if (field.equals(JobFields.LIMIT)) {
      return new Attribute(field, job -> Math.max(MISSING, jobs.requestedTime(job)));
    }
    if (field.equals(JobFields.CORES)) {
      return new Attribute(field, jobs::cores);
    }
    return new Attribute(
        field,
        field.unit() == Unit.TEXT ? jobs.codes(field)::applyAsInt : jobs.numbers(field, MISSING));
  }

  /** By its id or its heading in the log. Empty for a usual attribute that this log lacks. */
  public static Optional<Attribute> named(JobFacts jobs, String name) {
    Predicate<Field> matches =
        field -> field.id().equalsIgnoreCase(name) || field.label().equalsIgnoreCase(name);
    Optional<Field> found = jobs.fields().stream().filter(matches).findFirst();
    if (found.isEmpty()
        && Stream.of(
                JobFields.USER,
                JobFields.GROUP,
                JobFields.ACCOUNT,
                JobFields.EXECUTABLE,
                JobFields.NAME,
                JobFields.QUEUE,
                JobFields.PARTITION,
                JobFields.SITE,
                JobFields.LIMIT)
            .noneMatch(matches)) {
      throw new InputException(
          "The predictor names \""
              + name
              + "\", which is not known of a job when it arrives. This log has: "
              + jobs.fields().stream().map(Field::id).collect(Collectors.joining(", "))
              + ".");
    }
    return found.map(field -> of(jobs, field));
  }

  public boolean isAmount() {
    return field.unit() != Unit.TEXT
        && field.unit() != Unit.IDENTIFIER
        && field.unit() != Unit.FLAG;
  }

  public double of(int job) {
    return value.applyAsDouble(job);
  }
}
