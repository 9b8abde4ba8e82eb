package org.schedwright.grid.internal.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class MatchmakingTest {
  @Test
  void fuzzyRankIsNearlyUniformAmongTheSitesAboveTheMean() {
    // The mean is −220, so the weights are atan(220), atan(160) and atan(−380), each plus π/2.
    assertThat(Matchmaking.chances(new double[] {0, -60, -600}, 1))
        .containsExactly(new double[] {0.4999, 0.4997, 0.0004}, within(0.00005));
  }
}
