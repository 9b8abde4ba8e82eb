package org.schedwright.simulator;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;

/** What a real site knows of its jobs. Plug-ins do not implement it. */
public interface JobFacts {
  LogClock clock();

  /** As {@link JobTable#instant}. */
  long instant(String text, long open);

  /** The number of jobs so far. It grows when a step submits one. */
  int count();

  /** The job's id in the log, for messages. */
  String id(int job);

  /** When the job last joined the queue. */
  long arrival(int job);

  int cores(int job);

  /** The time limit that the user gave, or {@link LongColumn#MISSING}. */
  long requestedTime(int job);

  /**
   * How long the job ran.
   *
   * @throws IllegalStateException if it has not ended
   */
  long runTime(int job);

  /**
   * The code of each job's name in a text column, such as its user. Codes count from 0, and -1 is a
   * missing name.
   *
   * @throws IllegalArgumentException for a field that is known only in hindsight
   */
  IntUnaryOperator codes(Field field);

  /** The log's columns, but for those known only in hindsight. */
  List<Field> fields();

  /** The names behind {@link #codes}. */
  List<String> names(Field field);

  /**
   * Each job's value in a numeric column, NaN if missing. Hindsight is refused as in {@link
   * #codes}.
   */
  IntToDoubleFunction numbers(Field field);

  /** The same, with a value for where it is missing. */
  default IntToDoubleFunction numbers(Field field, double otherwise) {
    IntToDoubleFunction numbers = numbers(field);
    return job -> {
      double value = numbers.applyAsDouble(job);
      return Double.isNaN(value) ? otherwise : value;
    };
  }

  /** Each job's name in a text column, which is empty if missing. */
  default IntFunction<String> texts(Field field) {
    IntUnaryOperator codes = codes(field);
    List<String> names = names(field);
    return job -> codes.applyAsInt(job) < 0 ? "" : names.get(codes.applyAsInt(job));
  }
}
