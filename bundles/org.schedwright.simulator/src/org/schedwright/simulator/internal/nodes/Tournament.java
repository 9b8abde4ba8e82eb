package org.schedwright.simulator.internal.nodes;

/** A time for each of some places, of which the earliest is found at once. */
final class Tournament {
  /** A tree: entry i is the lesser of 2i and 2i + 1, and the places' own times come last. */
  private long[] tree = new long[2];

  private int size;

  /** Copies the times. They can then be put until {@link #play}. */
  void load(long[] times) {
    size = times.length;
    tree = tree.length < 2 * size ? new long[2 * size] : tree;
    System.arraycopy(times, 0, tree, size, size);
  }

  void put(int place, long time) {
    tree[size + place] = time;
  }

  void play() {
    for (int i = size - 1; i > 0; i--) {
      tree[i] = Math.min(tree[2 * i], tree[2 * i + 1]);
    }
  }

  long earliest() {
    return tree[1];
  }

  /** A place that has the earliest time. */
  int winner() {
    int i = 1;
    while (i < size) {
      i = tree[2 * i] == tree[i] ? 2 * i : 2 * i + 1;
    }
    return i - size;
  }

  void set(int place, long time) {
    put(place, time);
    for (int i = (size + place) / 2; i > 0; i /= 2) {
      tree[i] = Math.min(tree[2 * i], tree[2 * i + 1]);
    }
  }
}
