package org.schedwright.model.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.schedwright.model.Progress;

class TimeLeftTest {
  @Test
  void itSpeaksAfterTwoSecondsAndGoesByThePaceSoFar() {
    long[] nanos = {0};
    var left = new TimeLeft(() -> nanos[0]);
    left.following(Progress.NONE).report(0.25);
    assertThat(left.describe()).isEmpty();
    nanos[0] = 2_900_000_000L;
    assertThat(left.describe()).isEqualTo("25%, about 9 s left");
  }
}
