package org.schedwright.benchmark.internal;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.internal.LogReader;

/**
 * A million rows of sacct, against reading and splitting their lines. Run it in a heap of 512 MB.
 */
public final class ImportBenchmark {
  private static final int ROWS = 1_000_000;
  private static final int ROUNDS = 5;

  private ImportBenchmark() {}

  /** Argument: a scratch folder. */
  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[0], "million.sacct");
    write(file);
    var reader = new LogReader(Plugins.load(List.of(ImportBenchmark.class.getClassLoader())));
    double ours = Double.MAX_VALUE;
    double plain = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      long before = System.nanoTime();
      try (Stream<String> lines = Files.lines(file)) {
        check(lines.filter(line -> line.split("\\|", -1).length > 1).count() - 1);
      }
      long between = System.nanoTime();
      check(reader.read(LogSource.of(List.of(file)), Progress.NONE).jobs().size());
      ours = Math.min(ours, (System.nanoTime() - between) / 1e6);
      plain = Math.min(plain, (between - before) / 1e6);
    }
    Baseline.print("Import of a million sacct rows", ours, plain, "ms", "5");
  }

  private static void check(long rows) {
    if (rows != ROWS) {
      throw new IllegalStateException("Read " + rows + " rows");
    }
  }

  /** The columns of the manual's command, with 500 users and 20,000 job names. */
  private static void write(Path file) throws IOException {
    var random = new Random(1);
    DateTimeFormatter iso = DateTimeFormatter.ISO_LOCAL_DATE_TIME;
    try (BufferedWriter out = Files.newBufferedWriter(file)) {
      out.write(
          "JobID|Cluster|User|Group|Account|Partition|QOS|Submit|Eligible|Start|End|Elapsed|Timelimit|State|ExitCode|NNodes|ReqCPUS|AllocCPUS|ReqMem|ReqTRES|AllocTRES|NodeList|JobName\n");
      for (int row = 1; row <= ROWS; row++) {
        LocalDateTime submit = LocalDateTime.of(2024, 1, 1, 0, 0).plusSeconds(30L * row);
        LocalDateTime start = submit.plusSeconds(random.nextInt(7200));
        int run = 1 + random.nextInt(80_000);
        int user = random.nextInt(500);
        int cores = 1 << random.nextInt(7);
        String tres = "billing=" + cores + ",cpu=" + cores + ",mem=" + 2 * cores + "G,node=1";
        out.write(
            String.join(
                    "|",
                    "" + row,
                    "main",
                    "user" + user,
                    "group" + user / 10,
                    "project" + user / 5,
                    "batch",
                    "normal",
                    iso.format(submit),
                    iso.format(submit),
                    iso.format(start),
                    iso.format(start.plusSeconds(run)),
                    DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(run)),
                    "1-00:00:00",
                    run % 10 == 0 ? "FAILED" : "COMPLETED",
                    "0:0",
                    "1",
                    "" + cores,
                    "" + cores,
                    2 * cores + "G",
                    tres,
                    tres,
                    "node" + random.nextInt(900),
                    "run" + random.nextInt(20_000))
                + "\n");
      }
    }
  }
}
