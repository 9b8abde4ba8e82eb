package org.schedwright.prediction.internal.waits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BinomialBoundTest {
  @Test
  void theRanksAreThoseOfTheBinomialTable() {
    // 58 waits are too few, since 0.95^58 is just over 0.05.
    assertThat(IntStream.of(58, 59, 100, 1000).map(n -> BinomialBound.rank(n, 0.95, 0.95)))
        .containsExactly(59, 59, 99, 962);
  }
}
