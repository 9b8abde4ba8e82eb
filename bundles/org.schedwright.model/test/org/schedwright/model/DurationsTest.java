package org.schedwright.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0 s",
    "4070, 4.1 s",
    "59600, 1 min",
    "247000, 4 min 7 s",
    "2546440, 42 min",
    "3599000, 1 h",
    "6837490, 1 h 54 min",
    "86399000, 1 d",
    "353949930, 4 d 2 h",
    "-90000, −1 min 30 s"
  })
  void readsInTwoUnitsAtMost(long millis, String text) {
    assertThat(Durations.format(millis)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "90, 90",
    "1h30m, 5400",
    "1 H 30 Min, 5400",
    "2 days 6 hours, 194400",
    "1.5h, 5400",
    "1w, 604800"
  })
  void parsesWhatPeopleType(String text, long seconds) {
    assertThat(Durations.parse(text)).isEqualTo(seconds * 1000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "soon", "1 month", "1h30", "-5 s", "1,5 h", "999999 w"})
  void refusesAnythingElse(String text) {
    assertThatThrownBy(() -> Durations.parse(text)).isInstanceOf(InputException.class);
  }

  @Property(seed = "1", tries = 200)
  void exactTextParsesBack(@ForAll int seed) {
    long millis = new Random(seed).nextLong(Durations.MAX);
    assertThat(Durations.parse(Durations.exact(millis))).isEqualTo(millis);
  }
}
