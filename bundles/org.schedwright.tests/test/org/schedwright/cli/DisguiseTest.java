package org.schedwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.Entries;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;
import org.schedwright.study.Question;
import org.schedwright.study.Schedwright;
import org.schedwright.study.SettingValue;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;

/** Every name in the inputs begins with "zq", and no output may hold that. */
class DisguiseTest {
  private static final Path SITE = Fixtures.fault("site/tiny");

  @TempDir Path folder;

  /**
   * Each file's bytes as text: also those in archives and workbooks, in a page's pictures and in a
   * PDF's text.
   */
  private static Map<String, String> texts(Path root) throws IOException {
    Map<String, String> texts = new TreeMap<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        texts.put(root.relativize(file).toString(), text(file));
      }
    }
    return texts;
  }

  private static String text(Path file) throws IOException {
    if (file.toString().matches(".*\\.(zip|xlsx)")) {
      var all = new StringBuilder();
      try (var zip = new ZipFile(file.toFile())) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          all.append(entry.getName())
              .append(new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
        }
      }
      return all.toString();
    }
    if (file.toString().endsWith(".pdf")) {
      try (var pdf = Loader.loadPDF(file.toFile())) {
        return new PDFTextStripper().getText(pdf) + pdf.getDocumentInformation().getTitle();
      }
    }
    return Pattern.compile("base64,([^\"]*)")
        .matcher(Files.readString(file))
        .replaceAll(
            image ->
                Matcher.quoteReplacement(
                    new String(
                        Base64.getDecoder().decode(image.group(1)), StandardCharsets.UTF_8)));
  }

  private static void assertNoName(Path root) throws IOException {
    assertThat(texts(root))
        .isNotEmpty()
        .allSatisfy(
            (file, text) ->
                assertThat(
                        Pattern.compile("(?i).{0,60}zq.{0,60}")
                            .matcher(file + " " + text)
                            .results()
                            .map(MatchResult::group)
                            .limit(3))
                    .as(file)
                    .isEmpty());
  }

  /** The collected site, with a mark in its partitions, hosts, features and licences too. */
  private Path markedSite() throws IOException {
    Path site = Files.createDirectory(folder.resolve("zqsite"));
    try (Stream<Path> files = Files.list(SITE)) {
      for (Path file : files.toList()) {
        String text =
            Files.readString(file)
                .replaceAll("(?<=[|=])c(?=\\d|\\[)", "zqhost")
                .replaceAll("(?<=\\||PartitionName=)cpu(?=[| ])", "zqpart")
                .replace("RealMemory=64000\n", "RealMemory=64000 Features=zqfeature\n")
                .replace("Gres=gpu:4", "Gres=gpu:zqtype:4\nLicenses=zqlicence:3");
        Files.writeString(site.resolve(file.getFileName()), text);
      }
    }
    return site;
  }

  /** It has a marked text in each place where a user can type one, and asks every question. */
  private Path markedStudy() throws IOException {
    Path file = folder.resolve("zq.study");
    Path prices =
        Fixtures.write(
            folder.resolve("zqprices.csv"),
            "Tariff of zqcustomer\ntime (UTC),contract,EUR/kWh\n2025-03-01 00:00,zqdeal,0.1\n2025-03-04 00:00,zqdeal,0.3\n2025-03-07 00:00,zqdeal,0.2\n");
    assertThat(Cli.run("ask", "waste", markedSite(), "--save", file).status()).isZero();
    OpenStudy study = OpenStudy.of(new Schedwright(Fixtures.PLUGINS).open(file));
    study.model().setName("zqtitle");
    study.model().setNotes("zqnote");
    study.model().getPlatforms().get(0).setName("zqmachine");
    Fixtures.addContract(study.model());
    study.model().getContracts().get(0).setName("zqcontract");
    study.model().getContracts().get(0).getClasses().get(0).setName("zqclass");
    study
        .scenario("slurm")
        .copy("cap for zqdave and zqnobody")
        .usePolicy(
            "zqpolicy",
            new PolicyConfig(
                Stream.of(
                        "formula; priority=wait + 1000 * (user == 'zqbob') + (account == \"zqother\")",
                        "limit; only=zqdave; jobs=1",
                        "dispatch")
                    .map(Trial::config)
                    .toList(),
                PolicyConfig.REQUEST))
        .set("platform.account.zqacctml.shares", "2")
        .set("platform.reservation.zqresv_zqcarol.for", "zqvisitor")
        .set("contract.zqcontract.customers", "zqalice")
        .set("platform.power.price", prices.toString())
        .addSweep("zqsweep", "platform.account.zqacctbio.shares", "1, 9");
    for (Question question : Fixtures.PLUGINS.all(Question.class)) {
      AskedQuestion asked = Questions.add(study.model(), question);
      asked.setName(asked.getName() + " zqasker");
      Map.of("forecast", "futures=2", "crowding", "who=zqacctphys", "maintenance", "group=zqhost")
          .entrySet()
          .stream()
          .filter(input -> input.getKey().equals(question.id()))
          .forEach(
              input ->
                  Entries.put(
                      asked.getInputs(),
                      input.getValue().split("=")[0],
                      input.getValue().split("=")[1]));
    }
    study.save(file);
    return file;
  }

  @Test
  void noNameReachesAnExportOrAnArchiveAndTheAnswersStay() throws IOException {
    Path study = markedStudy();
    Path out = Files.createDirectory(folder.resolve("out"));
    Cli run =
        Cli.run(
            "run",
            study,
            "--out",
            out.resolve("o"),
            "--formats",
            "csv,xlsx,svg",
            "--anonymise",
            "--json");
    Map<String, String> json = run.json();
    assertThat(Cli.run("pack", study, out.resolve("a.zip"), "--anonymise").err()).isEmpty();
    Files.writeString(out.resolve("terminal"), run.out() + run.err());
    assertNoName(out);
    List<String> answered =
        json.keySet().stream()
            .filter(key -> key.endsWith("/answered") && json.get(key).equals("true"))
            .map(key -> json.get(key.replace("answered", "question")))
            .toList();
    assertThat(answered)
        .contains(
            "buy", "crowding", "maintenance", "why", "waste", "forecast", "new-job", "energy");
    assertThat(texts(out).get("o/report.html")).contains("Who wastes what?", "cap for user-");
    assertThat(out.resolve("o/sweeps")).isNotEmptyDirectory();
  }

  @Test
  void aDisguisedForecastNamesNobodyAndGivesTheSameTimes() throws IOException {
    Path site = markedSite();
    Path out = Files.createDirectory(folder.resolve("out"));
    Cli hidden =
        Cli.run(
            "forecast",
            site,
            "--futures",
            3,
            "--anonymise",
            "--json",
            "--html",
            out.resolve("a.html"),
            "--names");
    Cli named =
        Cli.run("forecast", site, "--futures", 3, "--json", "--html", out.resolve("b.html"));
    Files.writeString(out.resolve("terminal"), hidden.out() + hidden.err());
    assertNoName(out);
    Map<String, String> times = new HashMap<>(named.json());
    times.keySet().removeIf(key -> key.endsWith("/user"));
    assertThat(hidden.json()).containsAllEntriesOf(times).containsKey("/jobs/13/user");
  }

  @Test
  void thePageNamesUsersOnlyOnRequest() throws IOException {
    Cli.run("forecast", SITE, "--futures", 1, "--html", folder.resolve("q.html"), "--names");
    assertThat(folder.resolve("q.html")).content().contains("<th>User", "<td>zq");
  }

  @Test
  void aUsedFolderKeepsNothingOfTheRunBeforeButWhatIsNotOurs() throws IOException {
    Path study = folder.resolve("t.study");
    Path out = folder.resolve("o");
    Cli.run("ask", "waste", SITE, "--save", study);
    Cli.run("run", study, "--out", out, "--formats", "csv,svg");
    Fixtures.write(out.resolve("charts/mine.svg"), "my chart");
    Fixtures.write(out.resolve("comparison.csv"), "zq, with my notes");
    Files.setLastModifiedTime(
        out.resolve("comparison.csv"), FileTime.from(Instant.now().plusSeconds(5)));
    Cli again =
        Cli.run(
            "run",
            study,
            "--out",
            out,
            "--formats",
            "json,svg",
            "--anonymise",
            "--set",
            "policy=fcfs");
    assertNoName(out);
    assertThat(out.resolve("charts/mine.svg")).hasContent("my chart");
    assertThat(texts(folder.resolve("o.old-1"))).containsOnlyKeys("comparison.csv");
    assertThat(again.err()).contains("o.old-1");
  }

  @Test
  void anExportWithNoListOfItsFilesIsMovedAsideWhole() throws IOException {
    Path study = folder.resolve("t.study");
    Cli.run("ask", "waste", SITE, "--save", study);
    Files.createDirectories(folder.resolve("o/jobs"));
    Stream.of("report.html", "jobs/9-old.csv")
        .forEach(name -> Fixtures.write(folder.resolve("o").resolve(name), "zqalice"));
    Cli.run("run", study, "--out", folder.resolve("o"), "--formats", "json,svg", "--anonymise");
    assertNoName(folder.resolve("o"));
    assertThat(texts(folder.resolve("o.old-1"))).containsOnlyKeys("report.html", "jobs/9-old.csv");
  }

  /** Packing fails if a figure changes. */
  @ParameterizedTest
  @ValueSource(strings = {"contracts", "csf", "wms", "energy", "gpus"})
  void theExamplesGiveTheSameFiguresDisguised(String id) {
    Cli.run("example", id, folder.resolve("a.study"));
    assertThat(Cli.run("pack", folder.resolve("a.study"), folder.resolve("a.zip"), "--anonymise"))
        .extracting(Cli::status, Cli::err)
        .containsExactly(0, "");
  }

  /** A stranger's step, which says nothing of its text. */
  private static final class Undeclared extends AbstractPlugin implements Step {
    Undeclared() {
      super("undeclared", "Undeclared", "It favours one user.", Setting.text("whom", "Whom", ""));
    }

    @Override
    public Stage stage() {
      return Stage.LIMIT;
    }

    @Override
    public void install(Site site, Settings settings) {
      // Only its setting matters here.
    }
  }

  @Test
  void aTextThatNobodyHasDeclaredIsTakenForNames() throws IOException {
    Plugins plugins = Fixtures.PLUGINS.with(List.of(new Undeclared()));
    Study study = new Schedwright(plugins).newStudy(SITE);
    study
        .addScenario("easy")
        .addStep("undeclared")
        .set("policy.undeclared.whom", "zqdave or zqunknown, 12h");
    assertThat(study.disguised(Progress.NONE).study().site().settings())
        .filteredOn(setting -> setting.path().endsWith(".whom"))
        .extracting(SettingValue::value)
        .singleElement()
        .asString()
        .matches("user-1 or name-\\d+, 12h");
  }
}
