package org.schedwright.study.internal.sweep;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.table.Unit;

/**
 * Makes the runs of a study's sweeps as a Slurm job array. The tasks write into the output folder,
 * which they must share with this host, as they must the logs, Java and Schedwright itself.
 */
public final class SlurmSweep {
  /**
   * How to submit.
   *
   * @param options for sbatch, such as "--partition=short"
   * @param throttle the most tasks at once; 0 for any number
   * @param task the command that runs one task, to which the name of the task list is added
   */
  public record Submission(
      List<String> options, int throttle, int runsPerTask, int retries, List<String> task) {}

  private static final String NAME = "schedwright";

  /** It holds nothing from the study: the command comes as its arguments. */
  private static final String SCRIPT = "#!/bin/sh\nexec \"$@\"\n";

  private static final long LONGEST_PAUSE = 10 * Durations.SECOND;

  /** How often in a row Slurm may fail to answer. */
  private static final int PATIENCE = 10;

  private final List<SweepPlan> plans;
  private final Runs runs;
  private final Path out;
  private final Path folder;
  private final Submission submission;
  private final Consumer<String> news;
  private Optional<String> job = Optional.empty();
  private boolean cancelled;

  public SlurmSweep(
      List<SweepPlan> plans, Runs runs, Path out, Submission submission, Consumer<String> news) {
    this.plans = plans;
    this.runs = runs;
    this.out = out.toAbsolutePath();
    this.submission = submission;
    this.news = news;
    folder = this.out.resolve(Runs.FOLDER);
  }

  /**
   * Returns when every run is in the folder, or the retries are used up. If this process is
   * stopped, so is the array.
   */
  public void run(Progress progress) throws IOException {
    AtomicFiles.createFolder(folder);
    var hook = new Thread(this::cancel);
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      Path last = folder.resolve("array.id");
      // The array of a process that was killed outright may still be at work.
      if (Files.exists(last)
          && Files.readString(last).matches("\\d+")
          && Slurm.isQueued(Files.readString(last), NAME)) {
        follow(adopt(Files.readString(last)), 1, progress);
      }
      for (int attempt = 0; attempt <= submission.retries; attempt++) {
        List<String> lacking =
            IntStream.range(0, plans.size())
                .boxed()
                .flatMap(
                    sweep ->
                        Arrays.stream(plans.get(sweep).lacking(runs))
                            .mapToObj(run -> sweep + ":" + run))
                .toList();
        if (lacking.isEmpty()) {
          return;
        }
        String id = submit(lacking, attempt);
        write(last, id);
        follow(id, lacking.size(), progress);
      }
    } finally {
      cancel();
    }
  }

  private synchronized String adopt(String id) {
    news.accept("Following the job array " + id + ", which is still there.");
    job = Optional.of(id);
    return id;
  }

  private synchronized String submit(List<String> lacking, int attempt) {
    if (cancelled) {
      throw new CancellationException();
    }
    // A retry has smaller tasks, so that one bad run or a short time limit takes fewer with it.
    int perTask = Math.max(1, submission.runsPerTask >> Math.min(30, 2 * attempt));
    boolean searches = lacking.stream().anyMatch(run -> run.endsWith(":" + SweepPlan.WHOLE));
    int tasks =
        Math.min(
            Slurm.maxArraySize(),
            Math.max(
                searches ? Math.min(plans.size(), lacking.size()) : 1,
                (lacking.size() + perTask - 1) / perTask));
    String list = Runs.FOLDER + "/" + UUID.randomUUID() + ".tasks";
    write(
        out.resolve(list),
        IntStream.range(0, tasks)
            .mapToObj(
                task ->
                    IntStream.iterate(task, run -> run < lacking.size(), run -> run + tasks)
                        .mapToObj(lacking::get)
                        .collect(Collectors.joining(" ")))
            .collect(Collectors.joining("\n")));
    write(folder.resolve("task.sh"), SCRIPT);
    // Slurm reads a percent sign in the name of the output as a pattern.
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--job-name=" + NAME,
                "--array=0-"
                    + (tasks - 1)
                    + (submission.throttle > 0 ? "%" + submission.throttle : ""),
                "--chdir=" + out,
                "--output=" + folder.toString().replace("%", "%%") + "/%A_%a.out"));
    Stream.of(
            submission.options,
            List.of(folder.resolve("task.sh").toString()),
            submission.task,
            List.of(list))
        .forEach(arguments::addAll);
    String id = Slurm.submit(arguments);
    job = Optional.of(id);
    news.accept(
        (attempt == 0 ? "Submitted " : "Retrying ")
            + Unit.count(lacking.size(), "run")
            + " as the job array "
            + id
            + ", with "
            + Unit.count(tasks, "task")
            + ".");
    return id;
  }

  private static void write(Path file, String text) {
    AtomicFiles.write(file, stream -> stream.write(text.getBytes(StandardCharsets.UTF_8)));
  }

  private void follow(String id, int expected, Progress progress) {
    int before = runs.size();
    int unanswered = 0;
    boolean queued = true;
    for (long pause = Durations.SECOND / 2;
        queued;
        pause = Math.min(LONGEST_PAUSE, pause * 11 / 10)) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
      try {
        queued = Slurm.isQueued(id, NAME);
        unanswered = 0;
      } catch (InputException e) {
        if (++unanswered == PATIENCE) {
          throw e;
        }
      }
      progress.report(Math.min(1, (double) (runs.load(out).size() - before) / expected));
    }
    synchronized (this) {
      job = Optional.empty();
    }
  }

  private synchronized void cancel() {
    cancelled = true;
    Optional<String> open = job;
    job = Optional.empty();
    open.ifPresent(
        id -> {
          Slurm.cancel(id);
          news.accept("Cancelled the job array " + id + ". The same command goes on from here.");
        });
  }

  /** What one task of the array does. */
  public static void work(List<SweepPlan> plans, Runs runs, Path list, int task)
      throws IOException {
    for (String run : Files.readAllLines(list).get(task).split(" ")) {
      String[] numbers = run.split(":");
      plans.get(Integer.parseInt(numbers[0])).make(runs, Integer.parseInt(numbers[1]));
    }
  }
}
