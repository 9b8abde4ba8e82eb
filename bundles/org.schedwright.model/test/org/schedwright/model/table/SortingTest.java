package org.schedwright.model.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SortingTest {
  @Property(seed = "1", tries = 200)
  void agreesWithTheStableSortOfTheJdk(@ForAll long[] keys) {
    int[] rows = IntStream.range(0, keys.length).toArray();
    assertThat(Sorting.sorted(rows, row -> keys[row]))
        .containsExactly(
            Arrays.stream(rows)
                .boxed()
                .sorted(Comparator.comparingLong(row -> keys[row]))
                .mapToInt(row -> row)
                .toArray());
  }

  @Test
  void doubleKeysOrderAsTheDoublesDoWithNaNLast() {
    assertThat(
            DoubleStream.of(-1e9, -0.5, 0, 0.25, 7, Double.NaN).mapToLong(Sorting::key).toArray())
        .isSorted()
        .doesNotHaveDuplicates();
  }
}
