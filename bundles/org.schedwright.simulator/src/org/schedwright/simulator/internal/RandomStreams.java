package org.schedwright.simulator.internal;

import java.util.stream.IntStream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;

/** One independent stream per purpose, so that one feature's draws never shift another's. */
public final class RandomStreams {
  private RandomStreams() {}

  /** The Mersenne Twister is fully specified, so the numbers are the same on every Java. */
  public static RandomGenerator of(long seed, String purpose) {
    return new MersenneTwister(
        IntStream.concat(IntStream.of((int) (seed >> 32), (int) seed), purpose.chars()).toArray());
  }
}
