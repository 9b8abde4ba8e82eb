package org.schedwright.traces;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjLongConsumer;
import org.schedwright.model.table.Field;

/**
 * One attempt of a job, as an importer finds it. Times are milliseconds and sizes are bytes. Any
 * number may be {@link Values#MISSING} or {@link Values#UNREADABLE}.
 */
public final class JobRecord {
  /** Empty if the log has none. With the cluster and the submit time, it identifies the job. */
  public String id = "";

  /** One of the states in {@link JobFields}, or empty. */
  public String state = "";

  public long submit = Values.MISSING;
  public long eligible = Values.MISSING;
  public long start = Values.MISSING;
  public long end = Values.MISSING;

  /** The time charged, which leaves out suspension. If missing, it is the end minus the start. */
  public long run = Values.MISSING;

  public long limit = Values.MISSING;

  /** The cores that it holds in a replay. */
  public long cores = Values.MISSING;

  /** The cores that it held by the log, if those were others. */
  public long allocatedCores = Values.MISSING;

  /** Requested, for the whole job. */
  public long memory = Values.MISSING;

  /** Used, by the whole job. */
  public long usedMemory = Values.MISSING;

  /** Used, by the whole job. */
  public long cpuTime = Values.MISSING;

  private final List<Field> fields = new ArrayList<>(12);
  private final List<Object> values = new ArrayList<>(12);

  /** Gives a further column its text. An empty one is missing. */
  public void put(Field field, String text) {
    if (!text.isEmpty()) {
      fields.add(field);
      values.add(text);
    }
  }

  /** Gives a further column its number. */
  public void put(Field field, long value) {
    if (value != Values.MISSING) {
      fields.add(field);
      values.add(value);
    }
  }

  /** Hands over what was {@link #put}, in that order. */
  public void forEachDetail(BiConsumer<Field, String> texts, ObjLongConsumer<Field> numbers) {
    for (int i = 0, size = fields.size(); i < size; i++) {
      if (values.get(i) instanceof Long number) {
        numbers.accept(fields.get(i), number);
      } else {
        texts.accept(fields.get(i), (String) values.get(i));
      }
    }
  }
}
