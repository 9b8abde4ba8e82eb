package org.schedwright.simulator.internal.site;

import org.schedwright.model.Progress;
import org.schedwright.model.result.Schedule;

/** A simulation that is ready to play. */
public interface Run {
  /** Before it plays. */
  void showTo(Observer observer);

  void play(Progress progress);

  /** Once, after it has played to its end. */
  Schedule schedule();
}
