package org.schedwright.policies.internal.priority;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.platform.AccountTree;

/** Ranks users by a depth-first walk of the account tree, the least served siblings first. */
final class FairTree {

  private final double[] levelShares;

  /** Each entry's children, in the order of the last walk, which is nearly that of the next. */
  private final int[][] children;

  private final boolean[] isUser;
  private final boolean[] ranksFirst;
  private final double[] standing;
  private final double[] factors;
  private final int users;

  private int unranked;
  private int rank;

  /** Holds while the tree does not grow. */
  FairTree(AccountTree tree) {

    levelShares = tree.levelShares();
    Map<Integer, List<Integer>> byParent =
        IntStream.range(1, tree.size()).boxed().collect(Collectors.groupingBy(tree::fairParent));
    children = new int[tree.size()][];
    isUser = new boolean[tree.size()];
    ranksFirst = new boolean[tree.size()];
    for (int entry = 0; entry < tree.size(); entry++) {
      children[entry] =
          byParent.getOrDefault(entry, List.of()).stream().mapToInt(child -> child).toArray();
      isUser[entry] = tree.get(entry).isUser();
      ranksFirst[entry] = isUser[entry] && tree.get(entry).sharesParent();
    }
    users = (int) IntStream.range(0, tree.size()).filter(entry -> isUser[entry]).count();
    standing = new double[tree.size()];
    factors = new double[tree.size()];
  }

  /** Each user's rank over the number of users. */
  double[] factors(double[] usage) {
    for (int parent = 0; parent < children.length; parent++) {
      for (int entry : children[parent]) {
        double served = usage[entry] == 0 ? 0 : usage[entry] / usage[parent];
        double own = levelShares[entry] == 0 ? 0 : levelShares[entry] / served;
        standing[entry] = ranksFirst[entry] ? Double.POSITIVE_INFINITY : own;
      }
      sort(children[parent]);
    }
    unranked = users;
    rank = users;
    walk(children[AccountTree.ROOT], false);
    return factors;
  }

  /** Tied accounts pool their children. The first of those ties with a user who tied with them. */
  private void walk(int[] siblings, boolean tiedWithLast) {
    for (int i = 0; i < siblings.length; ) {
      boolean tied = i == 0 ? tiedWithLast : standing[siblings[i]] == standing[siblings[i - 1]];
      int end = i + 1;
      if (isUser[siblings[i]]) {
        rank = tied ? rank : unranked;
        factors[siblings[i]] = (double) rank / users;
        unranked--;
      } else {
        while (end < siblings.length && standing[siblings[end]] == standing[siblings[i]]) {
          end++;
        }
        walk(end == i + 1 ? children[siblings[i]] : pooled(siblings, i, end), tied);
      }
      i = end;
    }
  }

  private int[] pooled(int[] accounts, int from, int to) {
    int[] pool =
        Arrays.stream(accounts, from, to)
            .flatMap(account -> Arrays.stream(children[account]))
            .toArray();
    sort(pool);
    return pool;
  }

  /** An insertion sort, by falling standing, with users before accounts among equals. */
  private void sort(int[] entries) {
    for (int i = 1; i < entries.length; i++) {
      int entry = entries[i];
      int at = i;
      for (; at > 0 && precedes(entry, entries[at - 1]); at--) {
        entries[at] = entries[at - 1];
      }
      entries[at] = entry;
    }
  }

  private boolean precedes(int entry, int other) {
    return standing[entry] > standing[other]
        || standing[entry] == standing[other] && isUser[entry] && !isUser[other];
  }
}
