package org.schedwright.questions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Question;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** What every answer holds, and what a change is. */
class AnswerDataTest {

  @TempDir Path folder;

  /** Jobs of an hour on all four cores, from two users, a little faster than they can run. */
  private Path log(int jobs) {
    return Fixtures.write(
        folder.resolve("log.swf"),
        Fixtures.swf(
            4,
            IntStream.range(0, jobs)
                .mapToObj(
                    i -> new Fixtures.Job(3000L * i, i % 3 == 0 ? 7200 : 1800, 4, 7200, 1 + i % 2))
                .toArray(Fixtures.Job[]::new)));
  }

  static Stream<String> questions() {
    return Fixtures.PLUGINS.all(Question.class).stream().map(Question::id);
  }

  private Asked ask(String question) throws IOException {
    Map<String, String> examples =
        Map.of(
            "broker",
            "wms",
            "bottleneck",
            "wms",
            "prices",
            "contracts",
            "promise",
            "contracts",
            "customer",
            "contracts");
    if (examples.containsKey(question)) {
      Path study = folder.resolve("example.study");
      StudyFiles.write(Fixtures.example(examples.get(question)), study);
      return question.equals("promise")
          ? Asked.of(question, study)
          : Asked.of(
              question,
              study,
              "workload.window.to=" + (examples.get(question).equals("wms") ? "4 h" : "3 d"));
    }
    if (question.equals("memory")) {
      return Asked.of(
          question, Fixtures.ROOT.resolve("samples/site"), "--plain", "workload.window.to=3 d");
    }
    if (List.of("findings", "changed", "plan", "offer").contains(question)) {
      // These need weeks of log.
      return Asked.of(question, log(2000));
    }
    return question.equals("what-if")
        ? Asked.of(question, Fixtures.fault("site/tiny"), "workload.load=2")
        : Asked.of(question, Fixtures.fault("site/tiny"));
  }

  @ParameterizedTest
  @MethodSource("questions")
  void everyQuestionHasAHeadlineATrustAndFigures(String question) throws IOException {
    Asked answer = ask(question);
    assertThat(answer.headline().split(" ")).hasSizeBetween(4, Answer.MOST_WORDS);
    assertThat(answer.statement())
        .startsWith(answer.headline())
        .doesNotContain("NaN", "± 0 s", Unit.MISSING);
    assertThat(answer.text("trust")).isIn("size", "direction", "none");
    assertThat(answer.list("figures", "/name"))
        .isNotEmpty()
        .doesNotHaveDuplicates()
        .allSatisfy(
            name ->
                assertThat(answer.figure(name, "after"))
                    .isBetween(answer.figure(name, "low"), answer.figure(name, "high")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "buy",
        "capacity",
        "time-limit",
        "crowding",
        "maintenance",
        "waste",
        "policy",
        "power-down",
        "power-cap"
      })
  void fiftyJobsAreTooFewToTell(String question) throws IOException {
    Asked answer = Asked.of(question, log(50));
    assertThat(answer.headline()).startsWith("Too few jobs to tell");
    assertThat(answer.text("trust")).isEqualTo("none");
    assertThat(answer.statement()).doesNotContain("beyond chance");
  }

  @Test
  void whatIfSetsThePathsOnOneSideOnly() throws IOException {
    Asked answer =
        Asked.of(
            "what-if",
            Fixtures.write(
                folder.resolve("two.swf"),
                Fixtures.swf(4, Fixtures.job(0, 3600, 4), Fixtures.job(0, 3600, 4))),
            "platform.cores=8");
    // The second job no longer waits its hour. In the one hour that both sides are at work, both
    // are full.
    assertThat(List.of(answer.figure("meanWait", "before"), answer.figure("meanWait", "after")))
        .containsExactly(1800.0, 0.0);
    assertThat(
            List.of(
                answer.figure("meanTimeToFinish", "before"),
                answer.figure("meanTimeToFinish", "after")))
        .containsExactly(5400.0, 3600.0);
    assertThat(
            List.of(answer.figure("utilisation", "before"), answer.figure("utilisation", "after")))
        .containsExactly(1.0, 1.0);
    assertThat(answer.set()).containsExactly("platform.cores=8");
  }

  @Test
  void whatIfNeedsAChange() {
    assertThat(Cli.run("ask", "what-if", log(5)).err()).contains("--set platform.cores=125");
    assertThat(Cli.run("ask", "what-if", log(5), "--set", "platform.core=8").err())
        .contains("no setting \"platform.core\"");
  }

  @Test
  void fasterJobsAreJudgedByTheirTimeToFinish() throws IOException {
    assertThat(
            Asked.of(
                    "what-if",
                    Fixtures.write(
                        folder.resolve("idle.swf"),
                        Fixtures.swf(
                            1,
                            IntStream.range(0, 200)
                                .mapToObj(i -> Fixtures.job(7200L * i, 3600, 1))
                                .toArray(Fixtures.Job[]::new))),
                    "workload.runtimes.factor=0.5")
                .headline())
        .endsWith("the mean time to finish falls by about 30 min.");
  }

  /** These add a part, a step, and a whole policy. */
  @ParameterizedTest
  @CsvSource({
    "maintenance, length=2h",
    "power-down, after=1min",
    "policy, policies=sjbf",
    "buy, types=fast like n speed=2: 500"
  })
  void anActionsPathsMakeItsChange(String question, String input) throws IOException {
    Path conf =
        Fixtures.write(
            folder.resolve("slurm.conf"),
            "NodeName=n1 CPUs=4\nPartitionName=all Nodes=n1 Default=YES\nPriorityType=priority/multifactor\n");
    Path log =
        Fixtures.write(
            folder.resolve("log.swf"),
            Fixtures.swf(
                4,
                IntStream.range(0, 60)
                    .mapToObj(i -> Fixtures.job(1500L * i, 600 + 700L * (i % 5), 1 + i % 4, 4000))
                    .toArray(Fixtures.Job[]::new)));
    Asked answer = Asked.of(question, log, "--slurm", conf, input);
    assertThat(answer.set()).isNotEmpty();
    Asked again =
        Asked.of(
            "what-if",
            log,
            Stream.concat(Stream.of("--slurm", conf), answer.set().stream()).toArray());
    assertThat(again.figure("meanWait", "after"))
        .isEqualTo(answer.figure("meanWait", "after"))
        .isNotEqualTo(again.figure("meanWait", "before"));
  }

  @Test
  void aStepIsAddedToThePolicyThatAnOverrideHasChosen() {
    org.schedwright.study.Scenario scenario =
        new Schedwright(Fixtures.PLUGINS)
            .newStudy(log(5))
            .addScenario("easy")
            .set("policy", "fcfs");
    scenario.apply(Change.adding("capped", PluginConfig.of("limit").with("jobs", "1")));
    assertThat(scenario.policy().orElseThrow().steps())
        .containsAll(Fixtures.preset("fcfs").steps())
        .extracting(PluginConfig::id)
        .contains("limit")
        .hasSize(Fixtures.preset("fcfs").steps().size() + 1);
  }

  @Test
  void theEndOfASearchIsNoFinding() throws IOException {
    Path two =
        Fixtures.write(
            folder.resolve("two.swf"),
            Fixtures.swf(300, Fixtures.job(0, 3600, 1), Fixtures.job(0, 3600, 1)));
    assertThat(Asked.of("capacity", two, "wait=10min").statement())
        .contains(
            "The smallest machine that keeps the promise has 2 cores",
            "cannot tell how much growth");
    Path eight =
        Fixtures.write(
            folder.resolve("eight.swf"),
            Fixtures.swf(
                4,
                Stream.generate(() -> Fixtures.job(0, 3600, 4))
                    .limit(8)
                    .toArray(Fixtures.Job[]::new)));
    assertThat(Asked.of("capacity", eight, "wait=10min").figure("cores", "after")).isEqualTo(32);
  }

  @Test
  void aLimitThatIsInTheWayIsNamed() throws IOException {
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(log(20));
    study
        .addScenario("easy")
        .addStep("limit")
        .set("policy.limit.per", "machine")
        .set("policy.limit.jobs", "1");
    study.save(folder.resolve("limited.study"));
    assertThat(Asked.of("capacity", folder.resolve("limited.study"), "wait=1min").headline())
        .endsWith("the limit of 1 job for all jobs is in the way.");
  }

  @Test
  void oneGivenPriceDoesNotHideThatAnotherIsAGuess() throws IOException {
    Path conf =
        Fixtures.write(
            folder.resolve("slurm.conf"),
            "NodeName=a1 CPUs=4\nNodeName=b1 CPUs=8\nPartitionName=all Nodes=a1,b1 Default=YES\n");
    assertThat(
            Asked.of("buy", log(20), "--slurm", conf, "types=a: 999; b: 1200").list("caveats", ""))
        .contains("The prices are assumptions: €1,200 for a b node.");
  }

  @Test
  void theWorkloadsChartsComeFromTheRecord() throws IOException {
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(log(9));
    study.addScenario("recorded");
    study.addScenario("easy").set("workload.adapt.limit", "1 h");
    study.save(folder.resolve("split.study"));
    assertThat(
            Cli.run(
                    "run",
                    folder.resolve("split.study"),
                    "--out",
                    folder.resolve("out"),
                    "--formats",
                    "csv")
                .status())
        .isZero();
    // Splitting would make 15 jobs of the 9.
    assertThat(Files.readAllLines(folder.resolve("out/charts/sizes.csv")))
        .anyMatch(line -> line.contains(",9,"));
  }
}
