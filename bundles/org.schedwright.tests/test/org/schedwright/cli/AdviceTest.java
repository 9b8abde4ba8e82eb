package org.schedwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Faults;
import org.schedwright.tests.Fixtures;

/** Each message that advises an option is provoked, and its advice is followed to the letter. */
class AdviceTest {
  private static final Pattern ADVICE =
      Pattern.compile("(--set|--encoding|such as --zone) (?:'([^']+)'|(\\S+?)[.,]?(?=\\s|$))");
  private static final String PRICED =
      "simulate day.sacct --policy recorded --set platform.power.price=";

  @TempDir Path folder;

  /**
   * One way to provoke a message.
   *
   * @param source the class whose message it is
   * @param command it ends where the file's path goes
   * @param placeholder what the user puts in place of a word in capitals
   */
  record Case(String source, String command, String content, String placeholder) {
    Case(String source, String content) {
      this(source, "inspect ", content, "");
    }
  }

  static Stream<Case> cases() throws IOException {
    return Stream.of(
        new Case("LogNotation", "submit,run,cores\n01/02/2024 10:00,5,1\n"),
        new Case("LogNotation", "submit;run;cores\n2024-01-02 10:00;1,234;1\n"),
        new Case("LogNotation", "submit,run,cores\n2024-01-02 10:00,01:30,1\n"),
        new Case("TableClock", "submit,run,cores\n45321.5,5,1\n"),
        new Case("TableClock", "submit,run,cores\n1000,5,1\n400000000,5,1\n"),
        new Case("TableReading", "inspect ", "came,run,cores,user\n0,5,1,a\n", "came"),
        new Case("RowCells", "inspect ", "submit,run,cores\n0,99999999,1\n", "milliseconds"),
        new Case("Survey", "submit,start,end,run,cores\n0,0,1000,7,1\n"),
        new Case("LogReader", "\uFEFFsubmit,run,cores\n0,5,1\n"),
        new Case(
            "CondorEventImporter",
            Files.readString(Fixtures.fault("logs/condor-gpus.log"))
                .replace("2025-01-06", "01/06")),
        new Case(
            "SlurmTableImporter", Files.readString(Fixtures.fault("logs/slurmdb-job-table.csv"))),
        new Case("LsfRequest", Files.readString(Fixtures.fault("logs/hosts-gpus.lsb.acct"))),
        new Case(
            "Terminal", "simulate --policy easy ", "submit,run,cores\n2024-01-02 10:00,5,1\n", ""),
        priced("time (UTC),price\n2025-06-17 08:00,5\n2025-06-17 09:00,6\n"),
        priced("time (UTC);EUR/MWh\n2025-06-17 08:00;5,123\n2025-06-17 09:00;6,123\n"),
        priced("time (UTC),A (EUR/MWh),B (EUR/MWh)\n2025-06-17 08:00,5,1\n2025-06-17 09:00,6,1\n"),
        priced(
            "time (UTC),area,EUR/MWh\n2025-06-17 08:00,N,5\n2025-06-17 08:00,S,7\n2025-06-17 09:00,N,6\n2025-06-17 09:00,S,8\n"),
        priced("time,EUR/MWh\n2025-06-17 00:00,5\n2025-10-26 02:00,6\n2025-10-26 02:00,7\n"));
  }

  private static Case priced(String series) {
    return new Case(
        "SeriesChoice",
        series.contains("(UTC)") ? PRICED.replace("--policy", "--zone UTC --policy") : PRICED,
        series,
        "");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void followedItSettlesTheMatter(Case given) throws IOException {
    Path file =
        Files.write(
            folder.resolve("input"),
            given.content.getBytes(
                given.source.equals("LogReader")
                    ? StandardCharsets.UTF_16LE
                    : StandardCharsets.UTF_8));
    Cli first = Faults.run("series", given.command + file);
    List<MatchResult> all = ADVICE.matcher(first.out() + first.err()).results().toList();
    assertThat(all).as(first.err() + first.out()).isNotEmpty();
    MatchResult advice = all.get(all.size() - 1);
    String value =
        Objects.toString(advice.group(2), advice.group(3))
            .replaceFirst("=[A-Z]{4,}$", "=" + given.placeholder);
    Cli second =
        Faults.run("series", given.command + file, advice.group(1).replace("such as ", ""), value);
    assertThat(second.status()).as(second.err()).isZero();
    assertThat(second.err() + second.out()).doesNotContain(advice.group());
  }

  @Test
  void everyMessageThatAdvisesASettingHasACase() throws IOException {
    Set<String> advising = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Fixtures.ROOT.resolve("bundles"))) {
      for (Path file : files.filter(one -> one.toString().matches(".*/src/.*\\.java")).toList()) {
        if (Pattern.compile("(?<!Give its inputs )(add|with|example|return \"|-> \")\\s?--set")
            .matcher(Files.readString(file))
            .find()) {
          advising.add(file.getFileName().toString().replace(".java", ""));
        }
      }
    }
    assertThat(advising).isNotEmpty().isSubsetOf(cases().map(Case::source).toList());
  }

  @Test
  void aRefusedQuestionNamesWhatIsLacking() {
    Path log = Fixtures.write(folder.resolve("log.csv"), "submit,run,cores\n0,5,1\n");
    Map.of(
            "forecast",
            "does not record when",
            "broker",
            "needs a grid",
            "predictor",
            "gives no users",
            "crowding",
            "at least two",
            "promise",
            "the log has 1",
            "prices",
            "two classes",
            "waste",
            "must name users")
        .forEach(
            (question, cause) -> assertThat(Cli.run("ask", question, log).err()).contains(cause));
  }
}
