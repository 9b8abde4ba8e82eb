package org.schedwright.sla;

import static org.assertj.core.api.Assertions.assertThat;
import static org.schedwright.tests.Fixtures.job;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Trial;

/** Customers who choose their class. */
class PricesTest {
  /** A job every 90 s that needs the only core for 100 s, so the queue grows. */
  private static long choosingGold(double valueOfTime, double price) {
    var trial = new Trial(1, IntStream.range(0, 400).mapToObj(i -> job(90L * i, 100, 1)).toList());
    return Arrays.stream(
            trial
                .preset("class-first")
                .contract(
                    "terms; valueOfTime=" + valueOfTime,
                    "gold; priority=1; price=" + price,
                    "rest; price=1")
                .agreements()
                .asked())
        .filter(asked -> asked == 0)
        .count();
  }

  @Test
  void demandFallsWithThePriceAndRisesWithTheValueOfTime() {
    assertThat(choosingGold(0.1, 0.5)).as("cheaper and quicker").isGreaterThan(300);
    assertThat(choosingGold(0.1, 2))
        .isGreaterThan(choosingGold(0.1, 20))
        .isLessThan(choosingGold(1, 2));
    assertThat(choosingGold(0.1, 1e9)).isZero();
  }

  @Test
  void nobodyPaysMoreWhereNobodyWaits() {
    assertThat(
            Trial.of(8, job(0, 100, 1), job(200, 100, 1), job(400, 100, 1))
                .preset("class-first")
                .contract(
                    "terms; valueOfTime=1000",
                    "gold; priority=1; price=2; share=100",
                    "rest; price=1")
                .agreements()
                .asked())
        .containsExactly(1, 1, 1);
  }

  @Test
  void aJobThatAClassClaimsMovesDownOrLeaves() {
    BiFunction<Double, Double, int[]> asked =
        (gold, rest) ->
            Trial.of(8, job(0, 100, 1), job(200, 100, 1))
                .preset("class-first")
                .contract(
                    "terms; valueOfTime=0.001; outsidePrice=3",
                    "gold; priority=1; rule=1; price=" + gold,
                    "rest; price=" + rest)
                .agreements()
                .asked();
    assertThat(asked.apply(1.0, 2.0)).containsExactly(0, 0);
    assertThat(asked.apply(2.0, 1.0)).containsExactly(1, 1);
    assertThat(asked.apply(9.0, 8.0)).containsOnly(Agreements.LEFT);
  }

  @Test
  void theExampleGetsPricesThatAreJudgedOnLaterJobs(@TempDir Path folder) {
    Path study = folder.resolve("contracts.study");
    Cli.run("example", "contracts", study);
    assertThat(Cli.run("ask", "prices", study, "--set", "workload.source.days=30").out())
        .contains("for premium, standard and best effort", "which the search did not see")
        .doesNotContain("at an end of those");
  }
}
