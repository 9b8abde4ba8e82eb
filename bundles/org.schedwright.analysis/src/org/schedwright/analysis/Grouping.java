package org.schedwright.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** Sorts jobs into labelled classes. */
public record Grouping(String name, List<String> labels, Classifier classifier) {
  /** Gives each row of one scenario its class, or -1 for none. */
  @FunctionalInterface
  public interface Classifier {
    IntUnaryOperator on(FilteredResults results, int scenario);
  }

  private static final long[] DURATIONS = {
    Durations.MINUTE, 10 * Durations.MINUTE, Durations.HOUR, 6 * Durations.HOUR, Durations.DAY
  };
  private static final List<String> DURATION_LABELS =
      List.of("< 1 min", "1–10 min", "10–60 min", "1–6 h", "6–24 h", "≥ 1 d");
  private static final int MOST_SIZE_CLASSES = 8;

  public Field field() {
    return new Field(
        name.toLowerCase(Locale.ROOT).replace(' ', '-'), name, Unit.TEXT, "The class of jobs.");
  }

  public Pick pick(int group, String scenario, FilteredResults.Scope scope) {
    return new Pick(
        name + " " + labels.get(group),
        scenario,
        scope,
        (results, index) -> {
          IntUnaryOperator classes = classifier.on(results, index);
          return row -> classes.applyAsInt(row) == group;
        });
  }

  /** By powers of 2, or of 4 or more on a large machine. */
  public static Grouping bySize(FilteredResults results) {
    int widest =
        results.all().stream()
            .mapToInt(result -> Arrays.stream(result.attempts().cores()).max().orElse(1))
            .max()
            .orElse(1);
    int bits = ceilLog2(Math.max(1, widest));
    int step = Math.max(1, (bits + MOST_SIZE_CLASSES - 2) / (MOST_SIZE_CLASSES - 1));
    List<String> labels = new ArrayList<>(List.of("1"));
    for (long low = 1; low < widest; low <<= step) {
      long high = Math.min(widest, low << step);
      labels.add(low + 1 == high ? Long.toString(high) : low + 1 + "–" + high);
    }
    return new Grouping(
        "Cores",
        labels,
        (shown, scenario) -> {
          int[] cores = shown.get(scenario).attempts().cores();
          return row -> cores[row] < 1 ? -1 : (ceilLog2(cores[row]) + step - 1) / step;
        });
  }

  private static int ceilLog2(int value) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(value - 1);
  }

  /** By the workload's run time, so that a job is in the same class under every policy. */
  public static Grouping byRunTime() {
    return byDuration(
        "Run time",
        (results, scenario) -> {
          LongColumn run = results.get(scenario).jobs().longs(JobFields.RUN);
          Attempts attempts = results.get(scenario).attempts();
          return row -> run.number(attempts.job(row));
        });
  }

  /** By a duration of each row, which may be NaN. */
  public static Grouping byDuration(
      String name, BiFunction<FilteredResults, Integer, IntToDoubleFunction> durations) {
    return new Grouping(
        name,
        DURATION_LABELS,
        (results, scenario) -> {
          IntToDoubleFunction millis = durations.apply(results, scenario);
          return row ->
              Double.isNaN(millis.applyAsDouble(row))
                  ? -1
                  : durationClass((long) millis.applyAsDouble(row));
        });
  }

  private static int durationClass(long millis) {
    int at = Arrays.binarySearch(DURATIONS, millis);
    return at >= 0 ? at + 1 : -at - 1;
  }

  /** The given names of a text column. With {@code others}, a last class takes all other jobs. */
  public static Grouping byNames(Field field, List<String> names, boolean others) {
    List<String> labels =
        others ? Stream.concat(names.stream(), Stream.of("others")).toList() : names;
    Map<String, Integer> places = new HashMap<>();
    names.forEach(name -> places.put(name, places.size()));
    int rest = others ? names.size() : -1;
    return new Grouping(
        field.label(),
        labels,
        (results, scenario) -> {
          TextColumn column = results.get(scenario).jobs().texts(field);
          Attempts attempts = results.get(scenario).attempts();
          int[] classes =
              column.names().stream().mapToInt(name -> places.getOrDefault(name, rest)).toArray();
          return row ->
              column.isMissing(attempts.job(row)) ? rest : classes[column.code(attempts.job(row))];
        });
  }

  /** Every name that the lead scenario has in a text column. */
  public static Grouping byAllNames(FilteredResults results, Field field) {
    JobTable jobs = results.get(results.lead()).jobs();
    if (!jobs.has(field)) {
      throw new InputException("This log does not record a " + field.id() + " for its jobs.");
    }
    return byNames(field, jobs.texts(field).names(), false);
  }

  /** The names whose jobs in focus used the most core time, largest first. */
  public static Grouping byTopNames(
      FilteredResults results, Field field, int most, boolean others) {
    Grouping all = byAllNames(results, field);
    double[] usage =
        all.sums(
            results,
            results.lead(),
            FilteredResults.Scope.SUBMITTED,
            results.get(results.lead()).attempts()::coreHours);
    List<String> used =
        IntStream.range(0, usage.length)
            .filter(group -> usage[group] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(group -> -usage[group]))
            .map(all.labels::get)
            .toList();
    return byNames(field, used.subList(0, Math.min(most, used.size())), others);
  }

  /** The sum of a value in each class. */
  public double[] sums(
      FilteredResults results,
      int scenario,
      FilteredResults.Scope scope,
      IntToDoubleFunction value) {
    double[] sums = new double[labels.size()];
    IntUnaryOperator classes = classifier.on(results, scenario);
    for (int row : results.rows(scenario, scope)) {
      int group = classes.applyAsInt(row);
      if (group >= 0 && group < sums.length) {
        sums[group] += value.applyAsDouble(row);
      }
    }
    return sums;
  }
}
