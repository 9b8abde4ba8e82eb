package org.schedwright.energy.internal.steps;

import java.util.List;
import org.schedwright.model.result.Attachment;

/**
 * When nodes were powered down.
 *
 * @param unbooted how many jobs the policy put on a node that was down, so that they did not wait
 *     for it
 */
public record Naps(List<Nap> naps, int unbooted) implements Attachment {
  public static final Naps NONE = new Naps(List.of(), 0);

  /**
   * Some nodes of one group, or cores of a pool.
   *
   * @param to when they began to boot, or the end of time
   * @param boot how long that took
   */
  public record Nap(int group, int count, long from, long to, long boot) {}
}
