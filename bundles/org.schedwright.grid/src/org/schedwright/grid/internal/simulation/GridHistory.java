package org.schedwright.grid.internal.simulation;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.result.Attachment;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.ColumnBuilder;

/** Every change of state of a grid's jobs. Those of one job are in order of time. */
public final class GridHistory implements Attachment {
  /**
   * A site as it was simulated.
   *
   * @param cores 0 if unknown
   * @param trueSpeed for the mean job, under the site's mean background load
   */
  public record Site(String name, int cores, double speed, double trueSpeed) {}

  public static final int NO_SITE = -1;

  private static final JobState[] STATES = JobState.values();

  private List<Site> sites = List.of();
  private int[] jobs = {};
  private long[] times = {};
  private byte[] states = {};
  private short[] places = {};
  private int size;

  /** Only while it is being made. */
  public void add(int job, JobState state, long time, int site) {
    if (size == jobs.length) {
      resize(ColumnBuilder.capacity(size));
    }
    jobs[size] = job;
    times[size] = time;
    states[size] = (byte) state.ordinal();
    places[size++] = (short) site;
  }

  private void resize(int length) {
    jobs = Arrays.copyOf(jobs, length);
    times = Arrays.copyOf(times, length);
    states = Arrays.copyOf(states, length);
    places = Arrays.copyOf(places, length);
  }

  /** The same changes, at these sites. It shares the arrays, so nothing may be added afterwards. */
  public GridHistory at(List<Site> named) {
    var copy = new GridHistory();
    copy.sites = List.copyOf(named);
    copy.jobs = jobs;
    copy.times = times;
    copy.states = states;
    copy.places = places;
    copy.size = size;
    return copy;
  }

  /** Empty unless the scenario is on a grid, or is the record of one. */
  public static Optional<GridHistory> of(Schedule schedule) {
    return schedule.attachment(GridHistory.class);
  }

  public List<Site> sites() {
    return sites;
  }

  public int size() {
    return size;
  }

  public int job(int change) {
    return jobs[change];
  }

  public long time(int change) {
    return times[change];
  }

  public JobState state(int change) {
    return STATES[states[change]];
  }

  /** A place in {@link #sites}, or {@link #NO_SITE}. */
  public int site(int change) {
    return places[change];
  }
}
