package org.schedwright.simulator;

import java.util.Optional;
import java.util.function.Supplier;
import org.schedwright.model.platform.Machine;

/** What a step can see of its site. */
public interface SiteView extends RunContext {
  @Override
  Jobs jobs();

  Machine machine();

  int cores();

  /**
   * The cores that no job holds. On nodes, only {@link #fits} tells whether a job can have them.
   */
  int freeCores();

  /** True if there is room for a waiting job now. */
  boolean fits(int job);

  /** The same, were some running jobs stopped, or else suspended. */
  boolean fitsWithout(int job, int[] victims, boolean suspended);

  /** The job's place among the machine's partitions, or -1 if it is in none. */
  int partition(int job);

  JobQueue queue();

  /** A live view. It is kept up only once a step has asked for it. */
  RunningJobs running();

  /** Empty for one pool of cores that never closes. */
  Optional<Nodes> nodes();

  /** A new plan, which must be reset before use. */
  Plan plan();

  /**
   * The same, but it takes every job to run to its time limit, so it holds whatever was predicted.
   */
  Plan planByLimits();

  /**
   * The one object of its kind in this run, which all steps and sites have in common. The maker is
   * for a run that has none yet.
   */
  <T> T shared(Class<T> kind, Supplier<T> maker);
}
