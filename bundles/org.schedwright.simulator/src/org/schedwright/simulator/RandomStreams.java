package org.schedwright.simulator;

import java.util.stream.IntStream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;

/** One independent stream per purpose, so that one feature's draws never shift another's. */
public final class RandomStreams {
  private RandomStreams() {}

  /**
   * The Mersenne Twister is fully specified, so the numbers are the same on every Java.
   *
   * @param purpose it must hold no name that a user gave, or a disguised study draws other numbers
   */
  public static RandomGenerator of(long seed, String purpose) {
    return new MersenneTwister(
        IntStream.concat(IntStream.of((int) (seed >> 32), (int) seed), purpose.chars()).toArray());
  }

  /**
   * The draw at one place of a stream, from 0 up to 1, for when the order of draws must not matter.
   * It is SplitMix64.
   */
  public static double uniform(long stream, long place) {
    long bits = stream + place * 0x9E3779B97F4A7C15L;
    bits = (bits ^ bits >>> 30) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
    return ((bits ^ bits >>> 31) >>> 11) * 0x1p-53;
  }
}
