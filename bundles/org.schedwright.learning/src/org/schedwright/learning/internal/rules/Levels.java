package org.schedwright.learning.internal.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Sightings;
import org.schedwright.model.Durations;
import org.schedwright.model.table.Rows;

/**
 * For one kind of holder and measure: what each holder would have had with a job, when it started
 * and whenever it was kept from starting. A ceiling explains the waits above it, and is belied by
 * the starts above it.
 */
final class Levels {
  private static final int MOST_CANDIDATES = 40;

  /** A stretch of days under one ceiling. */
  record Epoch(int from, int to, int most) {}

  /**
   * @param gain the waiting that it explains, less what it would add, in milliseconds
   */
  record Fit(List<Epoch> epochs, double gain) {}

  private final History history;
  private final Sightings evidence;
  final int[] holders;

  /**
   * By row, and by place in the evidence. 0 where the holder had nothing else, so that no ceiling
   * applies.
   */
  private final int[] atStart;

  private final int[] whenKept;
  private final int days;

  Levels(History history, Sightings evidence, int[] holders, IntUnaryOperator amounts) {
    this.history = history;
    this.evidence = evidence;
    this.holders = holders;
    atStart = new int[holders.length];
    whenKept = new int[evidence.size()];
    days = day(history.span.to()) + 1;
    long[] held = new long[Arrays.stream(holders).max().orElse(0) + 2];
    IntUnaryOperator with =
        job ->
            holders[job] < 0 || held[holders[job] + 1] == 0 || amounts.applyAsInt(job) == 0
                ? 0
                : (int)
                    Math.min(Integer.MAX_VALUE, held[holders[job] + 1] + amounts.applyAsInt(job));
    int ended = 0;
    int kept = 0;
    for (int started = 0; started < history.byStart.length; ) {
      int job = history.byStart[started];
      int ending = history.byEnd[ended];
      if (kept < whenKept.length
          && evidence.times()[kept] < Math.min(history.start[job], history.end[ending])) {
        whenKept[kept] = with.applyAsInt(evidence.jobs()[kept++]);
      } else if (history.end[ending] <= history.start[job]) {
        held[holders[ending] + 1] -= amounts.applyAsInt(ending);
        ended++;
      } else {
        atStart[job] = with.applyAsInt(job);
        held[holders[job] + 1] += amounts.applyAsInt(job);
        started++;
      }
    }
  }

  int day(long time) {
    return (int) ((time - history.span.from()) / Durations.DAY);
  }

  long startOf(int day) {
    return history.span.from() + day * Durations.DAY;
  }

  /**
   * The best ceilings over time, by Viterbi's method.
   *
   * @param holder one, or -1 for the same ceiling on each
   * @param belied how much a start above the ceiling counts against it, per millisecond that the
   *     job ran
   * @param change what each change of the ceiling must gain
   */
  Fit fit(int holder, double belied, double change) {
    IntPredicate counts = job -> holder < 0 || holders[job] == holder;
    int[] starts = Rows.where(history.byStart, job -> atStart[job] > 0 && counts.test(job));
    int[] candidates = candidates(starts);
    // A start that is put off delays others in turn.
    double knockOn = Math.max(Durations.HOUR / 6.0, 2 * history.totalWait / history.byStart.length);
    double[][] gains = new double[days][candidates.length + 1];
    for (int job : starts) {
      gains[day(history.start[job])][below(candidates, atStart[job])] -=
          belied * (history.end[job] - history.start[job] + knockOn);
    }
    for (int i = 0; i < whenKept.length; i++) {
      if (counts.test(evidence.jobs()[i])) {
        gains[day(evidence.times()[i])][below(candidates, whenKept[i])] += evidence.weight();
      }
    }
    for (double[] day : gains) {
      // What lies above the k lowest candidates counts for each of them, and nothing counts for
      // having none.
      double above = 0;
      for (int k = candidates.length; k >= 0; k--) {
        double own = day[k];
        day[k] = above;
        above += own;
      }
    }
    return path(gains, candidates, change);
  }

  /** How some ceilings fared within their own days. */
  Occasions occasions(int holder, List<Epoch> epochs) {
    int[] most = new int[days];
    epochs.forEach(epoch -> Arrays.fill(most, epoch.from, epoch.to, epoch.most));
    IntPredicate counts = job -> holders[job] >= 0 && (holder < 0 || holders[job] == holder);
    var occasions = new Occasions(history);
    for (int job : Rows.where(history.byStart, counts)) {
      int ceiling = most[day(history.start[job])];
      occasions.started(ceiling > 0 && atStart[job] > ceiling, holders[job], history.start[job]);
    }
    for (int i : Rows.where(Rows.all(whenKept.length), one -> counts.test(evidence.jobs()[one]))) {
      int ceiling = most[day(evidence.times()[i])];
      occasions.waited(
          ceiling > 0 && whenKept[i] > ceiling,
          holders[evidence.jobs()[i]],
          evidence.times()[i],
          evidence.weight());
    }
    return occasions;
  }

  private static int below(int[] candidates, int level) {
    int at = Arrays.binarySearch(candidates, level);
    return at >= 0 ? at : -at - 1;
  }

  /** The highest level of all, and the commonest of the daily highest. */
  private int[] candidates(int[] starts) {
    int[] peaks = new int[days];
    Arrays.stream(starts)
        .forEach(
            job ->
                peaks[day(history.start[job])] =
                    Math.max(peaks[day(history.start[job])], atStart[job]));
    int[] sorted = Arrays.stream(peaks).filter(peak -> peak > 0).sorted().toArray();
    Stream<Integer> commonest =
        Arrays.stream(sorted)
            .boxed()
            .collect(Collectors.groupingBy(peak -> peak, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .sorted(Comparator.comparing(peak -> -peak.getValue()))
            .limit(MOST_CANDIDATES / 2)
            .map(Map.Entry::getKey);
    IntStream spread =
        IntStream.rangeClosed(1, sorted.length == 0 ? 0 : MOST_CANDIDATES / 2)
            .map(part -> sorted[(sorted.length - 1) * part / (MOST_CANDIDATES / 2)]);
    return IntStream.concat(
            IntStream.of(1), IntStream.concat(commonest.mapToInt(peak -> peak), spread))
        .distinct()
        .sorted()
        .toArray();
  }

  private Fit path(double[][] gains, int[] candidates, double change) {
    int none = candidates.length;
    double[] best = new double[none + 1];
    int[][] before = new int[days][none + 1];
    for (int day = 0; day < days; day++) {
      int top = top(best);
      double switched = best[top] - change;
      for (int k = 0; k <= none; k++) {
        before[day][k] = best[k] >= switched ? k : top;
        best[k] = Math.max(best[k], switched) + gains[day][k];
      }
    }
    List<Epoch> epochs = new ArrayList<>();
    for (int day = days - 1, state = top(best), to = days; day >= 0; state = before[day--][state]) {
      if (day == 0 || before[day][state] != state) {
        if (state != none) {
          epochs.add(0, new Epoch(day, to, candidates[state]));
        }
        to = day;
      }
    }
    return new Fit(epochs, best[top(best)]);
  }

  /** Of equals, the loosest. */
  private static int top(double[] values) {
    int top = values.length - 1;
    for (int k = top; k >= 0; k--) {
      top = values[k] > values[top] ? k : top;
    }
    return top;
  }

  boolean isLast(Epoch epoch) {
    return epoch.to == days;
  }

  /** The holders whose jobs were kept from starting most, while they had others running. */
  int[] mostKept(int most) {
    Map<Integer, Long> kept =
        IntStream.range(0, whenKept.length)
            .filter(i -> whenKept[i] > 0)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> holders[evidence.jobs()[i]], TreeMap::new, Collectors.counting()));
    return kept.entrySet().stream()
        .sorted(Comparator.comparing(holder -> -holder.getValue()))
        .limit(most)
        .mapToInt(Map.Entry::getKey)
        .toArray();
  }
}
