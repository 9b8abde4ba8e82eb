package org.schedwright.prediction.internal.cbr;

import java.util.Arrays;
import org.apache.commons.math3.util.FastMath;
import org.schedwright.model.Durations;

/**
 * Turns a case's run time into an estimate for another job: by the amount of work or else the
 * request, and by the speed of the site.
 */
final class Adaptation {
  /** The part of a surprise that a site's pace takes on. */
  private static final double SITE_RATE = 0.02;

  /** As a logarithm. A crash must not make a site look fast. */
  private static final double GREATEST_SURPRISE = 0.3;

  /** A case that used this much of its limit would have used all of any other. */
  private static final double FULL = 0.98;

  private final double requestPower;

  /** How long each site takes over the same work, by its code plus one. */
  private final double[] paces;

  Adaptation(double requestPower, int sites) {
    this.requestPower = requestPower;
    paces = new double[sites + 1];
    Arrays.fill(paces, 1);
  }

  double reuse(Case entry, Case problem) {
    double run = entry.run() * paces[problem.site() + 1] / paces[entry.site() + 1];
    if (entry.work() > 0 && problem.work() > 0) {
      run *= problem.work() / entry.work();
    } else if (entry.limit() > 0 && problem.limit() > 0 && entry.limit() != problem.limit()) {
      double ratio = problem.limit() / entry.limit();
      run *=
          entry.run() >= FULL * entry.limit()
              ? ratio
              : FastMath.exp(requestPower * FastMath.log(ratio));
    }
    return Math.max(
        Durations.SECOND, Math.min(run, problem.limit() > 0 ? problem.limit() : Durations.MAX));
  }

  /** Only the cases from other sites tell of this one's speed. */
  void revise(Case ended, Neighbours basis) {
    double surprise = 0;
    for (int i = 0; ended.site() >= 0 && i < basis.cases().length; i++) {
      if (basis.cases()[i].site() != ended.site()) {
        surprise +=
            basis.shares()[i]
                * Math.max(
                    -GREATEST_SURPRISE,
                    Math.min(
                        GREATEST_SURPRISE,
                        FastMath.log(ended.run() / reuse(basis.cases()[i], ended))));
      }
    }
    paces[ended.site() + 1] *= FastMath.exp(SITE_RATE * surprise);
  }
}
