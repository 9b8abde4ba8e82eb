package org.schedwright.cli.internal;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.DropIns;
import org.schedwright.study.internal.sweep.SlurmSweep;
import picocli.CommandLine.Option;

/** How a sweep is submitted to Slurm. */
final class SlurmOptions {
  @Option(names = "--partition", paramLabel = "NAME", description = "Slurm's partition.")
  private Optional<String> partition = Optional.empty();

  @Option(names = "--account", paramLabel = "NAME", description = "Slurm's account.")
  private Optional<String> account = Optional.empty();

  @Option(
      names = "--time-limit",
      paramLabel = "TIME",
      description = "Of each task, such as 30min or 2h. By default the partition's.")
  private Optional<String> timeLimit = Optional.empty();

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description = "Of each task, as sbatch takes it, such as 2G.")
  private Optional<String> memory = Optional.empty();

  @Option(names = "--throttle", paramLabel = "N", description = "The most tasks at once.")
  private int throttle;

  @Option(
      names = "--runs-per-task",
      paramLabel = "N",
      description = "By default 50, or more where MaxArraySize demands it.")
  private int runsPerTask = 50;

  @Option(
      names = "--retries",
      paramLabel = "N",
      description = "How often the runs of failed tasks are submitted again. By default 2.")
  private int retries = 2;

  /** The tasks run this same Java on this same class path, in the output folder. */
  SlurmSweep.Submission submission(String study) {
    if (throttle < 0 || retries < 0 || runsPerTask < 1) {
      throw new InputException(
          "--throttle and --retries are at least 0, and --runs-per-task is at least 1.");
    }
    List<String> options =
        Stream.of(
                partition.map("--partition="::concat),
                account.map("--account="::concat),
                memory.map("--mem="::concat),
                timeLimit.map(
                    text ->
                        "--time="
                            + Math.max(
                                1,
                                (Durations.parse(text) + Durations.MINUTE - 1) / Durations.MINUTE)))
            .flatMap(Optional::stream)
            .toList();
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    return new SlurmSweep.Submission(
        options,
        throttle,
        runsPerTask,
        retries,
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Djava.awt.headless=true",
            "-XX:+UseSerialGC",
            "-XX:MaxRAMPercentage=70",
            "-D" + DropIns.PROPERTY + "=" + DropIns.folder().map(Path::toString).orElse(""),
            "-cp",
            classPath,
            "org.schedwright.cli.internal.Main",
            "sweep",
            study,
            "--out",
            ".",
            "--task-list"));
  }
}
