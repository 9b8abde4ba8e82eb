package org.schedwright.simulator;

import java.util.List;
import org.schedwright.model.contract.ServiceClass;

/**
 * The classes of service in force, numbered from 0. A job of a contract that is only watched has
 * none. Steps do not implement it.
 */
public interface Contracts {
  List<ServiceClass> classes();

  /** The job's class, or {@link ServiceClass#NONE}. */
  int classOf(int job);

  /** That of its class, or 0. */
  int priority(int job);

  /**
   * When a job with a class first arrived, in a grid at the broker. Its objectives count from then.
   */
  long promisedFrom(int job);

  /** Moves a job that is being admitted to another class, or to none. */
  void grant(int job, int serviceClass);

  /** Notes that a job is rejected under the terms of its class, so that no penalty is due. */
  void refuse(int job);
}
