package org.schedwright.simulator;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.JobState;

/**
 * A grid's broker, as its steps see it. Its clock has milliseconds, and a job that it sends reaches
 * the site's queue at the next whole second. Plug-ins do not implement it.
 */
public interface Broker extends RunContext {
  /** How an attempt at a site ended. */
  enum Ending {
    DONE,
    /** Before the user's program began. */
    SHALLOW_FAILURE,
    DEEP_FAILURE
  }

  /** Takes jobs from their submission to their end. */
  interface Dispatcher {
    void submitted(int job);

    /** After a failure it must send the job again, or abort it. */
    void returned(int job, int site, Ending ending);
  }

  @Override
  Jobs jobs();

  /** When the first job is submitted. */
  long opening();

  /** By their numbers, as last published. */
  List<GridSite> sites();

  /**
   * Without this, what is known of the sites is always current.
   *
   * @param countsOwn true if the broker adds the jobs that it has matched since
   */
  void publishEvery(long period, boolean countsOwn);

  /** Begins a named queue's stack. Each job goes to the first dispatcher whose test it passes. */
  Route open(IntPredicate takes, Function<Route, Dispatcher> dispatcher);

  /** The stack that was opened last. */
  Route route();

  /** Closes cores of a site to all but some users. Only while steps are being installed. */
  void reserve(int site, Closure reservation);

  void at(long time, Runnable action);

  JobState state(int job);

  /** Tells of each job once it is over. */
  void onOver(IntConsumer hook);

  /**
   * For the states before a site: waiting, which after a failure begins a new attempt, and failed.
   */
  void enter(int job, JobState state);

  /** The sites that are large enough for the job. */
  Candidates candidates(int job);

  /** Makes the job ready for a site. */
  void match(int job, int site);

  /**
   * Sends a ready job on, after its input data if the site lacks that.
   *
   * @param lasts the part of its run after which it fails; 1 if it does not
   */
  void send(int job, double lasts);

  /** Gives up a job that is not over, wherever it is. */
  void abort(int job, String reason);
}
