package org.schedwright.prediction.internal.accuracy;

/**
 * The bound that each job could have been given on its wait, in milliseconds, or NaN.
 *
 * @param target the part of the jobs that should start within theirs
 */
public record WaitBounds(double target, double[] bounds) {}
