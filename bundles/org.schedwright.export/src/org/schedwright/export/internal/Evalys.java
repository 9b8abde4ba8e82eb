package org.schedwright.export.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Outcome;
import org.schedwright.model.result.Placements;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;

/**
 * A schedule in the columns that evalys reads, as Batsim writes them. A resource is a node or, on a
 * pool, a core. Times are seconds from the first arrival.
 */
public final class Evalys {
  private Evalys() {}

  public static DataTable of(ScenarioResult result) {
    Attempts attempts = result.attempts();
    int[] rows = Sorting.sorted(result.index().started(), row -> attempts.start()[row]);
    List<BitSet> places =
        result
            .schedule()
            .attachment(Placements.class)
            .map(
                known ->
                    Arrays.stream(rows)
                        .mapToObj(
                            row -> {
                              var nodes = new BitSet();
                              Arrays.stream(known.nodesOf(row)).forEach(nodes::set);
                              return nodes;
                            })
                        .toList())
            .orElseGet(() -> lanes(attempts, rows));
    long origin = result.index().span().from();
    LongColumn limits = result.jobs().longs(JobFields.LIMIT);
    TableOf<Integer> table =
        TableOf.range(rows.length)
            .text(field("job_id", Unit.TEXT), i -> result.jobs().id(attempts.job(rows[i])))
            .text(field("workload_name", Unit.TEXT), i -> result.name());
    BiConsumer<String, IntToDoubleFunction> time =
        (key, millis) ->
            table.number(field(key, Unit.DURATION), i -> millis.applyAsDouble(rows[i]));
    time.accept("submission_time", row -> attempts.arrival()[row] - origin);
    time.accept("requested_time", row -> limits.number(attempts.job(row)));
    time.accept("starting_time", row -> attempts.start()[row] - origin);
    time.accept("execution_time", attempts::ran);
    time.accept("finish_time", row -> attempts.end()[row] - origin);
    time.accept("waiting_time", row -> attempts.start()[row] - attempts.arrival()[row]);
    time.accept("turnaround_time", row -> attempts.end()[row] - attempts.arrival()[row]);
    return table
        .number(
            field("stretch", Unit.NUMBER),
            i ->
                (double) (attempts.end()[rows[i]] - attempts.arrival()[rows[i]])
                    / Math.max(Durations.SECOND, attempts.ran(rows[i])))
        .number(
            field("success", Unit.COUNT),
            i -> attempts.fate()[rows[i]].outcome() == Outcome.COMPLETED ? 1 : 0)
        .number(
            field("requested_number_of_resources", Unit.COUNT), i -> places.get(i).cardinality())
        .text(field("allocated_resources", Unit.TEXT), i -> ranges(places.get(i)))
        .build("Schedule", LogClock.UNDATED);
  }

  private static Field field(String key, Unit unit) {
    return new Field(key, key, unit, "");
  }

  /** A pool does not say which cores a job had, so each gets the lowest that are free. */
  private static List<BitSet> lanes(Attempts attempts, int[] byStart) {
    List<BitSet> places = new ArrayList<>();
    var busy = new BitSet();
    var running =
        new PriorityQueue<Integer>(Comparator.comparingLong(i -> attempts.end()[byStart[i]]));
    for (int row : byStart) {
      while (!running.isEmpty()
          && attempts.end()[byStart[running.element()]] <= attempts.start()[row]) {
        busy.andNot(places.get(running.remove()));
      }
      var own = new BitSet();
      IntStream.iterate(busy.nextClearBit(0), core -> busy.nextClearBit(core + 1))
          .limit(attempts.cores()[row])
          .forEach(own::set);
      busy.or(own);
      running.add(places.size());
      places.add(own);
    }
    return places;
  }

  /** Such as "0-3 7". */
  private static String ranges(BitSet set) {
    var text = new StringJoiner(" ");
    for (int low = set.nextSetBit(0); low >= 0; low = set.nextSetBit(set.nextClearBit(low))) {
      text.add(low + (set.get(low + 1) ? "-" + (set.nextClearBit(low) - 1) : ""));
    }
    return text.toString();
  }
}
