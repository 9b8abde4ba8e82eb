package org.schedwright.ui;

import jakarta.inject.Inject;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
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

/** Runs work as Eclipse jobs, and hands the outcome to the UI thread. */
public final class Tasks {
  private static final int TICKS = 1000;

  private final Display display;
  private int pending;

  @Inject
  public Tasks(Display display) {
    this.display = display;
  }

  /** True when no work is under way or about to begin. */
  public boolean isIdle() {
    return pending == 0;
  }

  /**
   * Starts the work. If the user cancels it, {@code failed} gets a {@link CancellationException}.
   *
   * @param name for the Progress view; empty for work too brief to list
   */
  public <T> Job run(
      String name, Function<Progress, T> work, Consumer<T> done, Consumer<Throwable> failed) {
    // The Progress view holds on to ended jobs, so a job lets go of its work and outcome.
    var outcome = new AtomicReference<Runnable>(() -> failed.accept(new CancellationException()));
    var body =
        new AtomicReference<ICoreRunnable>(
            monitor -> outcome.set(attempt(work, progress(name, monitor), done, failed)));
    Job job = Job.create(name, (ICoreRunnable) monitor -> body.get().run(monitor));
    job.setSystem(name.isEmpty());
    job.setPriority(name.isEmpty() ? Job.INTERACTIVE : Job.SHORT);
    job.addJobChangeListener(
        IJobChangeListener.onDone(
            event -> {
              body.set(monitor -> {});
              post(() -> finish(outcome.getAndSet(() -> {})));
            }));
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

  private static Progress progress(String name, IProgressMonitor monitor) {
    monitor.beginTask(name, TICKS);
    var reported = new AtomicInteger();
    return fraction -> {
      if (monitor.isCanceled()) {
        throw new CancellationException();
      }
      int ticks = (int) (fraction * TICKS) / 10 * 10;
      int before = reported.getAndSet(ticks);
      if (ticks < before) {
        // A new phase, as when simulating follows reading.
        monitor.beginTask(name, TICKS);
      } else if (ticks > before) {
        monitor.worked(ticks - before);
      }
    };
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
