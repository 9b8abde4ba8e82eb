package org.schedwright.simulator.internal.machine;

import java.util.BitSet;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.result.WaitCause;
import org.schedwright.simulator.Plan;

/** What jobs run on: one pool of cores, or nodes. */
public interface Hardware {
  int freeCores();

  /** A small number that waiting jobs share only if they need the same of the machine. */
  int shape(int job);

  /** True if the job could start now. */
  boolean fits(int job);

  /** The same, were some running jobs stopped or suspended. */
  boolean fitsWithout(int job, int[] victims, boolean suspended);

  /** False while too many nodes are down or absent for the job, even on an idle machine. */
  boolean isWithinReach(int job);

  /** Gives a job that fits its room, and returns the speed at which it runs there. */
  double take(int job);

  /** A suspended job keeps its memory, and can go on only where it was. */
  void release(int job, boolean suspended);

  /** Forgets a job that has left the queue without starting. */
  void drop(int job);

  Plan plan(RunTimeAssumption assumption);

  /** Why a job that does not fit cannot start. */
  WaitCause obstacle(int job);

  /** The nodes that suit the job. A pool is one node. Nobody may change the set. */
  BitSet suitable(int job);

  MachineUse use();
}
