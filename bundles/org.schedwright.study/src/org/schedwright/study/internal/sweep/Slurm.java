package org.schedwright.study.internal.sweep;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.schedwright.model.InputException;

/** Slurm's commands. Every argument goes to them as it is, through no shell. */
final class Slurm {
  private static final Pattern MAX_ARRAY =
      Pattern.compile("(?:MaxArraySize|max_array_tasks)\\s*=\\s*(\\d+)");

  /** A user's defaults that would hide our array, change its form, or make a command wait. */
  private static final Pattern MISLEADING =
      Pattern.compile("(SQUEUE|SCANCEL)_.*|SBATCH_(ARRAY_INX|WAIT)");

  private Slurm() {}

  private static String call(List<String> command) {
    try {
      var builder = new ProcessBuilder(command).redirectErrorStream(true);
      builder.environment().keySet().removeIf(MISLEADING.asMatchPredicate());
      Process process = builder.start();
      process.getOutputStream().close();
      String output =
          new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
      if (process.onExit().join().exitValue() != 0) {
        throw new InputException(command.get(0) + " failed: " + output);
      }
      return output;
    } catch (IOException e) {
      throw new InputException(
          "Cannot run " + command.get(0) + ". Run this on a host that has Slurm's commands.", e);
    }
  }

  static int maxArraySize() {
    int most =
        MAX_ARRAY
            .matcher(call(List.of("scontrol", "show", "config")))
            .results()
            .mapToInt(found -> Integer.parseInt(found.group(1)))
            .min()
            .orElse(0);
    if (most == 0) {
      throw new InputException("This Slurm allows no job arrays.");
    }
    return most;
  }

  /** Returns the job's id. */
  static String submit(List<String> arguments) {
    String answer =
        call(Stream.concat(Stream.of("sbatch", "--parsable"), arguments.stream()).toList());
    return answer
        .lines()
        .map(line -> line.split(";")[0])
        .filter(line -> line.matches("\\d+"))
        .findFirst()
        .orElseThrow(() -> new InputException("sbatch gave no job id: " + answer));
  }

  /** True while any task of one of our arrays waits or runs. */
  static boolean isQueued(String job, String name) {
    return call(List.of(
            "squeue",
            "--noheader",
            "--all",
            "--format=%F",
            "--name=" + name,
            "--user=" + System.getProperty("user.name")))
        .lines()
        .anyMatch(job::equals);
  }

  static void cancel(String job) {
    call(List.of("scancel", job));
  }
}
