package org.schedwright.analysis.internal.filter;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.schedwright.model.table.LongColumn;

/** A set of job keys: a bit per row, for each log. */
final class JobSet {
  private final Map<Integer, BitSet> logs = new HashMap<>();
  private int lastLog;
  private BitSet last = new BitSet();

  JobSet() {
    logs.put(lastLog, last);
  }

  private BitSet rows(long key) {
    int log = (int) (key >> Integer.SIZE);
    if (log != lastLog) {
      lastLog = log;
      last = logs.computeIfAbsent(log, unseen -> new BitSet());
    }
    return last;
  }

  void add(long key) {
    if (key != LongColumn.MISSING) {
      rows(key).set((int) key);
    }
  }

  boolean contains(long key) {
    return key != LongColumn.MISSING && rows(key).get((int) key);
  }
}
