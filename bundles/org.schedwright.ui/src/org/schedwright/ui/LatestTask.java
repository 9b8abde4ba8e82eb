package org.schedwright.ui;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.core.runtime.jobs.Job;
import org.schedwright.model.Progress;

/**
 * One task at a time, of which only the newest counts: it cancels the one before, whose outcome is
 * dropped.
 */
public final class LatestTask {
  private final Tasks tasks;
  private Optional<Job> running = Optional.empty();
  private Optional<Runnable> next = Optional.empty();
  private long generation;

  public LatestTask(Tasks tasks) {
    this.tasks = tasks;
  }

  /** As {@link Tasks#run}. */
  public <T> void run(
      String name, Function<Progress, T> work, Consumer<T> done, Consumer<Throwable> failed) {
    cancel();
    long own = generation;
    next =
        Optional.of(
            () ->
                running =
                    Optional.of(
                        tasks.<T>run(
                            name,
                            work,
                            result -> end(own, () -> done.accept(result)),
                            failure -> end(own, () -> failed.accept(failure)))));
    startNext();
  }

  public void cancel() {
    generation++;
    next = Optional.empty();
    running.ifPresent(Job::cancel);
  }

  private void end(long own, Runnable outcome) {
    running = Optional.empty();
    if (own == generation) {
      outcome.run();
    }
    startNext();
  }

  private void startNext() {
    if (running.isEmpty()) {
      Optional<Runnable> start = next;
      next = Optional.empty();
      start.ifPresent(Runnable::run);
    }
  }
}
