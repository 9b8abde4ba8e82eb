package org.schedwright.traces.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.InputException;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.tests.Fixtures;
import org.schedwright.traces.Log;

class SwfImportTest {
  private static final String HEADER =
      "; UnixStartTime: 1000000\n"
          + "; TimeZoneString: Europe/Paris # CET\n"
          + ";  MaxProcs: 8 (two nodes)\n"
          + "; Queue: 2 short\n";
  private static final String FIRST = "1 0 5 100 4 12.5 2048 2 300 -1 1 7 3 -1 2 -1 -1 -1\n";
  private static final String SECOND = "2 10 0 50 3 -1 -1 -1 60 -1 0 8 3 -1 1 -1 -1 -1\n";

  @TempDir Path folder;

  private Log read(String text) {
    return Fixtures.read(Fixtures.write(folder.resolve("log"), text));
  }

  @Test
  void readsFieldsInTheirUnits() {
    Log log = read(HEADER + FIRST + SECOND);
    JobTable jobs = log.jobs();
    assertThat(Fixtures.seconds(jobs.longs(JobFields.SUBMIT)))
        .containsExactly(1_000_000, 1_000_010);
    assertThat(Fixtures.seconds(jobs.longs(JobFields.START))).containsExactly(1_000_005, 1_000_010);
    assertThat(jobs.longs(JobFields.CORES).get(0)).as("requested").isEqualTo(2);
    assertThat(jobs.longs(JobFields.CORES).get(1))
        .as("allocated, for want of a request")
        .isEqualTo(3);
    assertThat(jobs.longs(JobFields.CPU_TIME).get(0)).isEqualTo(12_500);
    assertThat(jobs.longs(JobFields.USED_MEMORY).get(0)).isEqualTo(2048 * 1024);
    assertThat(jobs.longs(JobFields.USED_MEMORY).isMissing(1)).isTrue();
    assertThat(Fixtures.texts(jobs.texts(JobFields.QUEUE))).containsExactly("short", "1");
    assertThat(jobs.clock().zone()).isEqualTo(ZoneId.of("Europe/Paris"));
    assertThat(
            List.of(
                log.cores(), log.coresGuessed(), log.coreSeconds(), log.users(), log.problems()))
        .isEqualTo(List.of(8, false, 4 * 100 + 3 * 50L, 2, List.of()));
  }

  static Stream<String> asPeopleSaveIt() {
    String jobs = FIRST + SECOND;
    return Stream.of(
        "\uFEFF" + HEADER + jobs,
        (HEADER + jobs).replace("\n", "\r\n"),
        (HEADER + jobs).replace('\n', '\r'),
        HEADER + "\n\n" + jobs.strip(),
        HEADER.replace("MaxProcs", "MAXPROCS") + jobs.replace(' ', '\t'),
        HEADER + jobs.replace(' ', ','),
        HEADER + jobs.replace(' ', ';').replace('.', ',') + ";;;;\n");
  }

  @ParameterizedTest
  @MethodSource("asPeopleSaveIt")
  void otherWaysOfSavingGiveTheSameLog(String text) {
    Log log = read(text);
    assertThat(log.summary()).isEqualTo(read(HEADER + FIRST + SECOND).summary());
    assertThat(log.problems()).isEmpty();
  }

  @Test
  void badLinesAreReportedByKindAndNeverEndTheImport() {
    Log log =
        read(
            "My log\n"
                + FIRST
                + "3 20 0\n"
                + FIRST.replace("100", "1,000")
                + "x".repeat(1_100_000)
                + "\n"
                + FIRST.replace("100", "1e30")
                + SECOND);
    assertThat(log.jobs().size()).isEqualTo(2);
    assertThat(Fixtures.problems(log))
        .isEqualTo(
            Map.of(
                "not-a-number",
                List.of(1L, 4L),
                "too-few-fields",
                List.of(3L),
                "line-too-long",
                List.of(5L),
                "out-of-range",
                List.of(6L)));
  }

  @Test
  void withNoStatedSizeThePeakUseIsAGuess() {
    // The second job runs from 10 to 60 beside the first; the third starts as the first ends.
    Log log = read(FIRST + SECOND + "3 105 0 9 6 -1 -1 6 9 -1 1 7 3 -1 2 -1 -1 -1\n");
    assertThat(log.cores()).isEqualTo(4 + 3);
    assertThat(log.summary().get("Cores")).contains("guess");
    assertThat(log.jobs().clock().dated()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "xz"})
  void packingIsRecognisedByContent(String packing) throws IOException {
    Path file = folder.resolve("misnamed.txt");
    try (OutputStream out =
        new CompressorStreamFactory()
            .createCompressorOutputStream(packing, Files.newOutputStream(file))) {
      out.write((HEADER + FIRST + SECOND).getBytes(StandardCharsets.UTF_8));
    }
    assertThat(Fixtures.read(file).jobs().size()).isEqualTo(2);
  }

  @Test
  void aCutOffArchiveYieldsWhatItHolds() throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(
          Fixtures.swf(
                  4,
                  IntStream.range(0, 5000)
                      .mapToObj(i -> Fixtures.job(i, 1 + i * 7919L % 1000, 1))
                      .toArray(Fixtures.Job[]::new))
              .getBytes(StandardCharsets.UTF_8));
    }
    Log log =
        Fixtures.read(
            Files.write(
                folder.resolve("cut.gz"), Arrays.copyOf(packed.toByteArray(), packed.size() / 2)));
    assertThat(log.jobs().size()).isBetween(2000, 3000);
    // One header line, the jobs, then the broken line.
    assertThat(Fixtures.problems(log))
        .isEqualTo(Map.of("cut-off", List.of(log.jobs().size() + 2L)));
  }

  @Test
  void theFilesOfAZipAreOneLogThatCountsEachJobOnce() throws IOException {
    Path file = folder.resolve("months.zip");
    try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (String month : List.of(HEADER + FIRST, HEADER + FIRST + SECOND)) {
        zip.putNextEntry(new ZipEntry(month.length() + ".swf"));
        zip.write(month.getBytes(StandardCharsets.UTF_8));
      }
    }
    Log log = Fixtures.read(file);
    assertThat(log.jobs().size()).isEqualTo(2);
    assertThat(Fixtures.problems(log)).isEqualTo(Map.of("in-two-files", List.of(5L)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Dear colleagues | is not a job log",
        "' ' | is empty",
        "; MaxProcs: 8 | holds no job"
      })
  void aFileThatIsNoLogGetsAClearError(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aFileThatUnpacksToAThousandTimesItsSizeIsRefused() throws IOException {
    Path bomb = folder.resolve("bomb.gz");
    // Deflate packs a run of one byte 1,030 to 1.
    try (var out = new GZIPOutputStream(Files.newOutputStream(bomb))) {
      out.write((HEADER + FIRST).getBytes(StandardCharsets.UTF_8));
      out.write(new byte[70 << 20]);
    }
    assertThatThrownBy(() -> Fixtures.read(bomb))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("bomb.gz unpacks to more than 1,000 times its size");
  }

  @Test
  void aFilePastTheSizeLimitIsRefusedUnread() throws IOException {
    Path huge = folder.resolve("huge.swf");
    try (var sparse =
        Files.newByteChannel(
            huge,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.SPARSE)) {
      sparse.position(32L << 30).write(ByteBuffer.allocate(1));
    }
    assertThatThrownBy(() -> Fixtures.read(huge))
        .isInstanceOf(InputException.class)
        .hasMessage("huge.swf holds more than 32 GiB, which is the limit.");
  }
}
