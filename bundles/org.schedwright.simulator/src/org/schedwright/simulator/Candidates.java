package org.schedwright.simulator;

import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/** The sites that a job may still go to. Match steps narrow them down. */
public final class Candidates {
  private final int[] sites;
  private int size;

  /** Takes the array over. Its numbers rise. */
  public Candidates(int[] sites) {
    this.sites = sites;
    size = sites.length;
  }

  public int size() {
    return size;
  }

  public int site(int place) {
    return sites[place];
  }

  public void keep(IntPredicate test) {
    int kept = 0;
    for (int place = 0; place < size; place++) {
      if (test.test(sites[place])) {
        sites[kept++] = sites[place];
      }
    }
    size = kept;
  }

  /** As {@link #keep}, unless that would leave none. */
  public void prefer(IntPredicate test) {
    int before = size;
    keep(test);
    size = size == 0 ? before : size;
  }

  /** Those of the highest rank. NaN ranks lowest. */
  public void keepBest(IntToDoubleFunction rank) {
    double best = Double.NEGATIVE_INFINITY;
    int kept = 0;
    for (int place = 0; place < size; place++) {
      double own = rank.applyAsDouble(sites[place]);
      if (own > best) {
        best = own;
        kept = 0;
      }
      if (own == best || Double.isNaN(own) && best == Double.NEGATIVE_INFINITY) {
        sites[kept++] = sites[place];
      }
    }
    size = kept;
  }

  public void keepOnly(int place) {
    sites[0] = sites[place];
    size = 1;
  }
}
