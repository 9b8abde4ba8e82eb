package org.schedwright.traces.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.traces.Log;

/** The real logs of the Parallel Workloads Archive, against the reference results. */
class ArchiveLogsTest {
  @ParameterizedTest
  @CsvSource({
    "KTH-SP2-1996-2.1-cln, 28476",
    "CTC-SP2-1996-3.1-cln, 77222",
    "SDSC-BLUE-2000-4.2-cln, 243306",
    "CEA-Curie-2011-2.1-cln, 312826",
    "RICC-2010-2, 447794",
    "LCG-2005-1, 188041",
    "LPC-EGEE-2004-1.2-cln, 234889",
    "LLNL-Thunder-2007-1, 128662",
    "METACENTRUM-2009-2, 103656",
    "NASA-iPSC-1993-3.1-cln, 18239",
    "Sandia-Ross-2001-1.1-cln, 57882",
    "DAS2-fs1-100jobs, 40"
  })
  void everyLogOpensWithAllItsRows(String name, int rows) {
    Log log = Fixtures.read(Fixtures.shared("traces/swf/" + name + ".swf.gz"));
    assertThat(log.jobs().size()).isEqualTo(rows);
    assertThat(log.coresGuessed()).isEqualTo(name.startsWith("METACENTRUM"));
    assertThat(Fixtures.problems(log))
        .doesNotContainKeys("bad-header", "not-a-number", "too-few-fields");
  }

  @TestFactory
  Stream<DynamicTest> everyReferenceScheduleMatchesExactly() throws IOException {
    return Files.readAllLines(Fixtures.shared("reference/schedules.csv")).stream()
        .skip(1)
        .map(line -> line.split(","))
        .map(
            row ->
                DynamicTest.dynamicTest(
                    String.join(" ", row),
                    () -> {
                      Map<String, String> json =
                          Cli.run(
                                  "simulate",
                                  Fixtures.shared("traces/swf/" + row[0]),
                                  "--policy",
                                  row[1],
                                  "--cores",
                                  row[2],
                                  "--json")
                              .json();
                      assertThat(json)
                          .containsEntry("/scenarios/0/jobs", row[3])
                          .containsEntry("/scenarios/0/totalWait", row[4]);
                      assertThat(Double.valueOf(json.get("/scenarios/0/meanBoundedSlowdown")))
                          .isCloseTo(Double.parseDouble(row[6]), within(1e-4));
                    }));
  }
}
