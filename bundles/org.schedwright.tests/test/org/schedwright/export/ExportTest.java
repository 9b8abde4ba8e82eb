package org.schedwright.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Viewport;
import org.schedwright.charts.internal.standard.GanttChart;
import org.schedwright.export.internal.SwfWriter;
import org.schedwright.model.Entries;
import org.schedwright.model.LogClock;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.edit.Sites;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.tests.ChartChecks;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.traces.internal.SiteReader;

class ExportTest {
  private static final String FORMULA = "=SUM(A1:A9)";
  private static final Field NAME = new Field("name", "Name", Unit.TEXT, "");
  private static final DataTable TABLE =
      new DataTable(
          "Table",
          new LogClock(ZoneId.of("Europe/Paris"), 1_000_000, true),
          List.of(
              TextColumn.of(NAME, List.of(FORMULA, "<b>, \"x\"")),
              DoubleColumn.of(JobColumns.WAIT, new double[] {-1500, Double.NaN}),
              LongColumn.of(JobColumns.START, new long[] {1_060_000, LongColumn.MISSING})));

  @TempDir Path folder;

  private Path written(String name) {
    TableFormat.write(TABLE, folder.resolve(name));
    return folder.resolve(name);
  }

  @Test
  void csvHasSecondsEmptyCellsAndNoFormula() {
    assertThat(written("t.csv"))
        .hasContent(
            "name,wait,start,startDate\n"
                + "'=SUM(A1:A9),-1.5,60,1970-01-01T01:17:40+01:00\n"
                + "\"<b>, \"\"x\"\"\",,,");
  }

  @Test
  void jsonHasTheTextAsItIsAndNulls() throws IOException {
    assertThat(Cli.values(Files.readString(written("t.json"))))
        .containsEntry("/0/name", FORMULA)
        .containsEntry("/0/wait", "-1.5")
        .containsEntry("/1/wait", "null");
  }

  @Test
  void xlsxHoldsAFormulaLikeNameAsText() throws IOException {
    try (var zip = new ZipFile(written("t.xlsx").toFile())) {
      assertThat(zip.getInputStream(zip.getEntry("xl/sharedStrings.xml")))
          .asString(StandardCharsets.UTF_8)
          .contains(FORMULA, "&lt;b&gt;");
      assertThat(zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")))
          .asString(StandardCharsets.UTF_8)
          .contains("<v>-1.5</v>")
          .doesNotContain("<f>");
    }
  }

  @Test
  void everyChartDrawsOverItsDataAndAnswersThePointer() {
    Path recording = Fixtures.ROOT.resolve("bundles/org.schedwright.tests/fixtures/slurm");
    Study study = Fixtures.study(recording.resolve("shared-1.sacct"));
    Sites.apply(
        new SiteReader(Fixtures.PLUGINS)
            .read(List.of(recording.resolve("shared.slurm.conf")), List.of()),
        study.getPlatforms().get(0),
        "slurm");
    Entries.put(Fixtures.scenario(study, "conservative").getOverrides(), "policy.predictor", "cbr");
    Entries.put(
        Fixtures.scenario(study, "conservative").getOverrides(), "waitBound.quantile", "0.5");
    Fixtures.addContract(study);
    Scenario lead = Fixtures.scenario(study, "conservative");
    lead.getPolicy().getSteps().add(0, Entries.use(PluginConfig.of("admit")));
    Map.of("share", "50", "budget", "1000", "percentile.wait", "1")
        .forEach(
            (key, value) ->
                Entries.put(lead.getOverrides(), "contract.offer.premium." + key, value));
    Studies.addScenario(Fixtures.PLUGINS, study, "glite");
    // The features with these views test their own.
    ChartChecks.drawAndAnswerThePointer(
        FilteredResults.of(Fixtures.runAll(study), 0).ledBy(3),
        view -> !view.matches("Rules|Energy|Forecast"));
  }

  @Test
  void svgAndPdfAreVectorsEvenForADenseSchedule() throws Exception {
    Study study = Fixtures.example("capacity");
    study.getScenarios().get(0).setName("<b>&");
    Figure figure =
        new GanttChart()
            .draw(
                new Viewport(
                    FilteredResults.of(Fixtures.runAll(study), 0),
                    FigureFormat.WIDTH,
                    FigureFormat.HEIGHT,
                    OptionalLong.empty()));
    FigureFormat.write(figure, folder.resolve("c.svg"));
    FigureFormat.write(figure, folder.resolve("c.pdf"));
    assertThat(folder.resolve("c.svg")).content(StandardCharsets.UTF_8).doesNotContain("DOCTYPE");
    var svg =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("c.svg").toFile());
    assertThat(svg.getDocumentElement().getTextContent()).contains("<b>& (512 cores)");
    assertThat(svg.getElementsByTagName("image").getLength()).isZero();
    assertThat(Files.readString(folder.resolve("c.pdf"), StandardCharsets.ISO_8859_1))
        .doesNotContain("/Subtype /Image");
    try (var pdf = Loader.loadPDF(folder.resolve("c.pdf").toFile())) {
      BufferedImage page = new PDFRenderer(pdf).renderImage(0);
      assertThat(
              IntStream.range(100, 700)
                  .filter(x -> page.getRGB(x, 330) != Color.WHITE.getRGB())
                  .count())
          .isGreaterThan(300);
    }
  }

  @Test
  void aScheduleWrittenAsSwfRecordsItsWaitsAndAWorkloadReplaysToThem() {
    ScenarioResult result =
        Fixtures.run(Fixtures.scenario(Fixtures.example("backfilling"), "easy"), Map.of());
    SwfWriter.writeSchedule(result, folder.resolve("schedule.swf"));
    SwfWriter.writeWorkload(result.jobs(), 256, folder.resolve("workload.swf"));
    assertThat(
            Fixtures.run(
                    Fixtures.scenario(
                        Fixtures.study(folder.resolve("schedule.swf")), "as recorded"),
                    Map.of())
                .attempts()
                .start())
        .isEqualTo(result.attempts().start());
    assertThat(
            Fixtures.run(
                    Fixtures.scenario(Fixtures.study(folder.resolve("workload.swf")), "easy"),
                    Map.of())
                .attempts()
                .start())
        .isEqualTo(result.attempts().start());
  }

  /** The report's text, with its charts decoded. */
  private String report(boolean disguised) throws IOException {
    String log =
        "; Installation: Secret Lab\n; Queue: 1 hush\n"
            + Fixtures.swf(2, Fixtures.job(0, 100, 2), Fixtures.job(1, 100, 2));
    Study study = Fixtures.study(Fixtures.write(folder.resolve("private.swf"), log));
    Fixtures.scenario(study, "easy").setName("<script>x</script>");
    Entries.put(Fixtures.scenario(study, "fcfs").getOverrides(), "workload.filter.queue", "hush");

    StudyFiles.write(study, folder.resolve("a.study"));
    List<Object> command =
        new ArrayList<>(
            List.of("run", folder.resolve("a.study"), "--out", folder, "--formats", "svg,csv"));
    command.addAll(disguised ? List.of("--anonymise") : List.of());
    assertThat(Cli.run(command.toArray()).status()).isZero();
    String html = Files.readString(folder.resolve("report.html"));
    assertThat(html)
        .doesNotContain("<script", "src=\"http", "href=\"http")
        .contains(
            disguised ? "&lt;name-" : "&lt;script&gt;x",
            "Inputs",
            "Settings",
            "Caveats",
            "Comparison",
            "Platform, Cores",
            "class=\"caption\"");
    return Pattern.compile("base64,([^\"]*)")
        .matcher(html)
        .replaceAll(
            image ->
                Matcher.quoteReplacement(
                    new String(
                        Base64.getDecoder().decode(image.group(1)), StandardCharsets.UTF_8)));
  }

  @Test
  void theReportIsSelfContainedAndDisguisesNamesOnRequest() throws IOException {
    assertThat(report(false)).contains("Secret Lab", "private.swf", ">hush</text");
    assertThat(report(true)).doesNotContain("Secret", "private", "hush").contains(">queue-1</text");
  }
}
