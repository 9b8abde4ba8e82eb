package org.schedwright.model.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StepFunctionTest {
  @Property(seed = "1", tries = 200)
  void agreesWithCountingEachInstant(@ForAll int seed) {
    var random = new Random(seed);
    int[] from = random.ints(12, 0, 40).toArray();
    int[] length = random.ints(12, 0, 15).toArray();
    int[] weight = random.ints(12, 1, 9).toArray();
    StepFunction level =
        StepFunction.of(
            IntStream.range(0, 12).toArray(),
            i -> from[i],
            i -> from[i] + length[i],
            i -> weight[i]);
    int begin = random.nextInt(50) - 5;
    int end = begin + 1 + random.nextInt(30);
    IntSummaryStatistics counted =
        IntStream.range(begin, end)
            .map(
                time ->
                    IntStream.range(0, 12)
                        .filter(i -> from[i] <= time && time < from[i] + length[i])
                        .map(i -> weight[i])
                        .sum())
            .summaryStatistics();
    assertThat(level.peak(begin, end)).isEqualTo(counted.getMax());
    assertThat(level.mean(begin, end)).isCloseTo(counted.getAverage(), within(1e-9));
  }
}
