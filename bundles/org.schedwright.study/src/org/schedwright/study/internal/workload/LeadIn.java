package org.schedwright.study.internal.workload;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;

/**
 * Recognises an export that begins at a date, as with {@code sacct --starttime}. Of the jobs from
 * before that date it has only those that were still there, so it does not cover the time of its
 * first submissions.
 */
public final class LeadIn {
  /** How unlikely it must be that none of the first jobs ended any sooner. */
  private static final double CHANCE = 1e-6;

  private static final int FEWEST_JOBS = 200;
  private static final int FEWEST_EARLY = 5;

  private LeadIn() {}

  /** Marks the jobs from before the date, if there are any. */
  public static JobTable mark(JobTable jobs) {
    if (!jobs.has(JobFields.START) || jobs.size() < FEWEST_JOBS) {
      return jobs;
    }
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    LongColumn start = jobs.longs(JobFields.START);
    LongColumn run = jobs.longs(JobFields.RUN);
    int[] ran =
        Rows.where(
            Rows.all(jobs.size()),
            row -> !submit.isMissing(row) && !start.isMissing(row) && !run.isMissing(row));
    IntToLongFunction end = row -> start.get(row) + run.get(row);
    long firstEnd = Arrays.stream(ran).mapToLong(end).min().orElse(0);
    // People give round times.
    long opening = firstEnd - Math.floorMod(firstEnd, Durations.HOUR);
    int[] early = Rows.where(ran, row -> submit.get(row) < opening);
    if (early.length < FEWEST_EARLY
        || early.length > ran.length / 2
        || !isUnlikely(
            jobs, early, Rows.where(ran, row -> submit.get(row) >= opening), end, opening)) {
      return jobs;
    }
    return jobs.with(
        LongColumn.of(
            JobFields.COVERED,
            jobs.size(),
            row -> submit.number(row) < opening ? opening : LongColumn.MISSING));
  }

  /** By how long later jobs stay. One user's jobs of one hour are alike, and count once. */
  private static boolean isUnlikely(
      JobTable jobs, int[] early, int[] later, IntToLongFunction end, long opening) {
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    TextColumn users = jobs.texts(JobFields.USER);
    double[] stays = Rows.values(later, row -> end.applyAsLong(row) - submit.get(row));
    Arrays.sort(stays);
    Set<List<Long>> seen = new HashSet<>();
    double chance = 1;
    for (int row : early) {
      if (seen.add(List.of((long) users.code(row), submit.get(row) / Durations.HOUR))) {
        int shorter = -Arrays.binarySearch(stays, opening - submit.get(row) - 0.5) - 1;
        // No single job proves much, as a site may well begin with a few long ones.
        chance *= Math.max(0.1, 1 - (double) shorter / stays.length);
      }
    }
    return chance < CHANCE;
  }
}
