package org.schedwright.ui;

import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.ILog;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Display;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.TimeLeft;

/** Runs work as Eclipse jobs, and hands the outcome to the UI thread. */
public final class Tasks {

  /** Something with a name that is under way. */
  public static final class Work {
    private final String name;
    private final Job job;
    private final TimeLeft left;
    private final long begun = System.nanoTime();

    private Work(String name, Job job, TimeLeft left) {
      this.name = name;
      this.job = job;
      this.left = left;
    }

    /** Such as "Learning the site… 40%, about 6 s left". */
    public String describe() {
      return (name + "… " + left.describe()).strip();
    }

    public double done() {
      return left.done();
    }

    public void cancel() {
      job.cancel();
    }
  }

  /** Shorter work is over before anyone could cancel it. In nanoseconds. */
  private static final long BRIEF = 300_000_000;

  private final Display display;
  private final Map<Job, Work> works = new LinkedHashMap<>();
  private int pending;

  @Inject
  public Tasks(Display display) {
    this.display = display;
  }

  /** True when no work is under way or about to begin. */
  public boolean isIdle() {
    return pending == 0;
  }

  /** What has run for a while, the latest first. */
  public List<Work> lasting() {
    return works.values().stream()
        .filter(work -> System.nanoTime() - work.begun > BRIEF)
        .sorted(Comparator.comparingLong(work -> -work.begun))
        .toList();
  }

  /**
   * Starts the work. If the user cancels it, {@code failed} gets a {@link CancellationException}.
   *
   * @param name shown with a bar and a Cancel button; empty for work too brief for that
   */
  public <T> Job run(
      String name, Function<Progress, T> work, Consumer<T> done, Consumer<Throwable> failed) {
    // Others may hold on to an ended job, so it lets go of its work and outcome.
    var outcome = new AtomicReference<Runnable>(() -> failed.accept(new CancellationException()));
    var left = new TimeLeft();
    var body =
        new AtomicReference<ICoreRunnable>(
            monitor ->
                outcome.set(
                    attempt(
                        work, left.following(fraction -> requireWanted(monitor)), done, failed)));
    Job job = Job.create(name, (ICoreRunnable) monitor -> body.get().run(monitor));
    job.setSystem(name.isEmpty());
    job.setPriority(name.isEmpty() ? Job.INTERACTIVE : Job.SHORT);
    job.addJobChangeListener(
        IJobChangeListener.onDone(
            event -> {
              body.set(monitor -> {});
              post(
                  () -> {
                    works.remove(job);
                    finish(outcome.getAndSet(() -> {}));
                  });
            }));
    if (!name.isEmpty()) {
      works.put(job, new Work(name, job, left));
    }
    pending++;
    job.schedule();
    return job;
  }

  private void finish(Runnable outcome) {
    try {
      outcome.run();
    } finally {
      pending--;
    }
  }

  private static <T> Runnable attempt(
      Function<Progress, T> work, Progress progress, Consumer<T> done, Consumer<Throwable> failed) {
    try {
      T result = work.apply(progress);
      return () -> done.accept(result);
    } catch (InputException | CancellationException | OutOfMemoryError e) {
      return () -> failed.accept(e);
    } catch (RuntimeException | Error e) {
      ILog.of(Tasks.class).error("A background task failed", e);
      return () -> failed.accept(e);
    }
  }

  private static void requireWanted(IProgressMonitor monitor) {
    if (monitor.isCanceled()) {
      throw new CancellationException();
    }
  }

  /** Runs the action on the UI thread, from any thread. */
  public void post(Runnable action) {
    if (!display.isDisposed()) {
      display.asyncExec(action);
    }
  }

  /** Runs the action on the UI thread after a delay. */
  public void later(int millis, Runnable action) {
    pending++;
    display.timerExec(millis, () -> finish(action));
  }
}
