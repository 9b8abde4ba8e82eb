package org.schedwright.study.internal.engine;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.result.PluginResults;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.internal.nodes.RecordedNodes;

/** The schedule that a log records, in the form of a simulated one. */
public final class RecordedSchedule {
  private static final Fate NO_START = Fate.notReplayed("no recorded start");
  private static final Fate UNKNOWN = new Fate(Outcome.COMPLETED, "its state was not recorded");

  private RecordedSchedule() {}

  public static Schedule of(JobTable jobs, Machine machine) {
    LongColumn arrivals = jobs.arrivals();
    LongColumn starts = jobs.longs(JobFields.START);
    LongColumn runs = jobs.longs(JobFields.RUN);
    LongColumn held = jobs.recordedCores();
    TextColumn states = jobs.texts(JobFields.STATE);
    List<Fate> fates = states.names().stream().map(RecordedSchedule::fate).toList();
    int size = jobs.size();
    var attempts =
        new Attempts(
            new long[size],
            new long[size],
            new long[size],
            new int[size],
            new Fate[size],
            new BitSet(),
            new int[0],
            Map.of());
    for (int row = 0; row < size; row++) {
      boolean ran = !starts.isMissing(row) && !runs.isMissing(row) && !arrivals.isMissing(row);
      attempts.arrival()[row] =
          ran ? Math.min(arrivals.get(row), starts.get(row)) : arrivals.get(row);
      attempts.start()[row] = ran ? starts.get(row) : LongColumn.MISSING;
      attempts.end()[row] = ran ? starts.get(row) + runs.get(row) : LongColumn.MISSING;
      attempts.cores()[row] = (int) Math.max(0, held.get(row));
      Fate recorded = states.isMissing(row) ? UNKNOWN : fates.get(states.code(row));
      attempts.fate()[row] = ran ? recorded : NO_START;
    }
    return RecordedNodes.place(
        new Schedule(
            jobs, MachineUse.idle(machine), true, attempts, PluginResults.NONE, List.of()));
  }

  private static Fate fate(String state) {
    return switch (state) {
      case JobFields.COMPLETED -> Fate.COMPLETED;
      case JobFields.FAILED -> new Fate(Outcome.FAILED, "recorded as failed");
      case JobFields.RUNNING -> new Fate(Outcome.RUNNING, "still running when the log was written");
      default -> new Fate(Outcome.KILLED, "recorded as " + state);
    };
  }
}
