package org.schedwright.traces;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.SiteLogs;

/** Whatever happens to a log, reading and replaying it ends in a result or a message. */
class ImportFuzzTest {
  private static final int ROUNDS = Integer.getInteger("schedwright.fuzzRounds", 60);
  private static final List<String> INSERTS =
      List.of(
          "\n",
          "\"",
          "|",
          ",",
          ":",
          ";",
          "=",
          " ",
          "-",
          "[",
          "]",
          "{",
          "}",
          "\0",
          "0",
          "-1",
          "99999999999999999999",
          "2147483648",
          "1e99",
          "NaN",
          "\u00FF");
  @TempDir Path folder;

  private static String mutate(String text, Random random) {
    var mutant = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(8); edits > 0 && mutant.length() > 1; edits--) {
      int at = random.nextInt(mutant.length());
      int to = Math.min(mutant.length(), at + random.nextInt(30));
      String insert = INSERTS.get(random.nextInt(INSERTS.size()));
      switch (random.nextInt(9)) {
        case 0 -> mutant.setLength(at + 1);
        case 1, 2 -> mutant.delete(at, to);
        case 3 -> mutant.insert(at, mutant.substring(at, to));
        case 4, 5 -> mutant.replace(at, to, insert);
        default -> mutant.insert(at, insert);
      }
    }
    return mutant.toString();
  }

  @ParameterizedTest
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ValueSource(
      strings = {
        "slurm/local-mixed.sacct",
        "slurm/local-mixed-fixed-width.sacct",
        "slurm/xdmod-slurm-accounting-logs-with-job-arrays.log",
        "slurm/simtools-sacct_submitline_multiline.log",
        "slurm/simtools-jobcomp.log",
        "slurm/sarc-sacct-23_11_5.json",
        "pbs/pbspro-2025.log",
        "pbs/torque2db-20130819",
        "sge/grid-sites.log",
        "sge/ocs-9.0.10-ar.jsonl",
        "lsf/hcs-issue-gl16.lsb.acct",
        "htcondor/classads-long.txt",
        "htcondor/events-dag.log",
        "htcondor/lapis-job_list_minimal.json",
        "glite/lb-events-one-job.ulm",
        "glite/wms2005-logging-info.txt",
        "dirac/job-attributes-2011.txt",
        "dirac/logging-info-2011.txt",
        "gwf/grid5000-sample.log",
        "batsim/medium_late.json"
      })
  void aMutatedLogNeverCrashesItsReader(String name) throws IOException {
    Path original = Fixtures.shared("traces/" + name);
    String text = Files.readString(original, ISO_8859_1);
    fuzz(text.substring(0, Math.min(text.length(), 20_000)), Fixtures.read(original).format());
  }

  @Test
  void aMutatedTableNeverCrashesItsReader() throws IOException {
    fuzz(
        "job;user;submit;start;Run time (h);limit;cores;mem;lab\n"
            + "1;\"a;b\";14.03.2024 10:00;14.03.2024 10:05;1,5;1-00:00:00;2;4 GB;x\n"
            + "2;c;15.03.2024 10:00;15.03.2024 11:05;2;3h;4;100;7\n",
        "table");
  }

  private void fuzz(String text, String format) throws IOException {
    var random = new Random(text.length());
    int read = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Path file = Files.writeString(folder.resolve("mutant"), mutate(text, random), ISO_8859_1);
      try {
        Log log =
            SiteLogs.read(
                new LogSource(
                    List.of(file), PluginConfig.of(round % 2 == 0 ? format : ""), "", "UTF-8"));
        assertThat(log.coreSeconds()).as("round " + round).isNotNegative();
        read++;
        Fixtures.simulate(log.jobs(), Machine.pool(log.cores()), Fixtures.preset("easy"));
      } catch (InputException refusal) {
        assertThat(refusal.getMessage()).isNotBlank();
      }
    }
    assertThat(read).as("mutants that got past recognition").isPositive();
  }
}
