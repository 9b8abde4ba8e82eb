package org.schedwright.prediction.internal.cbr;

/**
 * A job, as a problem when it arrives and as a case once it has run. Times are milliseconds.
 *
 * @param values of the attributes that similarity goes by
 * @param limit 0 if it has none, as for {@code work}
 * @param site its code, or -1
 */
record Case(
    int job,
    float[] values,
    long arrival,
    double limit,
    double work,
    int site,
    long end,
    double run) {
  Case ended(long when, double runTime) {
    return new Case(job, values, arrival, limit, work, site, when, runTime);
  }
}
