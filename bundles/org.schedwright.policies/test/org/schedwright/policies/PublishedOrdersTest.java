package org.schedwright.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.schedwright.tests.Fixtures.job;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;

/** The orders that papers compare against. */
class PublishedOrdersTest {
  /**
   * The machine is full until 1000 s, and no two of the others fit together. They are A, B and C.
   */
  private static Trial contest() {
    return Trial.of(8, job(0, 1000, 8), job(100, 900, 8), job(500, 100, 7), job(900, 120, 5));
  }

  /**
   * At 1000 s WFP3 gives 8, 875 and 2.9; UNICEF 0.33, 1.78 and 0.36; the areas are 7200, 700 and
   * 600. At 1100 s, A and C have 11 and 23 by WFP3, and 0.37 and 0.72 by UNICEF. The F family is
   * ruled by the submit time here.
   */
  @ParameterizedTest
  @CsvSource({
    "wfp3, 0 1220 1000 1100",
    "unicef, 0 1220 1000 1100",
    "saf, 0 1220 1120 1000",
    "f1, 0 1000 1900 2000",
    "f2, 0 1000 1900 2000",
    "f3, 0 1000 1900 2000",
    "f4, 0 1000 1900 2000"
  })
  void eachStartsTheJobThatItsFormulaPutsFirst(String preset, String starts) {
    assertThat(contest().preset(preset).starts())
        .containsExactly(Stream.of(starts.split(" ")).mapToLong(Long::parseLong).toArray());
  }

  @Test
  void theGuardPutsALongWaitFirst() {
    assertThat(contest().steps("formula; priority=-limit * cores; guard=900", "dispatch").starts())
        .containsExactly(0, 1000, 1900, 2000);
  }

  /** An independent script gives 54, 33 and 18. */
  @ParameterizedTest
  @CsvSource({"KTH-SP2-1996-2.1-cln, 54", "CTC-SP2-1996-3.1-cln, 33", "SDSC-BLUE-2000-4.2-cln, 18"})
  void wfp3GivesTheSlowdownsOfTheReference(String log, double slowdown) throws IOException {
    Map<String, String> json =
        Cli.run(
                "simulate",
                Fixtures.shared("traces/swf/" + log + ".swf.gz"),
                "--policy",
                "wfp3",
                "--json")
            .json();
    assertThat(Double.parseDouble(json.get("/scenarios/0/meanBoundedSlowdown")))
        .isCloseTo(slowdown, within(1.0));
  }
}
