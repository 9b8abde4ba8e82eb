package org.schedwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** A job comes every two hours from 1 March, and has all four cores for one of them. */
class MonthlyRunTest {
  private static final int A_DAY = 12;

  @TempDir Path folder;
  private Path study;

  /** It waits for 10 min in March, and for 30 min from then on. */
  private static String row(int job, boolean ended) {
    Instant submit = Instant.parse("2025-03-01T00:00:00Z").plus(Duration.ofHours(2L * job));
    Instant start = submit.plusSeconds(job < 31 * A_DAY ? 600 : 1800);
    return String.join(
            "|",
            "" + (job + 1),
            "marigold" + job % 3,
            "" + submit,
            "" + start,
            ended ? "" + start.plusSeconds(3600) : "Unknown",
            ended ? "01:00:00" : "00:01:00",
            "02:00:00",
            "4",
            ended ? "COMPLETED\n" : "RUNNING\n")
        .replace("Z|", "|");
  }

  /** Its last job still runs. */
  private Path export(int fromDay, int toDay) {
    return Fixtures.write(
        folder.resolve(toDay + ".sacct"),
        IntStream.range(fromDay * A_DAY, toDay * A_DAY)
            .mapToObj(job -> row(job, job < toDay * A_DAY - 1))
            .collect(
                Collectors.joining(
                    "", "JobID|User|Submit|Start|End|Elapsed|Timelimit|AllocCPUS|State\n", "")));
  }

  @BeforeEach
  void saveTheFirstExport() {
    Study first = new Schedwright(Fixtures.PLUGINS).newStudy(export(0, 35));
    first.addScenario("recorded");
    study = folder.resolve("site.study");
    first.save(study);
  }

  @Test
  void aJobInBothExportsCountsOnceInItsLaterState() throws IOException {
    Path out = folder.resolve("out");
    Cli run =
        Cli.run(
            "run", study, "--append", export(20, 62), "--out", out, "--formats", "csv", "--json");
    assertThat(run.json()).containsEntry("/scenarios/0/jobs", "" + 62 * A_DAY);
    assertThat(Files.readAllLines(out.resolve("jobs/1-as-recorded.csv")))
        .filteredOn(line -> line.contains(",running,"))
        .hasSize(1);
    assertThat(Cli.run("run", study, "--out", out, "--formats", "csv", "--json").json())
        .containsEntry("/scenarios/0/jobs", "" + 62 * A_DAY);
  }

  @Test
  void theBriefIsOnePageOnTheChosenMonthAndNamesNoUser() throws IOException {
    Path out = folder.resolve("out");
    Cli run =
        Cli.run(
            "run",
            study,
            "--append",
            export(20, 62),
            "--period",
            "2025-04",
            "--out",
            out,
            "--formats",
            "pdf");
    assertThat(run.status()).as(run.err()).isZero();
    try (var pdf = Loader.loadPDF(out.resolve("brief.pdf").toFile())) {
      String text = new PDFTextStripper().getText(pdf).replaceAll("\\s+", " ");
      assertThat(pdf.getNumberOfPages()).isEqualTo(1);
      assertThat(text.split(" ")).hasSizeLessThanOrEqualTo(350);
      assertThat(text)
          .contains("was 50% full, and jobs waited 30 min on average, up from 10 min")
          .doesNotContain("marigold");
    }
    assertThat(out.resolve("brief.html")).content().doesNotContain("marigold");
  }

  @Test
  void aPeriodOutsideTheLogIsRefused() {
    assertThat(Cli.run("run", study, "--period", "2024-Q1", "--out", folder.resolve("out")).err())
        .contains("is outside the log");
  }

  @ParameterizedTest
  @ValueSource(strings = {"150000", "150,000", "150k", "€150,000", "0.15M"})
  void moneyIsReadAsPeopleWriteIt(String text) {
    assertThat(Setting.money("budget", "Budget", 0).parse(text)).isEqualTo(150_000);
  }
}
