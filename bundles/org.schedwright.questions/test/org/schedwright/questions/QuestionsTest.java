package org.schedwright.questions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.schedwright.tests.Fixtures.job;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.charts.internal.drawing.Picture;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Fate;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Example;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** Answers on cases that can be worked out by hand, and on the shared site. */
class QuestionsTest {
  @TempDir Path folder;

  private Path log(String name, int cores, Fixtures.Job... jobs) {
    return Fixtures.write(folder.resolve(name), Fixtures.swf(cores, jobs));
  }

  /** Two jobs of an hour on all of four cores: the second waits an hour. */
  private Path twoJobs() {
    return log("two.swf", 4, job(0, 3600, 4), new Fixtures.Job(0, 3600, 4, 3600, 2));
  }

  private static Map<String, String> ask(String question, Path file, String... inputs)
      throws IOException {
    return Cli.run(
            Stream.concat(
                    Stream.of("ask", question, file, "--json"),
                    Stream.of(inputs).flatMap(input -> Stream.of("--set", input)))
                .toArray())
        .json();
  }

  private static String statement(String question, Path file, String... inputs) throws IOException {
    return ask(question, file, inputs).get("/answers/0/statement");
  }

  @Test
  void theBudgetBuysTheCheapestOfTheBestMixes() throws IOException {
    // A quarter of the budget buys 2 cores, which help nobody. Half buys the 4 that end all
    // waiting.
    assertThat(statement("buy", twoJobs(), "budget=800", "types=core: 100"))
        .contains("the best for these is 4 cores for €400", "from 30 min to 0 s");
  }

  @Test
  void aNewTypeOfNodeJoinsThePartitionsOfItsLike() throws IOException {
    Path conf =
        Fixtures.write(
            folder.resolve("slurm.conf"),
            "NodeName=n1 CPUs=4\nPartitionName=all Nodes=n1 Default=YES\n");
    assertThat(
            Cli.run(
                    "ask",
                    "buy",
                    twoJobs(),
                    "--slurm",
                    conf,
                    "--set",
                    "budget=10",
                    "--set",
                    "types=fast like n speed=2: 10")
                .out())
        .contains("1 fast node for €10", "30 min → 0 s");
  }

  @ParameterizedTest
  @ValueSource(strings = {"core", "core: 1,5", "core: 0", "gpu: 5", "core: 1; core: 2"})
  void pricesThatCannotBeReadAreRefused(String types) {
    Cli run = Cli.run("ask", "buy", twoJobs(), "--set", "types=" + types);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).containsIgnoringCase("node type");
  }

  @Test
  void capacityIsTheLeastThatKeepsThePromise() throws IOException {
    assertThat(statement("capacity", twoJobs(), "wait=10min")).contains("takes 8 cores");
  }

  @Test
  void aLongJobBecomesAChainThatPaysForEachRestart() {
    Study study =
        new Schedwright(Fixtures.PLUGINS)
            .newStudy(log("long.swf", 4, job(0, 250, 1, 300), job(0, 80, 1, 300)));
    Attempts attempts =
        study
            .addScenario("easy")
            .set("workload.adapt.limit", "100")
            .set("workload.adapt.restart", "10")
            .run()
            .attempts();
    // 100 s of work, then 10 + 90, then 10 + 60. The short job only asks for less.
    assertThat(Fixtures.seconds(attempts.start())).containsExactly(0, 100, 200, 0);
    assertThat(Fixtures.seconds(attempts.end())).containsExactly(100, 200, 270, 80);
    assertThat(attempts.fate()).containsOnly(Fate.COMPLETED);
  }

  @Test
  void aShorterLimitDropsNothing() throws IOException {
    assertThat(
            statement(
                "time-limit",
                log("long.swf", 4, job(0, 250, 1, 300), job(0, 80, 1, 300)),
                "limit=100",
                "restart=10"))
        .contains(
            "1 job can simply ask for less time",
            "1 must be split into a chain. A split job ends 20 s later")
        .doesNotContain("rejected or killed");
  }

  @Test
  void maintenanceIsCheapestWhereNothingMustDrain() throws IOException {
    Map<String, String> answer =
        ask(
            "maintenance",
            log("gap.swf", 2, job(0, 7200, 2), job(36_000, 7200, 2)),
            "dates=1h, 5h",
            "length=1h");
    // A stop at 1 h keeps the first job back until 2 h, by when it would have done 4 core-hours.
    assertThat(answer)
        .containsEntry("/answers/0/tables/0/rows/0/lostCoreHours", "4")
        .containsEntry("/answers/0/tables/0/rows/0/extraWait", "7200")
        .containsEntry("/answers/0/tables/0/rows/1/extraWait", "0");
    assertThat(answer.get("/answers/0/statement")).contains("05:00:00 loses 0 core-hours");
  }

  @Test
  void aDateThatRejectsJobsIsNotTheBest() throws IOException {
    Study study =
        new Schedwright()
            .newStudy(
                log(
                    "three.swf",
                    1,
                    job(0, 7200, 1),
                    job(9000, 3600, 1),
                    job(36_000, 14_400, 1),
                    job(72_000, 21_600, 1)));
    study.addPart(
        new PartConfig("1", PluginConfig.of("user").with("account", "a").with("submitted", "1")));
    study.addScenario("easy").addStep("site-limits");
    Path file = folder.resolve("three.study");
    study.save(file);
    // The stops keep a job back for 2, 4 and 6 h. After the first, the second job finds its user's
    // one place taken.
    Map<String, String> answer = ask("maintenance", file, "dates=1h, 13h, 25h", "length=1h");
    assertThat(answer)
        .containsEntry("/answers/0/tables/0/rows/0/dropped", "1")
        .containsEntry("/answers/0/tables/0/rows/1/extraWait", "14400");
    assertThat(answer.get("/answers/0/statement"))
        .containsPattern("the best date for these is [^:]*13:00:00")
        .contains("1 other date is passed over for rejecting or killing more work");
  }

  @Test
  void aStudyKeepsItsQuestionAndRedoesItOnAnotherLog() throws IOException {
    Path study = folder.resolve("a.study");
    assertThat(
            Cli.run("ask", "capacity", twoJobs(), "--set", "wait=10min", "--save", study).status())
        .isZero();
    Path next = log("next.swf", 4, job(0, 3600, 4), job(0, 3600, 4), job(0, 3600, 4));
    Map<String, String> run =
        Cli.run(
                "run",
                study,
                "--log",
                next,
                "--out",
                folder.resolve("out"),
                "--formats",
                "pdf,csv",
                "--json")
            .json();
    assertThat(run).containsEntry("/answers/0/question", "capacity");
    assertThat(run.get("/answers/0/statement")).contains("takes 12 cores");
    assertThat(folder.resolve("out/report.html"))
        .content(StandardCharsets.UTF_8)
        .contains("takes 12 cores", "3 jobs, submitted from day 0 00:00:00 to day 0 00:00:00");
    try (PDDocument pdf = Loader.loadPDF(folder.resolve("out/report.pdf").toFile())) {
      var text = new PDFTextStripper();
      text.setEndPage(1);
      assertThat(text.getText(pdf)).contains("takes 12 cores");
      assertThat(pdf.getNumberOfPages()).isGreaterThan(2);
    }
  }

  @Test
  void anInputThatTheQuestionLacksIsNamed() {
    assertThat(Cli.run("ask", "buy", twoJobs(), "--set", "money=5").err())
        .contains("no input \"money\"", "budget, types");
    assertThat(Cli.run("ask", "broker", twoJobs()).err()).contains("needs a grid");
    assertThat(Cli.run("ask", "nothing", twoJobs()).status()).isEqualTo(2);
  }

  static Stream<String> examples() {
    return Fixtures.PLUGINS.all(Example.class).stream().map(Example::id);
  }

  @ParameterizedTest
  @MethodSource("examples")
  void everyExampleHasAQuestionWithAnAnswerAndCharts(String id) {
    var study = new OpenStudy(new Engine(Fixtures.PLUGINS), Fixtures.example(id), List.of());
    Answered answered =
        Questions.attempt(study, study.model().getQuestions().get(0), Progress.NONE);
    assertThat(answered.failed()).as(answered.answer().statement()).isFalse();
    assertThat(answered.answer().statement())
        .containsPattern("\\d")
        .doesNotContain("NaN", Unit.MISSING + " ");
    assertThat(answered.answer().charts())
        .isNotEmpty()
        .allSatisfy(
            chart ->
                assertThat(Picture.of(chart.figure().get(), 480, 300, 1).area().getWidth())
                    .isGreaterThan(150));
  }

  @Test
  void aLogThatCountsNodesBuysNodes() throws IOException {
    Asked answer = Asked.of("buy", Fixtures.shared("traces/modern/thetagpu-2023.csv.gz"));
    // 64 cores at the usual 150 each.
    assertThat(answer.text("inputs/types")).isEqualTo("node: 9600");
    assertThat(answer.headline()).doesNotContain("core");
    assertThat(answer.text("trust")).as("94% of its waiting is unexplained").isNotEqualTo("size");
  }
}
