package org.schedwright.traces.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.schedwright.tests.SiteLogs.SACCT_HEADER;
import static org.schedwright.tests.SiteLogs.ZERO;
import static org.schedwright.tests.SiteLogs.cells;
import static org.schedwright.tests.SiteLogs.sacct;
import static org.schedwright.tests.SiteLogs.seconds;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.table.JobFields;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.SiteLogs;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;

/** Tables and sacct files as people and spreadsheets save them. */
class TableImportTest {
  private static final String TABLE =
      "Job,User,Submit time,Start time,Run time (min),Cores,Score\n"
          + "1,ann,2024-03-14 00:00:00,2024-03-14 00:00:10,1.5,2,0.25\n"
          + "2,bo,2024-03-14 00:01:00,2024-03-14 00:02:00,10,4,7\n";
  private static final String SACCT =
      (SACCT_HEADER + sacct("1", 0, 2, "a") + sacct("2", 60, 4, "b")).replace('|', ',');
  @TempDir Path folder;

  private LogSource source(String text) {
    return LogSource.of(List.of(Fixtures.write(folder.resolve("jobs.csv"), text)));
  }

  private Log read(String text) {
    return SiteLogs.read(source(text));
  }

  static Stream<Named<UnaryOperator<String>>> habits() {
    return Stream.of(
        Named.of("semicolons and decimal commas", text -> text.replace(',', ';').replace('.', ',')),
        Named.of("tabs", text -> text.replace(',', '\t')),
        Named.of(
            "a header in capitals",
            text ->
                text.substring(0, text.indexOf('\n')).toUpperCase(Locale.ROOT)
                    + text.substring(text.indexOf('\n'))),
        Named.of("title rows", text -> "Jobs of March,,\n\n" + text),
        Named.of("empty rows", text -> text.replace("\n", "\n,,,,,,\n\n")),
        Named.of("a byte-order mark and CRLF", text -> "\uFEFF" + text.replace("\n", "\r\n")),
        Named.of("quotes", text -> text.replaceAll("[^,\n]+", "\"$0\"")),
        Named.of(
            "dates with an offset",
            text -> text.replaceAll("14[T ]00(:..:..)", "14T01$1.000+01:00")),
        Named.of("day-first dates", text -> text.replaceAll("2024-03-14[T ]", "14.03.2024 ")),
        Named.of(
            "month-first dates",
            text -> text.replaceAll("2024-03-14[T ]00(:..:..)", "3/14/2024 12$1 AM")));
  }

  @ParameterizedTest
  @MethodSource("habits")
  void aHabitChangesNothing(UnaryOperator<String> habit) {
    for (String clean : List.of(TABLE, SACCT)) {
      assertThat(cells(read(habit.apply(clean)))).isEqualTo(cells(read(clean)));
    }
  }

  @Test
  void usualNamesAreRecognisedAndOtherColumnsKept() {
    Log log = read(TABLE);
    assertThat(log.coreSeconds()).isEqualTo(90 * 2 + 600 * 4);
    assertThat(cells(log)).containsEntry("score", List.of("0.25", "7.0"));
  }

  @Test
  void anAmbiguousDateAsks() {
    for (String clean : List.of(TABLE, SACCT)) {
      LogSource source = source(clean.replaceAll("2024-03-14[T ]", "01/02/2024 "));
      assertThatThrownBy(() -> SiteLogs.read(source))
          .hasMessageContaining("day-first or month-first");
      assertThat(seconds(SiteLogs.read(source.with("dates", "day-first")), JobFields.SUBMIT))
          .startsWith(Instant.parse("2024-02-01T00:00:00Z").getEpochSecond());
    }
  }

  @Test
  void aLaterDateSettlesAnEarlierOne() {
    Log log = read("submit,run,cores\n03/04/2024 00:00,5,1\n03/14/2024 00:00,5,1\n");
    assertThat(seconds(log, JobFields.SUBMIT)).containsExactly(ZERO - 10 * 86_400, ZERO);
  }

  @Test
  void aMappingIsAskedForAndSavedInTheStudy() {
    LogSource source = source("Eingang;Dauer;Kerne\n0;100;2\n5;50;2\n");
    assertThatThrownBy(() -> SiteLogs.read(source))
        .hasMessageContainingAll("Submit time, Run time, Cores", "Eingang, Dauer, Kerne");
    LogSource mapped =
        source.with("submit", "Eingang").with("runtime", "Dauer").with("cores", "Kerne");
    Path file = folder.resolve("mapped.study");
    StudyFiles.write(
        Studies.compare(
            Fixtures.PLUGINS, mapped, new Engine(Fixtures.PLUGINS).log(mapped, Progress.NONE)),
        file);
    assertThat(
            SiteLogs.read(Studies.source(StudyFiles.read(file).getWorkloads().get(0)))
                .coreSeconds())
        .isEqualTo(300);
  }

  @Test
  void aWorkbookReadsLikeItsText() throws IOException {
    Path file = folder.resolve("jobs.xlsx");
    try (OutputStream out = Files.newOutputStream(file);
        var book = new Workbook(out, "test", "1.0")) {
      Worksheet sheet = book.newWorksheet("Jobs");
      sheet.value(0, 0, "Jobs of March");
      List<String> rows = TABLE.lines().toList();
      for (int row = 0; row < rows.size(); row++) {
        String[] cells = rows.get(row).split(",");
        for (int column = 0; column < cells.length; column++) {
          if (cells[column].contains(":")) {
            sheet.value(row + 2, column, LocalDateTime.parse(cells[column].replace(' ', 'T')));
            sheet.style(row + 2, column).format("yyyy-mm-dd hh:mm:ss").set();
          } else if (cells[column].matches("[\\d.]+")) {
            sheet.value(row + 2, column, Double.valueOf(cells[column]));
          } else {
            sheet.value(row + 2, column, cells[column]);
          }
        }
      }
    }
    assertThat(cells(Fixtures.read(file))).isEqualTo(cells(read(TABLE)));
  }

  @Test
  void aRowOfTotalsIsNoJobThoughItsTimesAreNumbers() {
    Log log =
        Fixtures.read(
            Fixtures.write(
                folder.resolve("t.csv"),
                "name,cores,submit,start,end\na,4,0,10,110\nb,12,5,20,220\nTotal,16,5,30,330\n"));
    assertThat(log.coreSeconds()).isEqualTo(4 * 100 + 12 * 200);
    assertThat(Fixtures.problems(log)).containsEntry("not-a-job", List.of(4L));
  }

  @Test
  void pythonsNanIsAMissingValue() {
    Log log =
        Fixtures.read(
            Fixtures.write(
                folder.resolve("t.json"),
                """
    [{"job_id": 1, "cores": 2, "submit": 0, "start": NaN, "end": NaN},
     {"job_id": 2, "cores": 4, "submit": 0, "start": 10, "end": 110}]
    """));
    assertThat(log.jobs().size()).isEqualTo(2);
    assertThat(log.coreSeconds()).isEqualTo(4 * 100);
  }
}
