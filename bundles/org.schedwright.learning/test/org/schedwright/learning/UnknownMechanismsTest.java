package org.schedwright.learning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.study.Schedwright;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Fixtures;

/**
 * Asks what 25% more cores would do, on sites whose waits come from something that the learner has
 * no rule for.
 */
class UnknownMechanismsTest {
  /** The range was developed on seeds below this. */
  private static final int FIRST_SEED = Integer.getInteger("seed", 501);

  @TempDir Path folder;

  /** The aims: it holds the truth on 9 sites in 10, and is at most 45 points wide on average. */
  @Test
  void theRangeHoldsTheTruthAndStaysNarrow() throws IOException {
    int held = 0;
    double width = 0;
    int sites = 2 * Mechanism.values().length;
    for (int i = 0; i < sites; i++) {
      Mechanism mechanism = Mechanism.values()[i / 2];
      // Every other one has stops and limits too.
      var site =
          new HiddenSite(
              new Schedwright(Fixtures.PLUGINS),
              FIRST_SEED + i,
              i % 2 == 1,
              Optional.of(mechanism),
              folder);
      double truth = site.meanWait(320) / site.meanWait(HiddenSite.CORES);
      Asked answer = Asked.of("what-if", site.log, "platform.cores=320");
      ToDoubleFunction<String> ratio =
          key -> answer.figure("meanWait", key) / answer.figure("meanWait", "before");
      double low = ratio.applyAsDouble("low");
      double high = ratio.applyAsDouble("high");
      held += low <= truth && truth <= high ? 1 : 0;
      width += (high - low) / sites;
      System.out.printf(
          "%-17s truth %.2f, said %.2f (%.2f to %.2f)%n",
          mechanism, truth, ratio.applyAsDouble("after"), low, high);
    }
    System.out.printf(
        "The range held on %d of %d sites, and was %.0f points wide.%n", held, sites, 100 * width);
    assertThat(held).isGreaterThanOrEqualTo(9 * sites / 10);
    assertThat(width).isLessThanOrEqualTo(0.45);
  }

  /** Jobs that wait for an approval would wait as long on any machine. */
  @Test
  void waitingOfUnknownCauseIsNotBlamedOnNodes() throws IOException {
    var site =
        new HiddenSite(
            new Schedwright(Fixtures.PLUGINS),
            FIRST_SEED,
            false,
            Optional.of(Mechanism.APPROVAL),
            folder);

    assertThat(Asked.of("capacity", site.log, "wait=1min").headline())
        .endsWith("waiting that no known rule explains is in the way.");
  }
}
