package org.schedwright.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.model.Entries;
import org.schedwright.study.Schedwright;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** What a study remembers of its figures comes out of {@code run}. */
class PublishingTest {
  @TempDir static Path out;

  @BeforeAll
  static void run(@TempDir Path folder) {
    OpenStudy study =
        OpenStudy.of(
            new Schedwright(Fixtures.PLUGINS)
                .newStudy(
                    Fixtures.write(
                        folder.resolve("log.swf"),
                        Fixtures.swf(
                            4,
                            Fixtures.job(0, 1000, 3),
                            Fixtures.job(100, 100, 4),
                            Fixtures.job(200, 200, 1)))));
    study.addScenario("fcfs").rename("50% & \\input{x}");
    study.addScenario("easy");
    Map.of("size", "one column", "dpi", "300", "grey", "true", "logY", "true")
        .forEach(
            (key, value) ->
                Entries.put(study.model().getExports(), "figure.queue-length." + key, value));
    study.save(folder.resolve("paper.study"));
    Cli run =
        Cli.run(
            "run",
            folder.resolve("paper.study"),
            "--out",
            out,
            "--repeats",
            3,
            "--formats",
            "png,pdf,csv,tex");
    assertThat(run.status()).as(run.err()).isZero();
  }

  @Test
  void aOneColumnFigureIs85MillimetresWideAndHasNoColour() throws IOException {
    BufferedImage image = ImageIO.read(out.resolve("charts/queue-length.png").toFile());
    assertThat((double) image.getWidth()).isCloseTo(85 / 25.4 * 300, within(3.0));
    assertThat(
            Arrays.stream(
                    image.getRGB(
                        0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
                .distinct())
        .allMatch(rgb -> (rgb & 255) == (rgb >> 16 & 255));
    try (var pdf = Loader.loadPDF(out.resolve("charts/queue-length.pdf").toFile())) {
      assertThat(pdf.getPage(0).getMediaBox().getWidth()).isCloseTo(85 / 25.4f * 72, within(1f));
    }
  }

  @Test
  void theComparisonKeepsItsIntervals() throws IOException {
    assertThat(Files.readAllLines(out.resolve("comparison.csv")).get(0))
        .contains(",meanWaitLow,meanWaitHigh,");
    assertThat(out.resolve("comparison.tex"))
        .content()
        .contains("50\\% \\& \\textbackslash{}input\\{x\\} & ", " $\\pm$ ", "Max wait");
  }

  /** Backfilling lowers the slowdown and the longest wait. */
  @Test
  void onlyAScenarioThatNoOtherBeatsIsABestTradeOff() throws IOException {
    assertThat(Files.readAllLines(out.resolve("charts/trade-offs.csv")))
        .filteredOn(line -> line.endsWith(",yes"))
        .singleElement()
        .asString()
        .contains("easy");
  }
}
