package org.schedwright.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Faults;
import org.schedwright.tests.Fixtures;

/** One job draws 1 kW for four hours that cost 100, 200, 400 and 800 EUR/MWh, which is 1.5 EUR. */
class SeriesFaultsTest {
  private static final String RUN = " --policy recorded --set platform.power.busy=1000";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "autumn, price=entsoe-autumn.csv, energyCost, 1.5, ''",
    "day, price=entsoe-sequences.csv, energyCost, 1.5, Sequence 1",
    "day, price=smard.csv zone=Europe/Berlin, energyCost, 1.5, Österreich",
    "day, price=smard.csv zone=Europe/Berlin priceColumn=österreich, energyCost, 3, ''",
    "day, carbon=two-intensities.csv, carbon, 0.02, Life cycle",
    "day, carbon=two-intensities.csv carbonColumn=lifecycle, carbon, 0.12, ''",
    "day, price=date-and-hour.csv, energyCost, 1.5, period 0 begins",
    "day, price=date-and-hour-ending.csv, energyCost, 1.5, period 1 begins",
    "day, price=start-and-end.csv priceUnit=MWh, energyCost, 1.5, ''",
    "early-june, price=early-june.csv, energyCost, 1.5, day-first"
  })
  void aSeriesAsItIsPublishedGivesTheRightSum(
      String log, String settings, String metric, double sum, String remark) throws IOException {
    Cli run =
        Faults.run(
            "series",
            "simulate "
                + log
                + ".sacct --json"
                + RUN
                + (" " + settings).replace(" ", " --set platform.power."));
    assertThat(Double.parseDouble(run.json().get("/scenarios/0/" + metric)))
        .isCloseTo(sum, within(1e-9));
    assertThat(run.out()).contains(remark);
  }

  @Test
  void timesThatEndTheirPeriodsAreMovedBack() throws IOException {
    Path ends =
        Fixtures.write(
            folder.resolve("ends.csv"),
            "Interval end (UTC),EUR/MWh\n2025-06-17 08:00,50\n2025-06-17 09:00,100\n2025-06-17 10:00,200\n2025-06-17 11:00,400\n2025-06-17 12:00,800\nTotal,1550\n");
    assertThat(
            Faults.figure(
                "series",
                "simulate day.sacct" + RUN,
                "energyCost",
                "--set",
                "platform.power.price=" + ends))
        .isCloseTo(1.5, within(1e-9));
  }

  /** The job runs from 01:00 summer time, which is the day's second hour. */
  @Test
  void theTwentyFiveHoursOfAnAutumnDayAreCountedThrough() throws IOException {
    Path hours =
        Fixtures.write(
            folder.resolve("hours.csv"),
            IntStream.rangeClosed(1, 25)
                .mapToObj(
                    hour ->
                        "26.10.2025;"
                            + hour
                            + ";"
                            + (hour >= 2 && hour <= 5 ? 100 << hour - 2 : 7)
                            + "\n")
                .collect(Collectors.joining("", "Datum (CET);Stunde;EUR/MWh\n", "")));
    assertThat(
            Faults.figure(
                "series",
                "simulate autumn.sacct" + RUN,
                "energyCost",
                "--set",
                "platform.power.price=" + hours))
        .isCloseTo(1.5, within(1e-9));
  }
}
