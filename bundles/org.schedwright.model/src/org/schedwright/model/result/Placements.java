package org.schedwright.model.result;

import java.util.Arrays;

/**
 * The nodes of each attempt, numbered from 0, group by group. Nobody may change the arrays.
 *
 * @param first by row, where its nodes begin
 * @param counts by row; 0 if it did not run, or it is not known where
 * @param cores what it held on each node
 */
public record Placements(int[] first, int[] counts, int[] nodes, int[] cores)
    implements Attachment {
  public int[] nodesOf(int row) {
    return Arrays.copyOfRange(nodes, first[row], first[row] + counts[row]);
  }
}
